"""Whole-number points around and between others, for trying places."""

from collections.abc import Collection
from math import isqrt

from rules.klaisus.layout import Point
from rules.klaisus.table.distances import root_up, squared

_SCALE = 10_000
_QUARTER = ((10_000, 0), (9659, 2588), (8660, 5000), (7071, 7071), (5000, 8660), (2588, 9659))
_HALF = (*_QUARTER, *((-y, x) for x, y in _QUARTER))
_BEARINGS = (*_HALF, *((-x, -y) for x, y in _HALF))


def ring(centre: Point, radius: int, count: int) -> list[Point]:
    """Points evenly round a circle, each less than 1 off it. ``count`` divides 24."""
    half = _SCALE // 2
    return [
        Point(centre.x + (x * radius + half) // _SCALE, centre.y + (y * radius + half) // _SCALE)
        for x, y in _BEARINGS[:: len(_BEARINGS) // count]
    ]


def towards(start: Point, goal: Point, distance: int) -> Point:
    """The point ``distance`` along the way to the goal, rounded down and never past it."""
    square = squared(start, goal)
    if square <= distance * distance:
        return goal

    def share(length: int) -> int:
        whole = isqrt((length * distance) ** 2 // square)
        return whole if length > 0 else -whole

    return Point(start.x + share(goal.x - start.x), start.y + share(goal.y - start.y))


def span(start: Point, end: Point) -> int:
    return root_up(squared(start, end))


def middle(points: Collection[Point]) -> Point:
    count = len(points)
    return Point(sum(p.x for p in points) // count, sum(p.y for p in points) // count)
