"""The effects on a unit now: its own, its army's, those of auras, and those it was given.

Nothing here asks, so forecasts and screens may call it. A rule first calls ``auras.settle``.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.stored_modifiers import effects_of
from rules.klaisus.effects.effect import Effect, Keywords, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Rule
from rules.klaisus.layout import INCH
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import any_within


class Source(Enum):
    OWN = auto()
    ARMY = auto()
    AURA = auto()
    GIVEN = auto()


class InForce(NamedTuple):
    """The effect's conditions are still to be judged, except ``When.models`` for one model."""

    name: str
    effect: Effect
    source: Source
    giver: str | None = None
    until: Until | None = None


class Aura(NamedTuple):
    """What one unit would give another that stood within one distance of it."""

    key: str
    giver: str
    inches: int
    wholly: bool
    effects: tuple[InForce, ...]
    inside: bool
    """As measured or ticked. With neither, False."""
    certain: bool
    """The app knows, so there is nothing to tick."""
    judged: bool
    """It is certain, or was ticked since either unit moved."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one.name for one in self.effects))


def in_force(
    state: BattleState,
    unit: BattleUnit,
    model: Figure | None = None,
    ticks: Mapping[str, bool] | None = None,
) -> tuple[InForce, ...]:
    """Those on that model, or else on any of the unit's. ``ticks`` overrule the remembered ones."""
    found = [*_held(state, unit)]
    found += (one for one in _sent(state, unit) if one.source is Source.ARMY)
    for aura in auras_on(state, unit):
        if aura.inside if aura.certain else (ticks or {}).get(aura.key, aura.inside):
            found += aura.effects
    models = (model,) if model else unit.living
    return tuple(one for one in _once_by_name(found) if bearers(unit, one.effect, models))


def auras_on(state: BattleState, unit: BattleUnit) -> tuple[Aura, ...]:
    """Every aura whose side and keywords the unit matches, in range or not."""
    grouped: dict[str, list[tuple[InForce, Reach, tuple[Figure, ...]]]] = {}
    for one, reach, models in _reaching(state, unit):
        if one.source is Source.AURA:
            key = f"{one.giver}:{reach.inches}{':wholly' if reach.wholly else ''}"
            if one.giver and len(models) < len(state.units[one.giver].living):
                key += f":{models[0].kind}"
            grouped.setdefault(key, []).append((one, reach, models))
    return tuple(
        _aura(state, unit, key, tuple(one for one, _reach, _models in parts), *parts[0][1:])
        for key, parts in grouped.items()
    )


def abilities_of(state: BattleState, unit: BattleUnit) -> tuple[Rule, ...]:
    return unit.sheet.abilities + state.players[unit.side].abilities


def bearers(
    unit: BattleUnit, effect: Effect, among: Iterable[Figure] | None = None
) -> tuple[Figure, ...]:
    """The living models, or those ``among`` these, that ``When.models`` names."""
    models = tuple(unit.living if among is None else among)
    if not effect.when.models:
        return models
    wanted = {name.casefold() for name in effect.when.models}
    return tuple(model for model in models if wanted & unit.labels[model.kind])


def matches(unit: BattleUnit, keywords: Keywords) -> bool:
    own = {*unit.sheet.keywords, *unit.sheet.factions}
    return all(own.intersection(group) for group in keywords)


def delivered(effect: Effect) -> Effect:
    """As its recipient holds it. ``When.models`` named the models that give it."""
    if effect.to is None:
        return replace(effect, until=None)
    return replace(effect, to=None, until=None, when=replace(effect.when, models=()))


def _all_of(state: BattleState, unit: BattleUnit) -> Iterator[InForce]:
    """What the unit has, for itself or for others."""
    army = state.players[unit.side].abilities
    for source, rules in ((Source.OWN, unit.sheet.abilities), (Source.ARMY, army)):
        for rule in rules:
            yield from (InForce(rule.name, e, source) for e in rule.effects if e.until is None)
    for effect in effects_of(unit.modifiers):
        yield InForce("", effect, Source.GIVEN, None, Until.END_OF_BATTLE)
    for given in unit.given:
        for effect in given.effects:
            yield InForce(given.name, effect, Source.GIVEN, given.giver, given.until)


def _held(state: BattleState, unit: BattleUnit) -> Iterator[InForce]:
    return (one for one in _all_of(state, unit) if one.effect.to is None)


def _sent(state: BattleState, unit: BattleUnit) -> Iterator[InForce]:
    return (one for one, _reach, _models in _reaching(state, unit))


def _reaching(
    state: BattleState, unit: BattleUnit
) -> Iterator[tuple[InForce, Reach, tuple[Figure, ...]]]:
    """What units on the table send to such a unit as this, with the models that send it."""
    for giver in state.units.values():
        for one in _all_of(state, giver) if giver.on_table else ():
            reach = one.effect.to
            if not reach or reach.enemy == (giver.side is unit.side):
                continue
            if matches(unit, reach.keywords) and (models := bearers(giver, one.effect)):
                near = reach.whom is not Whom.ARMY and reach.inches is not None
                if reach.whom in (Whom.AURA, Whom.ARMY) and (unit.on_table or not near):
                    source = Source.AURA if near else Source.ARMY
                    sent = InForce(one.name, delivered(one.effect), source, giver.id, one.until)
                    yield sent, reach, models


def _aura(
    state: BattleState,
    unit: BattleUnit,
    key: str,
    effects: tuple[InForce, ...],
    reach: Reach,
    models: tuple[Figure, ...],
) -> Aura:
    giver, inches = state.unit_of(models[0].id), reach.inches or 0
    from_all = len(models) == len(giver.living)
    if giver.id == unit.id and (from_all or not reach.wholly):
        inside = certain = True
    elif state.on_map:
        sources = [giver.bases[model.id] for model in models if model.id in giver.bases]
        inside, certain = is_near(unit, sources, reach), not state.by_hand
    else:
        in_combat = any(foe.id == giver.id for foe in state.foes_of(unit))
        inside = certain = in_combat and from_all and not reach.wholly
    if not certain:
        inside = unit.auras.get(key, inside)
    judged = certain or key in unit.auras
    return Aura(key, giver.id, inches, reach.wholly, effects, inside, certain, judged)


def is_near(unit: BattleUnit, sources: list[Base], reach: Reach) -> bool:
    """On a map, whether the unit is within reach of these bases. Wholly: all of every base."""
    length, bases = (reach.inches or 0) * INCH, unit.bases.values()
    if not reach.wholly:
        return any_within(bases, sources, length)
    return bool(bases) and all(any_within([b], sources, length - 2 * b.radius) for b in bases)


def _once_by_name(found: Iterable[InForce]) -> Iterator[InForce]:
    """An ability counts once, however many units give it. Each lender's Leadership is its own."""
    first: dict[tuple[object, ...], tuple[Source, str | None]] = {}
    for one in found:
        effect, origin = one.effect, (one.source, one.giver)
        adds_up = one.source is Source.GIVEN or effect.kind is Kind.LENDS_LEADERSHIP
        key = (one.name.casefold(), effect.kind, effect.on, effect.when)
        if adds_up or first.setdefault(key, origin) == origin:
            yield one
