"""The way from where a model stands to where it is put, round whatever lies between."""

from heapq import heappop, heappush
from operator import itemgetter

from msgspec import Struct

from rules.klaisus.layout import Point
from rules.klaisus.table.bases import Base
from rules.klaisus.table.compass import ring, span
from rules.klaisus.table.distances import ENGAGEMENT, any_within
from rules.klaisus.table.ground import Ground
from rules.klaisus.table.paths import Path, clearance
from rules.klaisus.table.zones import wholly_within

_MOST_LEGS_TRIED = 300


class Mover(Struct, frozen=True):
    base: Base
    allowance: int
    flies: bool = False


def route(mover: Mover, end: Point, ground: Ground) -> Path | None:
    """A path within the allowance that crosses no model and keeps over 1″ from the enemies.

    FLY goes straight over everything. A model that starts within 1″ of an enemy is Falling Back,
    and may pass near enemies. Whether it may stand at the end is for ``Room`` to say.
    """
    return Pathfinder(mover, ground).route(end)


class Pathfinder:
    """An A* search that looks at the corners round a model only once it is in the way."""

    def __init__(self, mover: Mover, ground: Ground) -> None:
        self._mover, self._table = mover, ground.table
        base = mover.base
        margin = 0 if any_within([base], ground.enemies, ENGAGEMENT) else ENGAGEMENT
        x, y, near = base.centre.x, base.centre.y, []
        for models, extra in () if mover.flies else ((ground.models, 0), (ground.enemies, margin)):
            for model in models:
                across, down = model.centre.x - x, model.centre.y - y
                square, radii = across * across + down * down, base.radius + model.radius
                if radii * radii <= square <= (radii + extra + mover.allowance) ** 2:
                    near.append((square, model.centre, radii + extra, 1 if extra else 0))
        self._obstacles = sorted(near, key=itemgetter(0))
        self._corners: dict[int, list[Point]] = {}

    def is_clear(self, end: Point) -> bool:
        """Whether nothing lies on the straight line there."""
        return self._blocker(self._mover.base.centre, end) is None

    def route(self, end: Point) -> Path | None:
        start, allowance = self._mover.base.centre, self._mover.allowance
        if span(start, end) > allowance:
            return None
        if self.is_clear(end):
            return start, end
        queue: list[tuple[int, int, int, Point, tuple[Point, ...]]] = [(0, 0, 0, end, (start,))]
        reached, met, pushed = {start}, set(), 0
        for _ in range(_MOST_LEGS_TRIED):
            while queue and queue[0][3] in reached and queue[0][3] != end:
                heappop(queue)
            if not queue:
                break
            _estimate, _order, gone, point, path = heappop(queue)
            blocker = self._blocker(path[-1], point)
            if blocker is None:
                if point == end:
                    return (*path, end)
                reached.add(point)
                gone, path, onward = gone + span(path[-1], point), (*path, point), [end]
            elif (path[-1], blocker) in met:
                continue
            else:
                met.add((path[-1], blocker))
                onward = self._round(blocker)
            for step in onward:
                estimate = gone + span(path[-1], step) + span(step, end)
                if estimate <= allowance:
                    pushed += 1
                    heappush(queue, (estimate, pushed, gone, step, path))
        return None

    def _blocker(self, start: Point, end: Point) -> int | None:
        left, right = sorted((start.x, end.x))
        top, bottom = sorted((start.y, end.y))
        for n, (_square, centre, reach, rim) in enumerate(self._obstacles):
            if (
                left - reach <= centre.x <= right + reach
                and top - reach <= centre.y <= bottom + reach
                and clearance(start, end, centre, reach) < rim
            ):
                return n
        return None

    def _round(self, obstacle: int) -> list[Point]:
        """The free corners of a twelve-sided figure whose sides just clear the obstacle."""
        if obstacle not in self._corners:
            _square, centre, reach, _rim = self._obstacles[obstacle]
            self._corners[obstacle] = [
                corner
                for corner in ring(centre, reach * 1036 // 1000 + 2, 12)
                if wholly_within(self._mover.base.at(corner), self._table)
                and self._blocker(corner, corner) is None
            ]
        return self._corners[obstacle]
