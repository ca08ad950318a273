"""An army's rules as its pages list them: each text once, and what needs attention first."""

from collections.abc import Collection
from typing import NamedTuple

from rosters.armies.rules.places import Entry, Holder, Place, Sort, entries
from rosters.armies.rules.sharing import key_of
from rosters.models import ArmyDraft, ArmyList, RuleMapping
from rosters.models.drafts import Fate
from rules.klaisus.effects.rules import Rule


class Row(NamedTuple):
    """Rules that have one text and the same effects. ``place`` is that of the first."""

    place: Place
    places: set[str]
    rule: Rule
    names: list[str]
    units: list[str]
    remembered: bool
    """The group has a mapping of its text."""


class Listing(NamedTuple):
    unapplied: list[Row]
    applied: list[Row]


def listing_of(subject: ArmyList | ArmyDraft, holder: Holder | None = None) -> Listing:
    """Of one unit, or else of the whole army without the units that a review leaves out."""
    fates = enumerate(subject.fates if isinstance(subject, ArmyDraft) else ())
    left_out = {place for place, fate in fates if fate == Fate.LEFT_OUT}
    alike: dict[object, list[Entry]] = {}
    for entry in entries(subject.army):
        at = entry.place.holder
        if not entry.blank and (at not in left_out if holder is None else at == holder):
            rule = entry.rule
            alike.setdefault((key_of(entry), rule.effects, rule.reminders), []).append(entry)
    mappings = RuleMapping.objects.filter(group_id=subject.group_id)
    remembered = set(mappings.values_list("key", flat=True))
    rows = [_row(same, remembered) for same in alike.values()]
    rows.sort(key=lambda row: (list(Sort).index(row.place.sort), row.names[0].casefold()))
    return Listing(
        [row for row in rows if not row.rule.applied], [row for row in rows if row.rule.applied]
    )


def _row(same: list[Entry], remembered: Collection[str]) -> Row:
    first = same[0]
    return Row(
        first.place,
        {str(entry.place) for entry in same},
        first.rule,
        list(dict.fromkeys(entry.name for entry in same)),
        list(dict.fromkeys(entry.unit.name for entry in same if entry.unit)),
        key_of(first)[0] in remembered,
    )
