"""What a plan's walls and doors allow, worked out once: ways, distances and sightlines.

A door opens for free, so each answer holds whichever doors are open, and names those in the way.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from rules.crusade.board import paths, sight
from rules.crusade.board.layout import DIRECTIONS, door_squares, footprint, layout_of
from rules.crusade.board.plan import Edge, Plan, Square
from rules.engine.caching import bounded_cache

FAR = 999
"""The steps to a square that no way leads to."""

Doors: TypeAlias = frozenset[Edge]
Steps: TypeAlias = Mapping[Square, int]
Ways: TypeAlias = Mapping[Square, tuple[tuple[Square, Doors], ...]]
"""From each place, those one step away, each with the doors that the step goes through."""

NO_DOORS: Doors = frozenset()


class Chart:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.all_open = layout_of(plan, plan.doors)
        self._all_shut = layout_of(plan)
        self.neighbours = {each: self.all_open.neighbours(each) for each in self.all_open.floor}
        self.sides = {
            (x, y): [each for each in around if each[0] == x or each[1] == y]
            for (x, y), around in self.neighbours.items()
        }
        self.doors_at = {
            square: frozenset(self._all_shut.closed_doors_at([square]))
            for door in plan.doors
            for square in door_squares(door)
        }
        """The doors that can be opened from each square in front of one."""

    @cached_property
    def ways(self) -> Ways:
        return self._ways(big=False)

    @cached_property
    def large_ways(self) -> Ways:
        return self._ways(big=True)

    @cached_property
    def large_stops(self) -> frozenset[Square]:
        ground = self.all_open
        return frozenset(each for each in ground.floor if paths.can_stand(ground, each, big=True))

    def _ways(self, *, big: bool) -> Ways:
        shut, floor = self._all_shut, self._all_shut.floor
        ways = {}
        for here in floor:
            around = [(here[0] + dx, here[1] + dy) for dx, dy in DIRECTIONS]
            ways[here] = tuple(
                (there, frozenset(doors) or NO_DOORS)
                for there in around
                if there in floor
                and (doors := paths.doors_to_open(shut, here, there, big=big)) is not None
            )
        return ways


chart_of = lru_cache(maxsize=12)(Chart)


def steps_to(chart: Chart, squares: Iterable[Square]) -> Steps:
    """The steps from every square to the nearest of these, ignoring doors and figures."""
    return _steps_to(chart, frozenset(squares))


@lru_cache(maxsize=128)
def _steps_to(chart: Chart, squares: frozenset[Square]) -> Steps:
    return _spread(chart.neighbours, dict.fromkeys(squares & chart.all_open.floor, 0))


def large_steps(chart: Chart, steps: Steps) -> Steps:
    """The same for a large figure, which goes round what is too narrow, as near as it fits."""
    nearness = {place: steps.get(place, FAR) for place in chart.large_stops}
    nearest = min(nearness.values(), default=FAR) + 1
    return _large_steps(chart, frozenset(at for at, n in nearness.items() if n <= nearest))


@lru_cache(maxsize=16)
def _large_steps(chart: Chart, places: frozenset[Square]) -> Steps:
    ways = {here: [way[0] for way in ways] for here, ways in chart.large_ways.items()}
    return _spread(ways, dict.fromkeys(places, 0))


def _spread(neighbours: Mapping[Square, Sequence[Square]], steps: dict[Square, int]) -> Steps:
    queue = list(steps)
    for here in queue:
        further = steps[here] + 1
        for there in neighbours[here]:
            if there not in steps:
                steps[there] = further
                queue.append(there)
    return steps


def nearest(steps: Steps, squares: Iterable[Square]) -> int:
    return min((steps.get(square, FAR) for square in squares), default=FAR)


def along(chart: Chart, steps: Steps, square: Square, count: int) -> Square:
    """Where so many steps down the shortest way lead."""
    for _step in range(min(count, steps.get(square, 0))):
        square = min(chart.neighbours[square], key=steps.__getitem__)
    return square


@bounded_cache(entries=5000, total=1_000_000, size=sight.squares_in)
def sightlines(chart: Chart, eye: Square) -> Mapping[Square, Doors]:
    """Each square that no wall hides, with the doors that must be open to see it."""
    view = sight.field_of_view(chart.all_open, [eye])
    lines = dict.fromkeys(view, NO_DOORS)
    for door in NO_DOORS.union(*(chart.doors_at[each] for each in view if each in chart.doors_at)):
        alone = frozenset([door])
        for square in _beyond(door, eye, view):
            lines[square] = lines[square] | alone if lines[square] else alone
    return lines


def _beyond(door: Edge, eye: Square, squares: Collection[Square]) -> list[Square]:
    """Those whose line from the eye meets the door. Lengths are doubled, to stay whole."""
    across, lengthwise = (0, 1) if door.upright else (1, 0)
    hinge = (door.x, door.y)
    gap = 2 * (hinge[across] - eye[across]) - 1
    start = 2 * (hinge[lengthwise] - eye[lengthwise]) - 1
    found = []
    for square in squares:
        depth = (square[across] - eye[across]) * (1 if gap > 0 else -1)
        drift = (square[lengthwise] - eye[lengthwise]) * abs(gap)
        if 2 * depth > abs(gap) and start * depth <= drift <= (start + 4) * depth:
            found.append(square)
    return found


def doors_beside(chart: Chart, place: Square, *, big: bool) -> Doors:
    """The doors that a figure standing there can open."""
    if not big:
        return chart.doors_at.get(place, NO_DOORS)
    return NO_DOORS.union(*(chart.doors_at.get(each, ()) for each in footprint(place, big=True)))
