"""Changing the rules of an army, or of a roster under review."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from msgspec.structs import replace

from rosters.armies.rules.places import Entry, Place, entries, with_rules
from rosters.armies.rules.sharing import changed_alike, peers_of
from rosters.models import ArmyDraft, ArmyList
from rosters.versions import RefusedError, Seen, changing
from rules.klaisus.armies import Army
from rules.klaisus.effects.limits import MAX_RULES
from rules.klaisus.effects.rules import Rule


def save_rule(
    subject: ArmyList | ArmyDraft, place: Place, rule: Rule, seen: Seen, *, everywhere: bool
) -> None:
    """``everywhere`` makes the same change wherever the army has that text."""
    with changing(subject, seen):
        army = subject.army
        entry = _existing(army, place)
        listed = sum(one.place._replace(number=None) == place for one in entries(army))
        if listed > MAX_RULES:
            raise RefusedError(_("A list has %(most)d rules at most.") % {"most": MAX_RULES})
        peers = peers_of(army, entry) if everywhere else []
        changes = {peer.place: changed_alike(peer, entry.rule, rule) for peer in peers}
        _change(subject, changes | {place: rule})


def remove_rule(
    subject: ArmyList | ArmyDraft, place: Place, seen: Seen, *, everywhere: bool
) -> None:
    with changing(subject, seen):
        entry = _existing(subject.army, place)
        peers = peers_of(subject.army, entry) if everywhere else []
        _change(subject, dict.fromkeys(one.place for one in (entry, *peers)))


def _existing(army: Army, place: Place) -> Entry:
    if entry := next((one for one in entries(army) if one.place == place), None):
        return entry
    raise RefusedError(_("That rule is no longer in the army."))


def _change(subject: ArmyList | ArmyDraft, changes: Mapping[Place, Rule | None]) -> None:
    army = with_rules(subject.army, changes)
    if isinstance(subject, ArmyList):
        subject.army = army
    else:
        subject.imported = replace(subject.imported, army=army)
