"""What the mission asks of each unit."""

from typing import NamedTuple

from rules.klaisus.battle.carrying import CARRIER_LIMIT, may_pick_up
from rules.klaisus.battle.state import BattleState
from rules.klaisus.layout import INCH, Point
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.opponent.troops import Field, Troop, apart
from rules.klaisus.phases import Phase
from rules.klaisus.table.compass import span, towards

AVERAGE_ADVANCE = 3.5
VITAL = 10
"""The pull of an objective that nothing else can outweigh."""
_OBSTRUCTION = 2
"""What each inch into the carrier's lane costs."""
_RUNNERS = 2


class Lane(NamedTuple):
    """The way that the Cache will take. Friends keep off it, since no model crosses another."""

    start: Point
    end: Point
    clear: float
    """How many inches a unit's middle keeps from it."""

    def intrusion(self, at: Point) -> float:
        start, end = self.start, self.end
        along = (at.x - start.x) * (end.x - start.x) + (at.y - start.y) * (end.y - start.y)
        nearest = towards(start, end, max(0, along // (span(start, end) or 1)))
        return max(0, self.clear - apart(at, nearest))


class Objective(NamedTuple):
    """Where a unit's middle should be."""

    point: Point
    pull: float
    """What each inch nearer is worth, in Power Levels."""
    slack: float = 0
    """So many inches from the point are near enough."""
    lane: Lane | None = None

    def cost(self, at: Point) -> float:
        obstruction = _OBSTRUCTION * self.lane.intrusion(at) if self.lane else 0
        return self.pull * max(0, apart(at, self.point) - self.slack) + obstruction


def sneaking(state: BattleState, side: Side) -> bool:
    """Whether silence still keeps the Defender's army off the table."""
    alone = all(unit.sentry for unit in state.on_table(Side.DEFENDER))
    return side is Side.ATTACKER and state.quiet and alone and not state.cache_taken


def _guarded(field: Field, troop: Troop, cache: Point) -> bool:
    """Whether an enemy stands too near the Cache for the unit to touch it from its own side."""
    touching = towards(cache, troop.centre, round(troop.radius * INCH))
    return any(foe.gap(touching) <= 1 + troop.radius for foe in field.foes)


def objective(field: Field, troop: Troop) -> Objective:
    state = field.state
    cache, out = state.cache_at, mission(state).way_out(state.layout)
    if cache and mission(state).control_within:
        return _hold(troop, cache) if field.side is Side.ATTACKER else _storm(state, troop, cache)
    if cache and out and field.side is Side.ATTACKER:
        return (
            _carry(field, troop, cache, out) if state.carrier else _fetch(field, troop, cache, out)
        )
    if cache and out:
        return _hunt(state, troop, cache, out)
    return _engage(field, troop)


def _carry(field: Field, troop: Troop, cache: Point, out: Point) -> Objective:
    """The carrier runs. The others go beside it, to screen it and to take over if it falls."""
    state = field.state
    bearers = next((friend for friend in field.friends if state.carries(friend.unit)), None)
    if bearers is None:
        return Objective(out, 1)
    if troop is bearers:
        centre = troop.centre
        return Objective(Point(out.x + centre.x - cache.x, out.y + centre.y - cache.y), VITAL)
    lane = Lane(bearers.centre, out, troop.spread + bearers.spread + 0.5)
    if not bearers.unit.activity.move:
        cache = towards(cache, out, CARRIER_LIMIT * INCH)
    if mission(state).escort_leads:
        return Objective(towards(cache, out, 4 * INCH), troop.worth / 20, 4, lane)
    hunter = min(field.foes, key=lambda foe: foe.gap(cache), default=None)
    if hunter is None:
        return Objective(cache, 0, lane=lane)
    return Objective(towards(cache, hunter.centre, 4 * INCH), troop.worth / 25, 3, lane)


def _fetch(field: Field, troop: Troop, cache: Point, out: Point) -> Objective:
    """The nearest INFANTRY run for the Cache. The others close in, and leave the way back free."""

    def turns_away(friend: Troop) -> float:
        return friend.gap(cache) / min(CARRIER_LIMIT, friend.speed + AVERAGE_ADVANCE)

    state, lane = field.state, Lane(cache, out, troop.spread + 1.5)
    if not may_pick_up(state, troop.unit):
        return Objective(cache, troop.worth / 40, 6, lane)
    able = [friend for friend in field.friends if may_pick_up(state, friend.unit)]
    if not troop.points:
        return Objective(cache, 1)
    if troop in sorted(able, key=turns_away)[:_RUNNERS]:
        return Objective(cache, 2, troop.spread + 4 if _guarded(field, troop, cache) else 0)
    return Objective(cache, troop.worth / 20, 4, lane)


def _hunt(state: BattleState, troop: Troop, cache: Point, out: Point) -> Objective:
    """Stand over a Cache that lies on the ground, and bar the way of one that is carried."""
    if not state.carrier:
        return Objective(cache, max(0.3, troop.worth / 25))
    return Objective(towards(cache, out, CARRIER_LIMIT * INCH), troop.worth / 20, 2)


def _hold(troop: Troop, cache: Point) -> Objective:
    return Objective(cache, VITAL)


def _storm(state: BattleState, troop: Troop, cache: Point) -> Objective:
    """Shoot while there is time, and be at the Cache by the last turn."""
    later = (mission(state).rounds or 0) - state.round
    if state.phase is Phase.DEPLOYMENT or not troop.points:
        return Objective(cache, troop.worth / 10)
    far = troop.gap(cache) - mission(state).control_within
    in_time = far <= (later + 1) * (troop.speed + AVERAGE_ADVANCE) + AVERAGE_ADVANCE
    return Objective(
        cache, max(troop.worth, len(troop.living)) / (8 * (later + 1)) if in_time else 0.05
    )


def _engage(field: Field, troop: Troop) -> Objective:
    """With no prize on the table, drift towards the enemy until something better offers."""
    layout = field.state.layout
    centre = Point(layout.width // 2, layout.height // 2)
    here = troop.centre if troop.points else centre
    foe = min(field.foes, key=lambda foe: foe.gap(here), default=None)
    return Objective(foe.centre if foe else centre, troop.worth / 60, 4)
