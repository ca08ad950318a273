"""A unit summed up for planning. Lengths are inches, and worth is in Power Levels."""

from functools import cached_property
from itertools import repeat
from math import dist, hypot

from rules.klaisus.armies import Keyword
from rules.klaisus.battle.carrying import CARRIER_LIMIT
from rules.klaisus.battle.movement import speed
from rules.klaisus.battle.shooting import can_be_screened
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.terms import radius
from rules.klaisus.layout import INCH, Point, Rectangle
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.opponent.harm import Strength, absorbed
from rules.klaisus.table.compass import middle
from rules.klaisus.table.routes import Mover

_SENTRY = 0.6
_CARRYING = 40
"""What stopping the Cache is worth, on top of the unit that has it."""
_IN_THE_WAY = 8
"""The same, for a unit that stands by the Cache, or is about to take it."""
_A_BODY = 0.5
"""Where control goes by numbers, each model is worth this much more."""


def apart(one: Point, other: Point) -> float:
    return hypot(one.x - other.x, one.y - other.y) / INCH


class Troop:
    def __init__(self, state: BattleState, unit: BattleUnit) -> None:
        self.state, self.unit, self.living = state, unit, unit.living
        self.wounds = sum(model.wounds for model in self.living)
        self.speed = speed(state, unit)
        self.can_hide = can_be_screened(unit)
        self.radius = max(radius(unit, model) for model in self.living) / INCH
        self.points = [model.at for model in self.living if model.at and not unit.in_reserve]
        self._pairs = [(point.x, point.y) for point in self.points]

    @cached_property
    def strength(self) -> Strength:
        return Strength.of(self.state, self.unit)

    @cached_property
    def centre(self) -> Point:
        return middle(self.points)

    @cached_property
    def outline(self) -> Rectangle:
        """The box round its models' centres, measured from its own. Off the table, a block's."""
        if not self.points:
            half = round(self.radius * INCH * (len(self.living) ** 0.5 - 1) * 1.2)
            return Rectangle(-half, -half, 2 * half, 2 * half)
        xs, ys = [point.x for point in self.points], [point.y for point in self.points]
        left, top = min(xs), min(ys)
        return Rectangle(left - self.centre.x, top - self.centre.y, max(xs) - left, max(ys) - top)

    @cached_property
    def spread(self) -> float:
        """The average distance from its middle to the rim of its outer bases."""
        return (self.outline.width + self.outline.height) / (4 * INCH) + self.radius

    @cached_property
    def worth(self) -> float:
        """What is left of its Power Level."""
        sheet = self.unit.sheet
        full = sum(model.wounds * model.count for model in sheet.models)
        return (_SENTRY if self.unit.sentry else max(1, sheet.power_level)) * self.wounds / full

    @cached_property
    def stake(self) -> float:
        """What its destruction is worth in this mission."""
        state, cache = self.state, self.state.cache_at
        if state.carries(self.unit):
            return self.worth + _CARRYING
        if mission(state).control_within:
            return self.worth + _A_BODY * len(self.living)
        if cache and not state.carrier and self.points:
            attacking = self.unit.side is Side.ATTACKER
            fetching = attacking and self.unit in state.possible_carriers()
            if self.gap(cache) < (min(CARRIER_LIMIT, self.speed + 3) if fetching else 3):
                return self.worth + _IN_THE_WAY
        return self.worth

    def gap(self, point: Point) -> float:
        """The distance from the point to the nearest of its bases."""
        return min(map(dist, repeat((point.x, point.y)), self._pairs)) / INCH - self.radius

    def gap_to(self, other: "Troop") -> float:
        return min(other.gap(point) for point in self.points) - self.radius

    def scout(self, goal: Point, inches: float) -> dict[str, Mover]:
        """Its nearest model alone, with which to try a way cheaply."""
        key, base = min(self.unit.bases.items(), key=lambda each: apart(each[1].centre, goal))
        return {key: Mover(base, round(inches * INCH), self.unit.has(Keyword.FLY))}

    def nearest(self, other: "Troop") -> Point:
        """Where its model nearest to the other unit stands."""
        return min(self.points, key=other.gap)

    def loss(self, wounds: float) -> float:
        """What attacks that do so many wounds on average cost it."""
        return self.stake * absorbed(wounds, self.wounds) / self.wounds

    def shelters(self) -> list[Rectangle]:
        """For each ruin that can hold the unit in its present shape, where its middle may be."""
        box, rim = self.outline, round(self.radius * INCH * 0.8)
        rooms = (
            Rectangle(
                ruin.area.x - box.x - rim,
                ruin.area.y - box.y - rim,
                ruin.area.width - box.width + 2 * rim,
                ruin.area.height - box.height + 2 * rim,
            )
            for ruin in self.state.layout.ruins
        )
        return [room for room in rooms if room.width >= 0 and room.height >= 0]

    @cached_property
    def in_cover(self) -> bool:
        return any(holds(room, self.centre) for room in self.shelters())


def holds(area: Rectangle, point: Point) -> bool:
    return 0 <= point.x - area.x <= area.width and 0 <= point.y - area.y <= area.height


class Field:
    """Both armies as one side finds them. A unit that is not set up yet is left out."""

    def __init__(self, state: BattleState, side: Side) -> None:
        self.state, self.side = state, side
        troops = (Troop(state, unit) for unit in state.units.values() if unit.on_table)
        self._troops = {troop.unit.id: troop for troop in troops if troop.points}
        self.friends = [troop for troop in self._troops.values() if troop.unit.side is side]
        self.foes = [troop for troop in self._troops.values() if troop.unit.side is not side]

    def troop(self, unit: BattleUnit) -> Troop:
        return self._troops.get(unit.id) or Troop(self.state, unit)
