"""A Space Crusade campaign, its squads and its missions. ``campaigns.crusade`` writes them."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import convert, to_builtins

from campaigns.battles.models import Battle
from campaigns.battles.models import Status as BattleStatus
from rosters.models import Group, Player, Squad
from rules.crusade.careers.alien import AlienCareer, AlienRecord, AlienStart, alien_career_of
from rules.crusade.debrief import Debrief
from rules.crusade.lineup import Muster
from rules.crusade.options import Options

MAX_SQUADS = 3
MAX_TITLE_LENGTH = 60
MAX_OBJECTIVE_LENGTH = 300
MAX_NOTES_LENGTH = 2000


class CrusadeCampaign(models.Model):
    class Status(models.TextChoices):
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        ARCHIVED = "archived", _("In the archives")

    group = models.ForeignKey(Group, models.CASCADE, related_name="crusade_campaigns")
    token = models.UUIDField(default=uuid4, help_text="Makes a repeated creation harmless.")
    name = models.CharField(_("name"), max_length=MAX_TITLE_LENGTH)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    plays_on = models.BooleanField(default=False, help_text="The group went on after a victory.")
    on_board = models.BooleanField(default=False, help_text="It follows the ready missions.")
    alien_player = models.ForeignKey(Player, models.RESTRICT, related_name="alien_campaigns")
    created = models.DateTimeField(auto_now_add=True)
    version = models.PositiveIntegerField(default=0)
    options_data = models.JSONField(default=dict, blank=True)
    alien_start_data = models.JSONField(default=dict, blank=True)
    alien_history_data = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "token"], name="one_crusade_per_token")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("crusade:campaign", args=[self.pk])

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def options(self) -> Options:
        """Those of the next mission. Each past one keeps its own."""
        return convert(self.options_data, Options)

    @options.setter
    def options(self, options: Options) -> None:
        self.options_data = to_builtins(options)

    @property
    def alien_start(self) -> AlienStart:
        return convert(self.alien_start_data, AlienStart)

    @alien_start.setter
    def alien_start(self, start: AlienStart) -> None:
        self.alien_start_data = to_builtins(start)

    @property
    def alien_history(self) -> tuple[AlienRecord, ...]:
        return convert(self.alien_history_data, tuple[AlienRecord, ...])

    @alien_history.setter
    def alien_history(self, history: tuple[AlienRecord, ...]) -> None:
        self.alien_history_data = to_builtins(history)

    @property
    def alien_career(self) -> AlienCareer:
        """It belongs to the campaign, whoever plays the alien on the day."""
        return alien_career_of(self.alien_start, self.alien_history)

    def alien_is_managed_by(self, member: Player) -> bool:
        return member.pk == self.alien_player_id or member.referees


class CrusadeEnlistment(models.Model):
    """A squad's place in a campaign. It stays in the standings after it leaves."""

    campaign = models.ForeignKey(CrusadeCampaign, models.CASCADE, related_name="enlistments")
    squad = models.ForeignKey(Squad, models.RESTRICT, related_name="enlistments")
    left = models.BooleanField(default=False)
    serving = models.BooleanField(
        default=True, help_text="The campaign is running, and the squad has not left it."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "squad"], name="one_enlistment_per_squad"),
            models.UniqueConstraint(
                fields=["squad"],
                condition=models.Q(serving=True),
                name="one_running_crusade_per_squad",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.squad_id} in {self.campaign_id}"


class MissionQuerySet(models.QuerySet["CrusadeMission"]):
    def with_battle_status(self) -> Self:
        """For lists, which show a battle's status and have no use for its figures."""
        return self.select_related("battle").defer("battle__start", "battle__state", "battle__head")

    def under_way(self) -> Self:
        return self.filter(debrief_data__isnull=True).exclude(battle__status=BattleStatus.ABANDONED)


class CrusadeMission(models.Model):
    """One game, open from its set-up to its debrief. Without a campaign, it is a one-off."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="crusade_missions")
    campaign = models.ForeignKey(
        CrusadeCampaign, models.CASCADE, null=True, blank=True, related_name="missions"
    )
    battle = models.OneToOneField(
        Battle, models.SET_NULL, null=True, blank=True, related_name="crusade_mission"
    )
    token = models.UUIDField(default=uuid4, help_text="Names the mission in careers.")
    board_key = models.CharField(
        max_length=40, blank=True, help_text="The ready or own mission that it was set up from."
    )
    played_on = models.DateField(default=timezone.localdate)
    notes = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    muster_data = models.JSONField()
    debrief_data = models.JSONField(null=True, blank=True)

    objects = MissionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "token"], name="one_mission_per_token"),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(debrief_data__isnull=True),
                name="one_open_mission_per_crusade",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("crusade:mission", args=[self.pk])

    @property
    def reference(self) -> str:
        return self.token.hex

    @property
    def title(self) -> str:
        return str(self.muster_data["title"])

    @property
    def open(self) -> bool:
        return self.debrief_data is None

    @property
    def abandoned(self) -> bool:
        return self.battle is not None and self.battle.status == BattleStatus.ABANDONED

    @property
    def muster(self) -> Muster:
        return convert(self.muster_data, Muster)

    @muster.setter
    def muster(self, muster: Muster) -> None:
        self.muster_data = to_builtins(muster)

    @property
    def debrief(self) -> Debrief | None:
        return None if self.debrief_data is None else convert(self.debrief_data, Debrief)

    @debrief.setter
    def debrief(self, debrief: Debrief) -> None:
        self.debrief_data = to_builtins(debrief)


class CrusadeChange(models.Model):
    """One write to a campaign or to a mission. Two that saw one version cannot both be stored."""

    campaign = models.ForeignKey(CrusadeCampaign, models.CASCADE, null=True, related_name="changes")
    mission = models.ForeignKey(CrusadeMission, models.CASCADE, null=True, related_name="changes")
    version = models.PositiveIntegerField(help_text="The version that the write started from.")
    digest = models.CharField(max_length=64, blank=True, help_text="Tells a repeat from a rival.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "version"], name="one_crusade_change"),
            models.UniqueConstraint(fields=["mission", "version"], name="one_mission_change"),
        ]

    def __str__(self) -> str:
        return f"{self.campaign_id or self.mission_id}@{self.version}"
