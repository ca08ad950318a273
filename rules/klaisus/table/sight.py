"""Lines of sight, which only the ruins marked as blocking can cut."""

from collections.abc import Iterable
from itertools import product

from rules.klaisus.layout import Point, Rectangle, Ruin
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import root_up, squared
from rules.klaisus.table.zones import in_ruin


def sees(viewer: Base, target: Base, ruins: Iterable[Ruin]) -> bool:
    """Whether a clear line joins the middle or a flank of one base to that of the other.

    Models see out of a ruin that they are in, and are seen in it. A line that only grazes a ruin
    is clear. Sight is always mutual.
    """
    walls = [
        ruin.area
        for ruin in _between(viewer, target, ruins)
        if not in_ruin(viewer, ruin) and not in_ruin(target, ruin)
    ]
    if not walls:
        return True
    lines = product(_silhouette(viewer, target.centre), _silhouette(target, viewer.centre))
    return any(not any(crosses(eye, mark, wall) for wall in walls) for eye, mark in lines)


def crosses(start: Point, end: Point, area: Rectangle) -> bool:
    """Whether the line between two points enters the area, rather than running along its rim."""
    left, right, top, bottom = area.x, area.x + area.width, area.y, area.y + area.height
    if max(start.x, end.x) <= left or min(start.x, end.x) >= right:
        return False
    if max(start.y, end.y) <= top or min(start.y, end.y) >= bottom:
        return False
    sides = [
        (end.x - start.x) * (y - start.y) - (end.y - start.y) * (x - start.x)
        for x in (left, right)
        for y in (top, bottom)
    ]
    return start == end or min(sides) < 0 < max(sides)


def _between(one: Base, other: Base, ruins: Iterable[Ruin]) -> list[Ruin]:
    """The blocking ruins that reach into a rectangle round both bases. No other can cut a line."""
    blocking = [ruin for ruin in ruins if ruin.blocks_sight]
    if not blocking:
        return []
    margin = max(one.radius, other.radius)
    west, east = sorted((one.centre.x, other.centre.x))
    north, south = sorted((one.centre.y, other.centre.y))
    return [
        ruin
        for ruin in blocking
        if west - margin - ruin.area.width < ruin.area.x < east + margin
        and north - margin - ruin.area.height < ruin.area.y < south + margin
    ]


def _silhouette(base: Base, seen_from: Point) -> tuple[Point, ...]:
    centre = base.centre
    if not base.radius:
        return (centre,)
    length = root_up(squared(centre, seen_from)) or 1
    across, down = seen_from.y - centre.y, centre.x - seen_from.x
    x = abs(across) * base.radius // length * (1 if across > 0 else -1)
    y = abs(down) * base.radius // length * (1 if down > 0 else -1)
    return centre, Point(centre.x + x, centre.y + y), Point(centre.x - x, centre.y - y)
