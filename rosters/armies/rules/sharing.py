"""Giving what a player made of a text to the other weapons or units that have that text."""

from msgspec.structs import asdict, replace

from rosters.armies.rules.bindings import bearers_of, fits, for_models, twins
from rosters.armies.rules.places import Entry, Sort, entries
from rosters.versions import fingerprint
from rules.klaisus.armies import Army
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.rules import Rule


def text_key(sort: Sort, text: str) -> str:
    """The same for texts that differ only in spacing and capitals."""
    return fingerprint((sort, text.casefold().split()))


def key_of(entry: Entry) -> tuple[str, str]:
    """Rules with no text are alike if they have one name."""
    rule = entry.rule
    return text_key(entry.place.sort, rule.text), "" if rule.text else entry.name.casefold()


def peers_of(army: Army, entry: Entry) -> list[Entry]:
    if entry.place.number is None:
        return []
    key = key_of(entry)
    others = (one for one in entries(army) if one.place != entry.place)
    return [one for one in others if one.place.number is not None and key_of(one) == key]


def changed_alike(peer: Entry, before: Rule, after: Rule) -> Rule:
    """The peer's rule with the effects of ``after``, and with any other field that it changed."""
    old, own = asdict(before), asdict(peer.rule)
    changed = {
        name: value
        for name, value in asdict(after).items()
        if value != old[name] and own[name] == old[name]
    }
    effects = []
    for effect in after.effects:
        if effect in before.effects and (kept := twins(effect, peer.rule.effects)):
            effects += kept
        elif effect.when.models == bearers_of(before) and peer.rule.effects:
            effects.append(for_models(effect, bearers_of(peer.rule)))
        else:
            effects.append(effect)
    return _understood(replace(peer.rule, **changed), effects, after)


def understood_as(army: Army, entry: Entry, other: Rule) -> Rule | None:
    """The entry's rule with the effects and reminders that another army gave to its text.

    None if they name models or keywords for which this army has no counterpart.
    """
    effects = []
    for effect in other.effects:
        if fits(effect, army, entry):
            effects.append(for_models(effect, effect.when.models or bearers_of(entry.rule)))
        elif own := twins(effect, entry.rule.effects):
            effects += own
        else:
            return None
    return _understood(entry.rule, effects, other)


def _understood(rule: Rule, effects: list[Effect], other: Rule) -> Rule:
    distinct = tuple(dict.fromkeys(effects))
    return replace(rule, effects=distinct, reminders=other.reminders, phase=other.phase)
