"""The chapters' emblems, as polygons without holes, which both SVG and PDF can fill.

Each is centred on 0 and lies inside a circle of radius 12.
"""

from math import cos, radians, sin
from typing import TypeAlias

from rules.crusade.content.chapters import Emblem

Polygon: TypeAlias = list[tuple[float, float]]


def _point(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    """Degrees run clockwise from the top."""
    angle = radians(degrees)
    return round(x + radius * sin(angle), 1), round(y - radius * cos(angle), 1)


def _arc(x: float, y: float, radius: float, start: int, end: int) -> Polygon:
    steps = abs(end - start) // 18
    return [_point(x, y, radius, start + (end - start) * n / steps) for n in range(steps + 1)]


def _mirrored(right: Polygon) -> Polygon:
    return [*right, *((-x, y) for x, y in reversed(right) if x)]


# fmt: off
EMBLEMS: dict[Emblem, list[Polygon]] = {
    Emblem.DROP: [[(0, -11), *_arc(0, 1, 5, 65, 295)], _arc(0, 1, 10, 95, 265)
                  + _arc(0, 1, 7.4, 265, 95)],
    Emblem.TOWER: [_mirrored([(1.5, -9.5), (1.5, -6.5), (3.7, -6.5), (3.7, -9.5), (6.7, -9.5),
                              (6.7, -4), (4.5, -2), (5, 6), (7, 7), (7, 9.5), (2, 9.5), (2, 4),
                              (0, 2)])],
    Emblem.ARCH: [_mirrored([(0, -11.5), (4.5, -8), (7.2, -4), (8, 0), (8, 8.5), (4, 8.5), (4, 0),
                             (2.8, -3.6), (0, -6.4)]),
                  [(0, -1), (2, 3), (0, 7), (-2, 3)]],
    Emblem.BOLT: [[(4, -11), (2, -2.5), (8, -2.5), (-4, 11), (-2, 2.5), (-8, 2.5)]],
    Emblem.CROSS: [[_point(0, 0, reach, arm + turn) for arm in (45, 135, 225, 315)
                    for reach, turn in ((3.2, -45), (9.5, -14), (11.8, 0), (9.5, 14))]],
    Emblem.FLAME: [[(1, -11.5), (2, -7), (3.8, -3), (6.5, -6), (8, 0), (7.8, 4.5), (5.8, 8),
                    (2.5, 10), (3, 6), (0, 1.5), (-3, 6), (-2.5, 10), (-5.8, 8), (-7.8, 4.5),
                    (-8, 0), (-6, -5), (-4, -1.5), (-3, -7)]],
    Emblem.MOON: [_arc(0, 0, 10.5, 100, 350) + _arc(3.8, -3.8, 8.2, 315, 135)],
    Emblem.STAR: [[_point(0, 0, 4.2 if n % 2 else 11.8, n * 45) for n in range(8)]],
}
# fmt: on
