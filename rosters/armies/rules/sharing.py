"""Giving what a player made of a text to the other weapons or units that have that text."""

from msgspec.structs import asdict, replace

from rosters.armies.rules.places import Entry, Sort, entries
from rosters.versions import fingerprint
from rules.klaisus.armies import Army, Unit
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
    return replace(understood_as(peer, after), **changed | {"effects": _fitted(peer, after)})


def understood_as(entry: Entry, other: Rule) -> Rule:
    """The entry's rule with the effects and reminders of another that has its text."""
    effects = _fitted(entry, other)
    return replace(entry.rule, effects=effects, reminders=other.reminders, phase=other.phase)


def _fitted(entry: Entry, other: Rule) -> tuple[Effect, ...]:
    """One text may be for a whole unit here, and for the bearers of an item there."""
    scopes = {effect.when.models for effect in entry.rule.effects}
    if len(scopes) != 1 or entry.unit is None:
        return other.effects
    scope, names = scopes.pop(), _names_in(entry.unit)
    return tuple(
        effect
        if names.intersection(map(str.casefold, effect.when.models))
        else replace(effect, when=replace(effect.when, models=scope))
        for effect in other.effects
    )


def _names_in(unit: Unit) -> set[str]:
    return {
        name.casefold()
        for model in unit.models
        for names in (
            (model.name, *model.wargear),
            *((w.name, w.profile_of) for w in model.weapons),
        )
        for name in names
    }
