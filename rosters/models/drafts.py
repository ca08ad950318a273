"""An uploaded roster under review. It becomes an army only when its reader confirms it."""

from enum import StrEnum

from django.conf import settings
from django.db import models
from django.urls import reverse
from msgspec.structs import replace

from rosters.armies.importing import Imported
from rosters.models.armies import ArmyList
from rosters.models.groups import Group
from rosters.models.shared import Change, Stored
from rules.klaisus.armies import Army, Unit


class Fate(StrEnum):
    KEPT = "kept"
    LEFT_OUT = "left-out"
    SENTRIES = "sentries"


class ArmyDraft(models.Model):
    """Change it through ``rosters.armies.drafts``. Only the user who uploaded it sees it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="army_drafts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, help_text="Passed on to the army that it becomes.")
    sentries_of = models.ForeignKey(
        ArmyList,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Set if the file was uploaded only to give this army its sentries.",
    )
    version = models.PositiveIntegerField(default=0)
    imported_data = models.JSONField()
    fates = models.JSONField(help_text="What becomes of each unit.")

    imported: Stored[Imported] = Stored(Imported)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_draft_per_key")]

    def __str__(self) -> str:
        return self.army.name

    def get_absolute_url(self) -> str:
        return reverse("armies:review", args=[self.group_id, self.key])

    @property
    def army(self) -> Army:
        """The army with every unit of the file, even those that are left out."""
        return self.imported.army

    @property
    def outcome(self) -> Army:
        """The army that confirming would make."""
        sentries = next(iter(self._units(Fate.SENTRIES)), None)
        return replace(self.army, units=self._units(Fate.KEPT), sentries=sentries)

    def _units(self, fate: Fate) -> tuple[Unit, ...]:
        fated = zip(self.army.units, self.fates, strict=True)
        return tuple(unit for unit, its_fate in fated if its_fate == fate)


class ArmyDraftChange(Change):
    draft = models.ForeignKey(ArmyDraft, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["draft", "version"], name="one_draft_change")
        ]
