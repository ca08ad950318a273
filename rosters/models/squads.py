"""A Space Crusade squad. Its career is computed from the start and the history stored here."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rosters.models.groups import Group, Player
from rosters.models.shared import Change, Stored
from rules.crusade.careers.records import Record, Start
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.chapters import Chapter
from rules.crusade.lineup import MAX_NAME_LENGTH
from rules.crusade.loadout import Loadout
from rules.drawing.liveries import Livery
from rules.engine.declared import OWN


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
    content_data = models.JSONField(default=dict, blank=True)

    start: Stored[Start] = Stored(Start)
    history: Stored[tuple[Record, ...]] = Stored(tuple[Record, ...])
    last_loadout: Stored[Loadout | None] = Stored(Loadout | None, "loadout_data")
    """As the player last chose it, which rank and badges may since have outgrown."""
    content: Stored[Content] = Stored(Content)
    """The library's current version of all the group's own that it names. See ``belongings``."""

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
    def declared_chapter(self) -> Chapter:
        return (self.content if self.chapter.startswith(OWN) else BUILT_IN).chapter(self.chapter)

    @property
    def chapter_label(self) -> str:
        return self.declared_chapter.label

    @property
    def livery(self) -> Livery:
        return Livery.of(self.declared_chapter)

    def is_managed_by(self, member: Player) -> bool:
        return member.pk == self.player_id or member.referees


class SquadChange(Change):
    squad = models.ForeignKey(Squad, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["squad", "version"], name="one_change_per_version")
        ]
