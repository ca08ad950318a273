"""A Klaisus campaign, its pairs and their missions. ``campaigns.klaisus`` writes them."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import convert, to_builtins

from campaigns.battles.models import Battle
from campaigns.battles.models import Status as BattleStatus
from campaigns.models.crusade import MAX_TITLE_LENGTH
from rosters.models import Group, Player
from rules.klaisus.campaign import Options, Played, Rival, Roles, may_try_again
from rules.klaisus.layout import Layout
from rules.klaisus.maps import default_layout
from rules.klaisus.muster import Muster, OwnRules, Result, Scenario, Side

MAX_PAIRS = 12
MAX_OWN_MISSIONS = 50


class KlaisusCampaign(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="klaisus_campaigns")
    token = models.UUIDField(default=uuid4, help_text="Makes a repeated creation harmless.")
    name = models.CharField(_("name"), max_length=MAX_TITLE_LENGTH)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    version = models.PositiveIntegerField(default=0)
    options_data = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "token"], name="one_klaisus_per_token")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("klaisus:campaign", args=[self.pk])

    @property
    def options(self) -> Options:
        """Those of the missions still to be set up."""
        return convert(self.options_data, Options)

    @options.setter
    def options(self, options: Options) -> None:
        self.options_data = to_builtins(options)


class KlaisusPair(models.Model):
    """Two players who go through the three missions against each other."""

    campaign = models.ForeignKey(KlaisusCampaign, models.CASCADE, related_name="pairs")
    first = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return _("%(first)s against %(second)s") % {"first": self.first, "second": self.second}

    def player(self, rival: Rival) -> Player:
        return self.first if rival is Rival.FIRST else self.second

    def is_run_by(self, member: Player) -> bool:
        return member.referees or member.pk in (self.first_id, self.second_id)


class KlaisusMissionQuerySet(models.QuerySet["KlaisusMission"]):
    def for_lists(self) -> Self:
        """With players and the battle's status, but without the armies and the battle's state."""
        return self.select_related("battle", "attacker", "defender").defer(
            "muster_data", "battle__start", "battle__state", "battle__head"
        )


class KlaisusMission(models.Model):
    """One mission, open from its set-up to its result. Without a pair, it is played singly."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="klaisus_missions")
    pair = models.ForeignKey(
        KlaisusPair, models.CASCADE, null=True, blank=True, related_name="missions"
    )
    battle = models.OneToOneField(
        Battle, models.SET_NULL, null=True, blank=True, related_name="klaisus_mission"
    )
    attacker = models.ForeignKey(
        Player, models.RESTRICT, null=True, blank=True, related_name="+", help_text="Or a guest."
    )
    defender = models.ForeignKey(
        Player, models.RESTRICT, null=True, blank=True, related_name="+", help_text="Or a guest."
    )
    token = models.UUIDField(default=uuid4, help_text="Makes a repeated set-up harmless.")
    played_on = models.DateField(default=timezone.localdate)
    notes = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    scenario_code = models.CharField(max_length=20, help_text="The muster's, for lists.")
    own_title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True, help_text="Likewise.")
    muster_data = models.JSONField()
    roles_data = models.JSONField()
    result_data = models.JSONField(null=True, blank=True)
    declined = models.BooleanField(
        default=False, help_text="A typed Hold Fast's Defender will not try again."
    )

    objects = KlaisusMissionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "token"], name="one_set_up_per_token"),
            models.UniqueConstraint(
                fields=["pair"],
                condition=models.Q(result_data__isnull=True),
                name="one_open_mission_per_pair",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("klaisus:mission", args=[self.pk])

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.scenario_code)

    @property
    def title(self) -> str:
        return self.own_title or self.scenario.label

    @property
    def open(self) -> bool:
        return self.result_data is None

    @property
    def abandoned(self) -> bool:
        return self.battle is not None and self.battle.status == BattleStatus.ABANDONED

    @property
    def muster(self) -> Muster:
        return convert(self.muster_data, Muster)

    @muster.setter
    def muster(self, muster: Muster) -> None:
        self.muster_data = to_builtins(muster)
        self.scenario_code, self.own_title = muster.scenario.value, muster.title

    @property
    def roles(self) -> Roles:
        return convert(self.roles_data, Roles)

    @roles.setter
    def roles(self, roles: Roles) -> None:
        self.roles_data = to_builtins(roles)

    @property
    def result(self) -> Result | None:
        return None if self.result_data is None else convert(self.result_data, Result)

    @result.setter
    def result(self, result: Result) -> None:
        self.result_data = to_builtins(result)

    @property
    def players(self) -> str:
        first, second = map(self.player_name, Side)
        return _("%(first)s against %(second)s") % {"first": first, "second": second}

    @property
    def outcome(self) -> str:
        result = self.result
        return self.verdict(result.winner) if result else ""

    @property
    def may_try_again(self) -> bool:
        """A typed Hold Fast has attempts left. A refereed one has already offered them."""
        result = self.result
        if result is None or self.declined or self.battle_id:
            return False
        return may_try_again(self.scenario, result)

    def verdict(self, winner: Side | None) -> str:
        if winner is None:
            return str(_("Draw"))
        return _("Victory for %(name)s") % {"name": self.player_name(winner)}

    def played(self, result: Result) -> Played:
        """What this result means to the pair's campaign."""
        roles, winner = self.roles, result.winner
        return Played(self.scenario, roles.attacker, roles.rival(winner) if winner else None)

    def player_name(self, side: Side) -> str:
        player = self.attacker if side is Side.ATTACKER else self.defender
        return player.name if player else str(_("Guest"))

    def is_run_by(self, member: Player) -> bool:
        return member.referees or member.pk in (self.attacker_id, self.defender_id)


class KlaisusOwnMission(models.Model):
    """A mission that the group made, kept for reuse. Each game of it freezes its own copy."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="klaisus_own_missions")
    token = models.UUIDField(default=uuid4, help_text="Makes a repeated creation harmless.")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    version = models.PositiveIntegerField(default=0)
    rules_data = models.JSONField(default=dict, blank=True)
    layout_data = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["title", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "token"], name="one_own_mission_per_token")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def scenario(self) -> Scenario:
        return Scenario.OWN

    @property
    def map_url(self) -> str:
        return reverse("klaisus:own_map", args=[self.pk])

    @property
    def rules(self) -> OwnRules:
        return convert(self.rules_data, OwnRules)

    @rules.setter
    def rules(self, rules: OwnRules) -> None:
        self.rules_data = to_builtins(rules)

    @property
    def layout(self) -> Layout:
        return convert(self.layout_data, Layout)

    @layout.setter
    def layout(self, layout: Layout) -> None:
        self.layout_data = to_builtins(layout)


class KlaisusMap(models.Model):
    """A group's map for one of the three missions. Each game of it freezes its own copy."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="klaisus_maps")
    scenario_code = models.CharField(max_length=20)
    version = models.PositiveIntegerField(default=0)
    layout_data = models.JSONField(null=True, blank=True, help_text="Null for the default.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "scenario_code"], name="one_map_per_mission")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.scenario_code)

    @property
    def title(self) -> str:
        return self.scenario.label

    @property
    def map_url(self) -> str:
        return reverse("klaisus:map", args=[self.group_id, self.scenario_code])

    @property
    def layout(self) -> Layout:
        data = self.layout_data
        return default_layout(self.scenario) if data is None else convert(data, Layout)

    @layout.setter
    def layout(self, layout: Layout) -> None:
        self.layout_data = None if layout == default_layout(self.scenario) else to_builtins(layout)


class KlaisusChange(models.Model):
    """One write to one of the above. Two that saw one version cannot both be stored."""

    campaign = models.ForeignKey(KlaisusCampaign, models.CASCADE, null=True, related_name="changes")
    mission = models.ForeignKey(KlaisusMission, models.CASCADE, null=True, related_name="changes")
    own_mission = models.ForeignKey(
        KlaisusOwnMission, models.CASCADE, null=True, related_name="changes"
    )
    map = models.ForeignKey(KlaisusMap, models.CASCADE, null=True, related_name="changes")
    version = models.PositiveIntegerField(help_text="The version that the write started from.")
    digest = models.CharField(max_length=64, blank=True, help_text="Tells a repeat from a rival.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=[subject, "version"], name=f"one_klaisus_{subject}_change"
            )
            for subject in ("campaign", "mission", "own_mission", "map")
        ]

    def __str__(self) -> str:
        subject = self.campaign_id or self.mission_id or self.own_mission_id or self.map_id
        return f"{subject}@{self.version}"
