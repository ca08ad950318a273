"""What a unit finds on the table, and where that lets a base stand."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import isqrt

from msgspec import Struct

from rules.klaisus.layout import Point, Rectangle
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import ENGAGEMENT, around, within
from rules.klaisus.table.zones import Area, wholly_within

Places = dict[str, Point]
"""The centres of bases, by model id."""


class Ground(Struct, frozen=True):
    """The table as one unit sees it. Its own models are in neither list."""

    table: Rectangle
    models: tuple[Base, ...] = ()
    """Those that it may touch: friends, and the enemies that it charges or fights."""
    enemies: tuple[Base, ...] = ()
    """Those that it keeps away from."""

    def around(self, bases: Collection[Base], allowance: int) -> "Ground":
        """The same ground, for these bases as they move so far, without what is out of reach."""
        models = around(bases, self.models, allowance)
        enemies = around(bases, self.enemies, allowance + ENGAGEMENT)
        return Ground(self.table, tuple(models), tuple(enemies))


class Limits(Struct, frozen=True, kw_only=True):
    """What a mission asks of every model that is set up."""

    wholly_in: tuple[Area, ...] = ()
    wholly_in_any: tuple[Area, ...] = ()
    """If there are any, one is enough: the strips along several edges."""
    partly_in: tuple[Area, ...] = ()
    beyond_enemies: int = ENGAGEMENT
    """Every enemy is more than this far."""

    def hold(self, base: Base) -> bool:
        """Whether the base is in the areas, wherever the enemies are."""
        return (
            all(wholly_within(base, area) for area in self.wholly_in)
            and all(within(base, area) for area in self.partly_in)
            and (not self.wholly_in_any or any(wholly_within(base, a) for a in self.wholly_in_any))
        )


ANYWHERE = Limits()


class Room:
    """The free ground, which shrinks as bases are put down. It is asked thousands of times."""

    def __init__(self, ground: Ground, limits: Limits = ANYWHERE) -> None:
        self._table, self._limits = ground.table, limits
        # x, y, the reach to keep out of, and 1 if being just on its rim is refused too.
        self._taken = [
            (enemy.centre.x, enemy.centre.y, enemy.radius + limits.beyond_enemies, 1)
            for enemy in ground.enemies
        ]
        self.take(ground.models)

    def take(self, bases: Iterable[Base], margin: int = 0) -> None:
        self._taken[:0] = [(b.centre.x, b.centre.y, b.radius + margin, 0) for b in bases]

    def unblocked(self, columns: Sequence[int], y: int, radius: int) -> Iterator[int]:
        """Those of the sorted columns where a base on that row may fit: ``fits`` has the say."""
        blocked = self._between_areas(columns, y, radius)
        for other_x, other_y, size, rim in self._taken:
            down, reach = y - other_y, size + radius
            if (room := reach * reach + rim - 1 - down * down) >= 0:
                blocked.append((other_x - isqrt(room), other_x + isqrt(room)))
        first = 0
        for left, right in sorted(blocked):
            yield from columns[first : bisect_left(columns, left, first)]
            first = bisect_right(columns, right, first)
        yield from columns[first:]

    def _between_areas(self, columns: Sequence[int], y: int, radius: int) -> list[tuple[int, int]]:
        """The stretches of the row that lie in none of the areas of which one is enough."""
        areas = self._limits.wholly_in_any
        boxes = [area for area in areas if isinstance(area, Rectangle)]
        if not areas or len(boxes) < len(areas):
            return []
        left, stretches = columns[0], []
        for box in sorted(boxes, key=lambda box: box.x):
            if box.y + radius <= y <= box.y + box.height - radius:
                stretches.append((left, box.x + radius - 1))
                left = max(left, box.x + box.width - radius + 1)
        return [*stretches, (left, columns[-1])]

    def fits(self, base: Base) -> bool:
        if not wholly_within(base, self._table):
            return False
        if self._limits is not ANYWHERE and not self._limits.hold(base):
            return False
        x, y, radius, taken = base.centre.x, base.centre.y, base.radius, self._taken
        for n, (other_x, other_y, size, rim) in enumerate(taken):
            across, down, reach = x - other_x, y - other_y, size + radius
            if -reach <= across <= reach and across * across + down * down < reach * reach + rim:
                taken.insert(0, taken.pop(n))  # It is the likeliest to refuse the next place too.
                return False
        return True
