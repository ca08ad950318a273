"""What ties an effect to one army: the models that have it, and the friendly keywords it names.

One text is for a whole unit here and for an item's bearers there, and a faction written as a
placeholder differs from roster to roster. An effect that goes elsewhere has to be tied anew.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from rosters.armies.rules.places import Entry, units_by_holder
from rules.klaisus.armies import Army, Unit
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.rules import Rule


def unbound(effect: Effect) -> Effect:
    to = effect.to
    if to and not to.enemy:
        to = replace(to, keywords=())
    return replace(effect, to=to, when=replace(effect.when, models=(), has=()))


def twins(effect: Effect, among: Iterable[Effect]) -> list[Effect]:
    """Those that differ from it only in their ties."""
    return [one for one in among if unbound(one) == unbound(effect)]


def bearers_of(rule: Rule) -> tuple[str, ...]:
    """The models that all its effects are limited to, if they agree."""
    named = {effect.when.models for effect in rule.effects}
    return named.pop() if len(named) == 1 else ()


def for_models(effect: Effect, models: tuple[str, ...]) -> Effect:
    return replace(effect, when=replace(effect.when, models=models))


def fits(effect: Effect, army: Army, entry: Entry) -> bool:
    """Whether the entry's unit has its models, and the army its friendly keywords."""
    units = units_by_holder(army).values()
    known = {word for unit in units for word in (*unit.keywords, *unit.factions)}
    groups = effect.when.has + (effect.to.keywords if effect.to and not effect.to.enemy else ())
    names = {name for unit in ([entry.unit] if entry.unit else units) for name in _names_in(unit)}
    models = {name.casefold() for name in effect.when.models}
    return all(map(known.intersection, groups)) and (not models or bool(models & names))


def _names_in(unit: Unit) -> list[str]:
    names: list[str] = []
    for model in unit.models:
        names += (model.name, *model.wargear)
        names += (name for weapon in model.weapons for name in (weapon.name, weapon.profile_of))
    return [name.casefold() for name in names]
