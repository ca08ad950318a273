"""A Space Crusade squad. Its career is computed from the start and the history stored here."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from msgspec import convert, to_builtins

from rosters.models.groups import Group, Player
from rules.crusade.cards import Chapter
from rules.crusade.careers.records import Record, Start
from rules.crusade.lineup import MAX_NAME_LENGTH
from rules.crusade.loadout import Loadout


def new_squad_key() -> str:
    return f"s{secrets.token_hex(4)}"


class Squad(models.Model):
    """Read and change it through ``rosters.squads.careers``."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="squads")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="squads")
    key = models.SlugField(
        max_length=20,
        default=new_squad_key,
        db_index=False,
        help_text="Names its side in musters and battles. Unlike the id, it survives an export.",
    )
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    chapter = models.CharField(max_length=20)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    version = models.PositiveIntegerField(default=0)
    start_data = models.JSONField()
    history_data = models.JSONField(default=list, blank=True)
    loadout_data = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "name"], name="one_squad_per_name"),
            models.UniqueConstraint(fields=["group", "key"], name="one_squad_per_key"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("squads:detail", args=[self.pk])

    @property
    def chapter_label(self) -> str:
        return Chapter(self.chapter).label

    @property
    def start(self) -> Start:
        return convert(self.start_data, Start)

    @start.setter
    def start(self, start: Start) -> None:
        self.start_data = to_builtins(start)

    @property
    def history(self) -> tuple[Record, ...]:
        return convert(self.history_data, tuple[Record, ...])

    @history.setter
    def history(self, history: tuple[Record, ...]) -> None:
        self.history_data = to_builtins(history)

    @property
    def last_loadout(self) -> Loadout | None:
        """As the player last chose it, which rank and badges may since have outgrown."""
        return None if self.loadout_data is None else convert(self.loadout_data, Loadout)

    @last_loadout.setter
    def last_loadout(self, loadout: Loadout | None) -> None:
        self.loadout_data = to_builtins(loadout)

    def is_managed_by(self, member: Player) -> bool:
        return member.pk == self.player_id or member.referees


class SquadChange(models.Model):
    """One write to a squad. Two that saw the same version cannot both be stored."""

    squad = models.ForeignKey(Squad, models.CASCADE, related_name="changes")
    version = models.PositiveIntegerField(help_text="The version that the write started from.")
    digest = models.CharField(max_length=64, blank=True, help_text="Tells a repeat from a rival.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["squad", "version"], name="one_change_per_version")
        ]

    def __str__(self) -> str:
        return f"{self.squad_id}@{self.version}"
