"""The Charge and Fight phases."""

from collections.abc import Iterator, Sequence

from rules.klaisus.battle.commands import Charge, Fight
from rules.klaisus.battle.fights import fight_targets
from rules.klaisus.battle.overview import targets
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.suggestions import formation
from rules.klaisus.battle.table.reach import DECLARED_WITHIN
from rules.klaisus.battle.terms import Places, Terms, ground_for, standing
from rules.klaisus.layout import INCH
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.opponent.harm import blows, firepower
from rules.klaisus.opponent.objectives import VITAL, objective, sneaking
from rules.klaisus.opponent.positions import at_range, brawl, charge_chance, overwatch_cost
from rules.klaisus.opponent.troops import Field, Troop
from rules.klaisus.table import manoeuvres
from rules.klaisus.table.compass import middle, towards
from rules.klaisus.table.distances import charge_needed, within

_WORTH_CHARGING = 0.1
_NEIGHBOURS = 2
_PINNED = 8
"""What it is worth to make the carrier Fall Back instead of Advancing."""


def charges(state: BattleState, units: Sequence[BattleUnit]) -> Iterator[Charge]:
    """The best first: once it has engaged its target, the others face no Overwatch."""
    field = Field(state, state.side)
    pairs = [(field.troop(u), field.troop(foe)) for u in units for foe in targets(state, u)]
    gains = [(_gain(field, troop, [foe], troop.gap_to(foe)), troop, foe) for troop, foe in pairs]
    for gain, troop, foe in sorted(gains, key=lambda each: -each[0]):
        if gain <= _WORTH_CHARGING:
            return
        # A charger keeps 1" from those it has not named, so it may have to name the neighbours.
        near = [f for t, f in pairs if t is troop and f is not foe and f.gap_to(foe) < _NEIGHBOURS]
        for foes in ([foe], [foe, *near]) if near else ([foe],):
            if _gain(field, troop, foes, _way_in(state, troop, foes)) > _WORTH_CHARGING:
                yield Charge(troop.unit.id, tuple(each.unit.id for each in foes))


def _way_in(state: BattleState, troop: Troop, foes: Sequence[Troop]) -> float:
    """The gap to the first of these enemies, going round the models that stand between."""
    unit, foe = troop.unit, foes[0]
    terms = Terms(kind=MoveKind.CHARGE, models=(), targets=tuple(each.unit.id for each in foes))
    ground, marks = ground_for(state, unit, terms, {}), list(foe.unit.bases.values())
    least = max(2, charge_needed(unit.bases.values(), marks))
    for roll in range(least, DECLARED_WITHIN, 2):
        if manoeuvres.charge(troop.scout(foe.nearest(troop), roll), marks, ground):
            return roll + 1
    return 2 * DECLARED_WITHIN


def _gain(field: Field, troop: Troop, foes: Sequence[Troop], gap: float) -> float:
    """From charging them all, to fight the first."""
    state, foe = field.state, foes[0]
    if state.carries(troop.unit):
        return VITAL * charge_chance(gap) if mission(state).wins_by_moving(state) else 0
    goal = objective(field, troop)
    there = towards(troop.centre, foe.centre, round(max(0, troop.gap_to(foe)) * INCH))
    gain = brawl(troop, foe) + goal.cost(troop.centre) - goal.cost(there)
    gain -= troop.loss(sum(blows(f.strength, troop.strength.typical) for f in foes[1:])) / 2
    if not sneaking(state, field.side):
        survives = max(0, 1 - blows(troop.strength, foe.strength.typical) / foe.wounds)
        gain += survives * (_silenced(state, foe, troop) - _silenced(state, troop, foe)) / 2
    if state.carries(foe.unit) and not state.foes_of(foe.unit):
        gain += _PINNED
    return charge_chance(gap) * gain - sum(overwatch_cost(field, troop, f, gap) for f in foes)


def charge_move(state: BattleState, unit: BattleUnit, terms: Terms) -> Places | None:
    """At the first target, whom it means to fight, rather than at the nearest."""
    field = Field(state, unit.side)
    foe = state.units[terms.targets[0]]
    if not foe.on_table:
        return None
    return formation(state, terms, unit, field.troop(foe).nearest(field.troop(unit)), {}) or None


def _silenced(state: BattleState, troop: Troop, enemy: Troop) -> float:
    """The shooting that the troop loses by being in combat."""
    if state.foes_of(troop.unit):
        return 0
    fire = firepower(troop.strength, enemy.strength.typical)
    return enemy.worth / enemy.wounds * at_range(fire, 10, troop.spread)


def fights(state: BattleState, units: Sequence[BattleUnit]) -> Iterator[Fight]:
    """The unit that can do the most strikes first."""
    if not units:
        return
    field = Field(state, units[0].side)
    blows_first = sorted(units, key=lambda unit: -_best_blow(field, unit)[0])
    for unit in blows_first:
        yield Fight(unit.id, _best_blow(field, unit)[1], adjust=_keeps_its_place(state, unit))


def _best_blow(field: Field, unit: BattleUnit) -> tuple[float, str | None]:
    troop = field.troop(unit)

    def loss(foe: Troop) -> float:
        near = sum(foe.gap(at) < 4 + troop.radius for at in troop.points) / len(troop.points)
        return foe.loss(near * blows(troop.strength, foe.strength.typical))

    allowed = fight_targets(field.state, unit)
    engaged = [foe for foe in allowed if foe in field.state.foes_of(unit)]
    foe = max(map(field.troop, engaged or allowed), key=loss, default=None)
    return (loss(foe), foe.unit.id) if foe else (0, None)


def _keeps_its_place(state: BattleState, unit: BattleUnit) -> bool:
    """Whether closing on the enemy might take the unit, or the Cache, the wrong way."""
    return state.carries(unit) or mission(state).control_within > 0


def closes_in(state: BattleState, unit: BattleUnit, places: Places) -> bool:
    """Whether the mission lets the unit pile in, consolidate or intervene to these places."""
    cache, control = state.cache_at, mission(state).control_within
    if cache and control:

        def counted(where: Places) -> int:
            bases = standing([unit], where).values()
            return sum(within(base, cache, control * INCH) for base in bases)

        return counted(places) >= counted({})
    if not state.carries(unit):
        return True
    field = Field(state, Side.ATTACKER)
    troop = field.troop(unit)
    goal = objective(field, troop)
    return goal.cost(middle(places.values())) <= goal.cost(troop.centre)


def intervenes(state: BattleState, hero: BattleUnit) -> bool:
    if state.carries(hero):
        return mission(state).wins_by_moving(state)
    field = Field(state, hero.side)
    troop = field.troop(hero)
    return brawl(troop, min(field.foes, key=troop.gap_to)) > 0
