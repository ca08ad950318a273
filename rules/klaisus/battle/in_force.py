"""The effects on a unit now: its own, its army's, those of auras, and those it was given.

Nothing here asks, so forecasts and screens may call it. A rule first calls ``auras.settle``.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from rules.klaisus.battle.given import Given
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.stored_modifiers import effects_of
from rules.klaisus.effects import conditions
from rules.klaisus.effects.effect import PICKED, Effect, Keywords, Named, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import GUARDS
from rules.klaisus.effects.rules import Rule
from rules.klaisus.layout import INCH
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import any_within

_LENT = (Kind.LENDS_LEADERSHIP, Kind.LENDS_SIZE)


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

    @property
    def named(self) -> Named:
        return Named(self.name, self.effect)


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


class _Sent(NamedTuple):
    effect: InForce
    reach: Reach
    giver: BattleUnit
    models: tuple[Figure, ...]
    """Those of the giver that it is measured from."""

    @property
    def key(self) -> str:
        """The giver and the inches, then whatever else makes it another measurement."""
        some = f":{self.models[0].kind}" if len(self.models) < len(self.giver.living) else ""
        return f"{self.giver.id}:{self.reach.inches}{':wholly' if self.reach.wholly else ''}{some}"


class _Around(NamedTuple):
    steady: tuple[InForce, ...]
    auras: tuple[Aura, ...]


def in_force(
    state: BattleState,
    unit: BattleUnit,
    model: Figure | None = None,
    ticks: Mapping[str, bool] | None = None,
) -> tuple[InForce, ...]:
    """Those on that model, or else on any of the unit's. ``ticks`` overrule the remembered ones."""
    steady, auras = _around(state, unit)
    found = [*steady]
    for aura in auras:
        if aura.inside if aura.certain else (ticks or {}).get(aura.key, aura.inside):
            found += aura.effects
    models = (model,) if model else unit.living
    return tuple(one for one in _once_by_name(found) if bearers(unit, one.effect, models))


def auras_on(state: BattleState, unit: BattleUnit) -> tuple[Aura, ...]:
    """Every aura whose side and keywords the unit matches, in range or not."""
    return _around(state, unit).auras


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
    return conditions.matches(keywords, conditions.keywords_of(unit.sheet))


def is_tapped(effect: Effect) -> bool:
    """Whether it waits to be given, by a tap, a power or a stratagem."""
    picked = effect.to is not None and effect.to.whom in PICKED
    return effect.until is not None or picked or effect.kind is Kind.SUFFERS_MORTAL_WOUNDS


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
            yield from (InForce(rule.name, e, source) for e in rule.effects if not is_tapped(e))
    yield from _guards(unit)
    for effect in effects_of(unit.modifiers):
        yield InForce("", effect, Source.GIVEN, None, Until.END_OF_BATTLE)
    for given in _without_repeats(unit.given):
        for effect in given.effects:
            yield InForce(given.name, effect, Source.GIVEN, given.giver, given.until)


def _without_repeats(held: Iterable[Given]) -> Iterator[Given]:
    """A rule that one unit gives twice counts once. What the referee gives adds up."""
    seen = set()
    for given in held:
        if not given.giver or (given.name, given.effects) not in seen:
            seen.add((given.name, given.effects))
            yield given


def _guards(unit: BattleUnit) -> Iterable[InForce]:
    """What weapons do to protect their bearers: once, however many profiles say so."""
    found = (
        (weapon.profile_of or weapon.name, effect)
        for model in unit.sheet.models
        for weapon in model.weapons
        if weapon.rule
        for effect in weapon.rule.effects
        if effect.kind in GUARDS
    )
    return (
        InForce(name, replace(e, when=replace(e.when, models=e.when.models or (name,))), Source.OWN)
        for name, e in dict.fromkeys(found)
    )


def _around(state: BattleState, unit: BattleUnit) -> _Around:
    """Cached, unless the unit is not the state's own: a forecast may make one up."""
    if state.units.get(unit.id) is not unit:
        return _find(state, unit)
    if (_Around, unit.id) not in state.memo:
        state.memo[_Around, unit.id] = _find(state, unit)
    found: _Around = state.memo[_Around, unit.id]
    return found


def _find(state: BattleState, unit: BattleUnit) -> _Around:
    steady = [one for one in _all_of(state, unit) if one.effect.to is None]
    auras: dict[str, list[_Sent]] = {}
    for sent in _sent(state):
        friendly = sent.giver.side is unit.side
        if friendly != sent.reach.enemy and matches(unit, sent.reach.keywords):
            if sent.effect.source is Source.ARMY:
                steady.append(sent.effect)
            elif unit.on_table:
                auras.setdefault(sent.key, []).append(sent)
    return _Around(tuple(steady), tuple(_aura(state, unit, parts) for parts in auras.values()))


def _sent(state: BattleState) -> list[_Sent]:
    """What the units on the table give to others."""
    if _Sent not in state.memo:
        state.memo[_Sent] = [
            sent for giver in state.units.values() if giver.on_table for sent in _by(state, giver)
        ]
    found: list[_Sent] = state.memo[_Sent]
    return found


def _by(state: BattleState, giver: BattleUnit) -> Iterator[_Sent]:
    for one in _all_of(state, giver):
        reach = one.effect.to
        if reach and (models := bearers(giver, one.effect)):
            source = Source.AURA if reach.whom is Whom.AURA else Source.ARMY
            effect = InForce(one.name, delivered(one.effect), source, giver.id, one.until)
            yield _Sent(effect, reach, giver, models)


def _aura(state: BattleState, unit: BattleUnit, parts: Sequence[_Sent]) -> Aura:
    key, (_effect, reach, giver, models) = parts[0].key, parts[0]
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
    effects = tuple(part.effect for part in parts)
    return Aura(key, giver.id, reach.inches or 0, reach.wholly, effects, inside, certain, judged)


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
        adds_up = (one.source is Source.GIVEN and not one.giver) or effect.kind in _LENT
        key = (one.name.casefold(), effect.kind, effect.on, effect.when)
        if adds_up or first.setdefault(key, origin) == origin:
            yield one
