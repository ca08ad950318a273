"""A chapter, figure, race, weapon or skill that a group has written."""

from typing import Final

from django.db import models
from django.urls import reverse

from rosters.models.groups import Group, Player
from rosters.models.shared import Change
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.profiles import Profile
from rules.crusade.content.races import Race
from rules.crusade.content.skills import Skill
from rules.crusade.content.weapons import Weapon
from rules.engine.declared import Declared, to_stored

MAX_OFFERED = 100
"""Every mission freezes a copy of those that are not archived."""
MAX_KEPT = 300

SORTS: Final[dict[str, type[Declared]]] = {
    "race": Race,
    "weapon": Weapon,
    "profile": Profile,
    "skill": Skill,
    "chapter": Chapter,
}


class Creation(models.Model):
    """Read through ``rosters.library.contents``, and changed through ``campaigns.library.writes``.

    It holds a whole copy of each other creation that it depends on, which a write keeps current.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="creations")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    sort = models.CharField(max_length=16)
    code = models.CharField(max_length=20)
    archived = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    declared_data = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "code"], name="one_creation_per_code")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library:edit", args=[self.pk])

    @property
    def declared(self) -> Declared:
        return SORTS[self.sort].from_stored(self.declared_data)

    @declared.setter
    def declared(self, declared: Declared) -> None:
        self.sort = next(name for name, sort in SORTS.items() if sort is type(declared))
        self.code, self.declared_data = declared.code, to_stored(declared)

    @property
    def name(self) -> str:
        return str(self.declared_data["name"])

    def is_managed_by(self, member: Player) -> bool:
        return member.pk == self.author_id or member.referees


class CreationChange(Change):
    creation = models.ForeignKey(Creation, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["creation", "version"], name="one_creation_change")
        ]
