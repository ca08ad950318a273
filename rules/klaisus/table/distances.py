"""Distances between the nearest points of bases, markers and areas."""

from collections.abc import Collection, Iterable, Sequence
from functools import total_ordering
from math import isqrt

from msgspec import Struct

from rules.klaisus.layout import INCH, Circle, Point, Rectangle
from rules.klaisus.table.bases import Base

ENGAGEMENT = INCH
COHERENCY = 2 * INCH
CONTACT = 5
"""Round bases on whole coordinates can seldom touch exactly, so this near counts as touching."""

Thing = Base | Point | Circle | Rectangle


@total_ordering
class Gap(Struct, frozen=True, eq=False):
    """The exact length ``√squared - radii``. Gaps compare with each other, ties included."""

    squared: int
    radii: int

    @property
    def length(self) -> int:
        """Rounded up, so it is at most a limit just when the gap is within that limit."""
        return root_up(self.squared) - self.radii

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Gap) and self._compare(other) == 0

    def __lt__(self, other: "Gap") -> bool:
        return self._compare(other) < 0

    def _compare(self, other: "Gap") -> int:
        """A number with the sign of ``self - other``, found by squaring the roots away."""
        extra = self.radii - other.radii
        if extra < 0:
            return -other._compare(self)
        rest = self.squared - other.squared - extra**2
        return rest if rest < 0 else rest**2 - 4 * extra**2 * other.squared


def root_up(square: int) -> int:
    return isqrt(square - 1) + 1 if square else 0


def squared(one: Point, other: Point) -> int:
    """The square of the distance between two points."""
    across, down = one.x - other.x, one.y - other.y
    return across * across + down * down


def nearest_point(area: Rectangle, point: Point) -> Point:
    return Point(
        max(area.x, min(point.x, area.x + area.width)),
        max(area.y, min(point.y, area.y + area.height)),
    )


def gap(base: Base, thing: Thing) -> Gap:
    """The distance from the base's rim to the nearest part of the thing: 0 if they overlap."""
    return _gap(*_span(base, thing))


def within(base: Base, thing: Thing, limit: int = 0) -> bool:
    """Whether any part of the base is at most ``limit`` from the thing."""
    square, radii = _span(base, thing)
    return square <= (radii + limit) * (radii + limit)


def any_within(bases: Iterable[Base], others: Collection[Base], limit: int) -> bool:
    for base in bases:
        x, y, room = base.centre.x, base.centre.y, base.radius + limit
        for other in others:
            across, reach = other.centre.x - x, other.radius + room
            if -reach <= across <= reach:
                down = other.centre.y - y
                if across * across + down * down <= reach * reach:
                    return True
    return False


def around(bases: Collection[Base], others: Iterable[Base], limit: int) -> list[Base]:
    """All the others within ``limit`` of one of the bases, and some more: it only tries a box."""
    if not bases:
        return []
    xs, ys = [base.centre.x for base in bases], [base.centre.y for base in bases]
    margin = limit + max(base.radius for base in bases)
    left, right, top, bottom = (
        min(xs) - margin,
        max(xs) + margin,
        min(ys) - margin,
        max(ys) + margin,
    )
    return [
        other
        for other in others
        if left - other.radius <= other.centre.x <= right + other.radius
        and top - other.radius <= other.centre.y <= bottom + other.radius
    ]


def closest(base: Base, others: Iterable[Base]) -> Base:
    """Among bases of one size the nearest centre wins, so few exact gaps are compared."""
    x, y = base.centre.x, base.centre.y
    best: dict[int, tuple[int, Base]] = {}
    for other in others:
        across, down = other.centre.x - x, other.centre.y - y
        square = across * across + down * down
        if other.radius not in best or square < best[other.radius][0]:
            best[other.radius] = square, other
    return min((other for _square, other in best.values()), key=lambda other: gap(base, other))


def closest_gap(bases: Iterable[Base], others: Collection[Base]) -> Gap:
    """The distance between two groups, neither of them empty."""
    least: dict[int, int] = {}
    for base in bases:
        x, y = base.centre.x, base.centre.y
        for other in others:
            across, down = other.centre.x - x, other.centre.y - y
            square, radii = across * across + down * down, base.radius + other.radius
            if radii not in least or square < least[radii]:
                least[radii] = square
    return min(_gap(square, radii) for radii, square in least.items())


def at_least(base: Base, other: Base, limit: int) -> bool:
    """Whether two bases are ``limit`` apart or more, as sentries must be."""
    return squared(base.centre, other.centre) >= (base.radius + other.radius + limit) ** 2


def overlap(base: Base, other: Base) -> bool:
    """Whether two bases overlap. Touching does not count."""
    return not at_least(base, other, 0)


def in_contact(base: Base, thing: Thing) -> bool:
    return within(base, thing, CONTACT)


def groups(unit: Sequence[Base]) -> list[list[int]]:
    """The unit's positions, split into the groups that steps of 2″ link. The largest is first."""
    found, left = [], list(range(len(unit)))
    while left:
        group = [left.pop(0)]
        for n in group:
            linked = [m for m in left if within(unit[n], unit[m], COHERENCY)]
            left = [m for m in left if m not in linked]
            group.extend(linked)
        found.append(group)
    return sorted(found, key=len, reverse=True)


def charge_needed(chargers: Iterable[Base], targets: Collection[Base]) -> int:
    """The least roll, in whole inches, that takes a charger straight to within 1″ of a target."""
    return max(0, -((ENGAGEMENT - closest_gap(chargers, targets).length) // INCH))


def _gap(square: int, radii: int) -> Gap:
    return Gap(square, radii) if square > radii * radii else Gap(0, 0)


def _span(base: Base, thing: Thing) -> tuple[int, int]:
    if isinstance(thing, (Base, Circle)):
        across, down = base.centre.x - thing.centre.x, base.centre.y - thing.centre.y
        return across * across + down * down, base.radius + thing.radius
    point = thing if isinstance(thing, Point) else nearest_point(thing, base.centre)
    return squared(base.centre, point), base.radius
