"""Moves: a path is the points that a base's centre goes through, from its start to its end."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from rules.klaisus.layout import Point
from rules.klaisus.table.distances import root_up, squared

Path = Sequence[Point]


def path_length(path: Path) -> int:
    """The exact length rounded up once, so it is at most an allowance just when the move is."""
    legs = [squared(start, end) for start, end in pairwise(path)]
    scale = 1
    while True:
        # A sum of square roots is whole only if each is, so the bounds end by agreeing.
        least = sum(isqrt(leg * scale * scale) for leg in legs)
        most = sum(root_up(leg * scale * scale) for leg in legs)
        length = -(-most // scale)
        if least == most or least >= (length - 1) * scale:
            return length
        scale <<= 16


def clearance(start: Point, end: Point, point: Point, distance: int) -> int:
    """Negative if the leg comes nearer to the point than ``distance``, 0 if just that near."""
    across, down = end.x - start.x, end.y - start.y
    x, y = point.x - start.x, point.y - start.y
    along, length = x * across + y * down, across * across + down * down
    if along <= 0:
        return x * x + y * y - distance * distance
    if along >= length:
        return squared(end, point) - distance * distance
    aside = x * down - y * across
    return aside * aside - distance * distance * length
