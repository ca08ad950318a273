"""What a mission's map needs, and its parts written in inches.

The default maps are our own designs, tuned by simulation: see docs/developing/balance.md.
"""

from msgspec import Struct

from rules.klaisus.layout import INCH, Point, Rectangle, Ruin


class Needs(Struct, frozen=True):
    """What a mission's map has, by the names that ``Layout`` gives them."""

    points: tuple[str, ...]
    zones: tuple[str, ...]
    edges: int = 0


def point(x: int, y: int) -> Point:
    return Point(x * INCH, y * INCH)


def area(x: int, y: int, width: int, height: int) -> Rectangle:
    return Rectangle(x * INCH, y * INCH, width * INCH, height * INCH)


def ruins(*areas: tuple[int, int, int, int]) -> tuple[Ruin, ...]:
    return tuple(Ruin(area(*one)) for one in areas)
