"""The tables that missions start from. They are our own designs, not the booklet's."""

from rules.klaisus.layout import INCH, Circle, Edge, Layout, Point, Rectangle, Ruin
from rules.klaisus.muster import Scenario


def _point(x: int, y: int) -> Point:
    return Point(x * INCH, y * INCH)


def _area(x: int, y: int, width: int, height: int) -> Rectangle:
    return Rectangle(x * INCH, y * INCH, width * INCH, height * INCH)


def _ruins(*areas: tuple[int, int, int, int]) -> tuple[Ruin, ...]:
    return tuple(Ruin(_area(*area)) for area in areas)


# The distances are tuned by simulation: see docs/developing/balance.md.
_LAYOUTS = {
    Scenario.THE_CACHE: Layout(
        entry=_point(6, 22),
        cache=_point(30, 22),
        defender_zone=_area(24, 10, 36, 24),
        ruins=_ruins((15, 6, 6, 5), (34, 8, 8, 5), (48, 12, 5, 6), (16, 32, 6, 5), (36, 31, 8, 5)),
    ),
    Scenario.DEATH_RUN: Layout(
        attacker_zone=_area(0, 14, 26, 16),
        exit=_point(60, 22),
        defender_edges=(Edge.NORTH, Edge.SOUTH),
        ruins=_ruins(
            (22, 11, 6, 5), (40, 11, 7, 5), (31, 20, 6, 4), (23, 28, 7, 5), (41, 28, 6, 5)
        ),
    ),
    Scenario.HOLD_FAST: Layout(
        cache=_point(30, 37),
        attacker_zone=Circle(_point(30, 37), 9 * INCH),
        defender_edges=(Edge.WEST, Edge.NORTH, Edge.EAST),
        ruins=_ruins(
            (24, 32, 12, 10), (12, 10, 6, 5), (41, 9, 7, 5), (9, 21, 5, 6), (46, 20, 5, 6)
        ),
    ),
    Scenario.OWN: Layout(
        attacker_zone=_area(0, 0, 12, 44),
        defender_zone=_area(48, 0, 12, 44),
        ruins=_ruins((17, 8, 8, 5), (36, 10, 6, 6), (18, 28, 6, 6), (35, 31, 8, 5)),
    ),
}


def default_layout(scenario: Scenario) -> Layout:
    return _LAYOUTS[scenario]
