"""On a map: who is in combat, and which models a unit can best do without."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.events import Engaged
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.terms import enemies_of
from rules.klaisus.layout import Point
from rules.klaisus.missions import mission
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import COHERENCY, ENGAGEMENT, any_within, around, within


def judge_combats(act: Act, units: Iterable[str]) -> None:
    """Update who is in combat, for units whose models have moved, fallen or come back."""
    for key in dict.fromkeys(units) if act.state.on_map else ():
        state, unit = act.state, act.state.units[key]
        own = unit.bases.values()
        near = set(around(own, enemies_of(state, unit), ENGAGEMENT))
        foes = ids(
            foe
            for foe in state.on_table(unit.side.other)
            if any_within(near.intersection(foe.bases.values()), own, ENGAGEMENT)
        )
        if set(foes) != set(ids(state.foes_of(unit))):
            act.emit(Engaged(key, foes))


def outermost_first(
    state: BattleState, unit: BattleUnit, worth: Callable[[Figure], tuple[int, ...]]
) -> list[Figure]:
    """An order of loss that never splits the unit, and keeps those nearest to the action.

    The unit is grown from its most valued model, a neighbour at a time, and then read backwards.
    """
    action = tuple(foe.centre for foe in enemies_of(state, unit))
    if mission(state).control_within and state.cache_at and not state.foes_of(unit):
        action = (state.cache_at,)
    order = _grown(tuple(unit.bases.values()), tuple(map(worth, unit.living)), action)
    return [unit.living[place] for place in reversed(order)]


@lru_cache(maxsize=256)
def _grown(
    bases: tuple[Base, ...], worths: tuple[tuple[int, ...], ...], action: tuple[Point, ...]
) -> tuple[int, ...]:
    """Every step of an attack asks for this order, and so does each forecast of one."""

    def value(place: int) -> tuple[int, ...]:
        x, y = bases[place].centre.x, bases[place].centre.y
        squares = [(at.x - x) * (at.x - x) + (at.y - y) * (at.y - y) for at in action]
        return *worths[place], -min(squares, default=0)

    left = sorted(range(len(bases)), key=value, reverse=True)
    kept, linked = list[int](), set[int]()
    while left:
        place = next((place for place in left if place in linked), left[0])
        left.remove(place)
        kept.append(place)
        linked.update(
            [n for n in left if n not in linked and within(bases[place], bases[n], COHERENCY)]
        )
    return tuple(kept)
