"""A table as a mission lays it out.

Lengths are whole hundredths of an inch, so that "exactly on the limit" needs no rounding. ``x``
runs from the west edge and ``y`` from the north edge.
"""

from enum import StrEnum

from msgspec import Struct

from rules.engine.words import pgettext

INCH = 100


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def label(self) -> str:
        return {
            Edge.NORTH: pgettext("table edge", "North"),
            Edge.EAST: pgettext("table edge", "East"),
            Edge.SOUTH: pgettext("table edge", "South"),
            Edge.WEST: pgettext("table edge", "West"),
        }[self]


class Point(Struct, frozen=True, array_like=True):
    x: int
    y: int


class Rectangle(Struct, frozen=True, tag="rectangle"):
    x: int
    y: int
    width: int
    height: int


class Circle(Struct, frozen=True, tag="circle"):
    centre: Point
    radius: int


class Ruin(Struct, frozen=True, omit_defaults=True):
    area: Rectangle
    blocks_sight: bool = False


class Layout(Struct, frozen=True, kw_only=True):
    width: int = 60 * INCH
    height: int = 44 * INCH
    attacker_zone: Rectangle | Circle | None = None
    defender_zone: Rectangle | Circle | None = None
    entry: Point | None = None
    exit: Point | None = None
    cache: Point | None = None
    defender_edges: tuple[Edge, ...] = ()
    """Those to pick from, or one for each of the mission's ``edge_rolls``, in order."""
    ruins: tuple[Ruin, ...] = ()


def inches(length: int) -> str:
    """A length in the reader's words."""
    number = f"{length / INCH:g}".replace(".", pgettext("decimal separator", "."))
    return f"{number}″"
