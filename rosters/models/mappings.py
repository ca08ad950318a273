"""The effects that a group has given to a rule's text."""

from django.db import models

from rosters.armies.rules.places import Sort
from rosters.models.groups import Group
from rosters.models.shared import Stored
from rules.klaisus.effects.rules import Rule


class RuleMapping(models.Model):
    """Never changed in place: a replacement has a new id, so its id serves as its version."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="rule_mappings")
    sort = models.CharField(max_length=16, help_text="Of rule: a weapon's, an ability or a power.")
    key = models.CharField(max_length=64, help_text="A digest of the sort and the text.")
    rule_data = models.JSONField()

    rule: Stored[Rule] = Stored(Rule)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_mapping_per_key")]

    def __str__(self) -> str:
        return self.rule.name

    @property
    def sort_label(self) -> str:
        return Sort(self.sort).label
