"""On a map: who picks the Cache up in the course of a move."""

from rules.klaisus.armies import Keyword
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.terms import SET_UPS, Places, Terms, standing
from rules.klaisus.layout import INCH, Point
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import CONTACT, gap, in_contact, root_up, squared
from rules.klaisus.table.paths import clearance, path_length

CARRIER_LIMIT = 9
"""In one phase. Piling in and consolidating, the only two moves to share one, add up to less."""


def may_pick_up(state: BattleState, unit: BattleUnit) -> bool:
    lying = mission(state).cache_is_carried and state.carrier is None
    return lying and unit.side is Side.ATTACKER and unit.has(Keyword.INFANTRY)


def touching(state: BattleState, unit: BattleUnit, places: Places) -> list[str]:
    """The models that would end in contact with a Cache that they may pick up."""
    cache = state.cache_at
    if cache is None or not may_pick_up(state, unit):
        return []
    return [key for key, base in standing([unit], places).items() if in_contact(base, cache)]


def takers(state: BattleState, unit: BattleUnit, terms: Terms, places: Places) -> dict[str, bool]:
    """Those who can touch the Cache on their way, and whether that needs no detour.

    The state is that before the move. All of the way counts towards the carrier's 9".
    """
    cache = state.cache_at
    if cache is None or not may_pick_up(state, unit) or terms.kind is MoveKind.DEPLOYMENT:
        return {}
    if terms.kind in SET_UPS:
        return dict.fromkeys(touching(state, unit, places), True)
    found = {}
    for key, base in unit.bases.items():
        end = places[key]
        direct = clearance(base.centre, end, cache, base.radius + CONTACT) <= 0
        way = [base.centre, end] if direct else [base.centre, _turning(base, end, cache), end]
        if path_length(way) <= min(terms.reach[key], CARRIER_LIMIT * INCH):
            found[key] = direct
    return dict(sorted(found.items(), key=lambda item: _left(state, item[0], places, cache)))


def _left(state: BattleState, model: str, places: Places, cache: Point) -> int:
    return gap(standing([state.unit_of(model)], places)[model], cache).length


def _turning(base: Base, end: Point, cache: Point) -> Point:
    """Where a base that goes out of its way touches the Cache: on the bisector of its two legs."""
    start = base.centre
    out, back = root_up(squared(start, cache)), root_up(squared(end, cache))
    across = (start.x - cache.x) * back + (end.x - cache.x) * out
    down = (start.y - cache.y) * back + (end.y - cache.y) * out
    length = root_up(across * across + down * down) or 1
    return Point(cache.x + across * base.radius // length, cache.y + down * base.radius // length)
