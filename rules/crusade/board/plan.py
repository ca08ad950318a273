"""The plan of a hulk: its floor, walls, doors and claws. It holds no figure.

Square ``(x, y)`` spans ``x..x+1`` and ``y..y+1``, with ``y`` growing southwards.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

Square: TypeAlias = tuple[int, int]

MAX_SIDE = 40
BOARD_SIDE = 12

VOID, ROOM, CORRIDOR = " ", ".", "="
CLAWS = "123"
"""The squares of the first, second and third squad's docking claws."""


class Facing(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def step(self) -> Square:
        return _STEPS[self]


_STEPS = {Facing.NORTH: (0, -1), Facing.EAST: (1, 0), Facing.SOUTH: (0, 1), Facing.WEST: (-1, 0)}


class Edge(Struct, frozen=True, array_like=True, order=True):
    """The west side of a square if ``upright``, or else its north side."""

    x: int
    y: int
    upright: bool


class Area(Struct, frozen=True, array_like=True):
    x: int
    y: int
    width: int
    height: int

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] - self.x < self.width and 0 <= square[1] - self.y < self.height


class Plan(Struct, frozen=True, kw_only=True, cache_hash=True):
    floor: tuple[str, ...]
    """One row for each ``y``, one character for each ``x``. The floor's rim is always a wall."""
    walls: tuple[Edge, ...] = ()
    doors: tuple[Edge, ...] = ()
    """Each is two squares wide: this edge, and the next one southwards or eastwards."""
    boards: tuple[Area, ...] = ()
    """The parts that are scanned one at a time. Claws lie outside them."""
    entries: tuple[Square, ...] = ()
    """Where reinforcements come on."""

    @property
    def width(self) -> int:
        return max(map(len, self.floor), default=0)

    @property
    def height(self) -> int:
        return len(self.floor)

    def ground(self, square: Square) -> str:
        x, y = square
        return self.floor[y][x] if 0 <= y < self.height and 0 <= x < len(self.floor[y]) else VOID
