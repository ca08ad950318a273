"""A plan with some of its doors open: which squares are joined, and which are barred."""

from collections.abc import Iterable
from functools import lru_cache

from rules.crusade.board.plan import CLAWS, VOID, Edge, Plan, Square

STRAIGHT: tuple[Square, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIAGONAL: tuple[Square, ...] = ((1, -1), (1, 1), (-1, 1), (-1, -1))
DIRECTIONS = STRAIGHT + DIAGONAL
BIT = {direction: 1 << number for number, direction in enumerate(DIRECTIONS)}
"""The bit of each direction in ``Layout.exits``."""


def edge_between(one: Square, other: Square) -> Edge:
    """The side that two squares share."""
    return Edge(max(one[0], other[0]), max(one[1], other[1]), one[1] == other[1])


def sides_of(edge: Edge) -> tuple[Square, Square]:
    """The squares west and east of an edge, or north and south of it."""
    before = (edge.x - 1, edge.y) if edge.upright else (edge.x, edge.y - 1)
    return before, (edge.x, edge.y)


def door_edges(door: Edge) -> tuple[Edge, Edge]:
    x, y = (door.x, door.y + 1) if door.upright else (door.x + 1, door.y)
    return door, Edge(x, y, door.upright)


def door_squares(door: Edge) -> tuple[Square, ...]:
    """The four squares in front of a door, two on each side."""
    return tuple(square for edge in door_edges(door) for square in sides_of(edge))


def footprint(square: Square, *, big: bool = False) -> tuple[Square, ...]:
    """The squares under a figure. A ``big`` one, the dreadnought, is placed by its north-west."""
    x, y = square
    return (square, (x + 1, y), (x, y + 1), (x + 1, y + 1)) if big else (square,)


def board_of(plan: Plan, square: Square) -> int | None:
    """The index in ``plan.boards`` of the board that a square belongs to."""
    if plan.ground(square) in VOID + CLAWS:
        return None
    return next((number for number, area in enumerate(plan.boards) if square in area), None)


class Layout:
    """Never changed once built. Get one from ``layout_of``, which keeps them."""

    def __init__(self, plan: Plan, open_doors: frozenset[Edge]) -> None:
        self.plan = plan
        self.open_doors = open_doors
        self.width = plan.width
        ground = {
            (x, y): mark
            for y, row in enumerate(plan.floor)
            for x, mark in enumerate(row)
            if mark != VOID
        }
        self.floor = frozenset(ground)
        """Every square that can be stood on, claws included."""
        self.claws = tuple(
            frozenset(square for square, mark in ground.items() if mark == claw) for claw in CLAWS
        )
        """The squares of the first, second and third squad's claws."""
        self.claw_squares: frozenset[Square] = frozenset().union(*self.claws)
        self.doorways = frozenset(edge for door in plan.doors for edge in door_edges(door))
        self._closed: dict[Square, tuple[Edge, ...]] = {}
        barriers = list(plan.walls)
        for door in plan.doors:
            if door not in open_doors:
                barriers += door_edges(door)
                for square in door_squares(door):
                    self._closed[square] = (*self._closed.get(square, ()), door)
        self.exits = self._exits(barriers)
        """At ``y * width + x``, the bits of the directions in which a step is clear."""

    def joined(self, one: Square, other: Square) -> bool:
        """Whether they are neighbours, diagonals included, with no wall or closed door between."""
        bit = BIT.get((other[0] - one[0], other[1] - one[1]), 0)
        return one in self.floor and bool(self.exits[one[1] * self.width + one[0]] & bit)

    def neighbours(self, square: Square) -> list[Square]:
        """The squares joined to this one, the diagonal ones last."""
        if square not in self.floor:
            return []
        x, y = square
        exits = self.exits[y * self.width + x]
        return [(x + dx, y + dy) for (dx, dy), bit in BIT.items() if exits & bit]

    def closed_doors_at(self, squares: Iterable[Square]) -> tuple[Edge, ...]:
        """The doors that a figure on these squares can open."""
        doors = (door for square in squares for door in self._closed.get(square, ()))
        return tuple(dict.fromkeys(doors))

    def opening(self, doors: Iterable[Edge]) -> "Layout":
        return layout_of(self.plan, self.open_doors.union(doors))

    def _exits(self, barriers: Iterable[Edge]) -> bytes:
        floor, width = self.floor, self.width
        barred = {sides_of(edge) for edge in barriers}
        exits = bytearray(width * self.plan.height)
        for dx, dy in ((1, 0), (0, 1)):
            there, back = BIT[dx, dy], BIT[-dx, -dy]
            for x, y in floor:
                other = (x + dx, y + dy)
                if other in floor and ((x, y), other) not in barred:
                    exits[y * width + x] |= there
                    exits[other[1] * width + other[0]] |= back
        # A diagonal passes a wall's end: it is clear if either way round its corner is.
        for dx, dy in DIAGONAL:
            across, along, bit = BIT[dx, 0], BIT[0, dy], BIT[dx, dy]
            for cell, ways in enumerate(exits):
                if (ways & across and exits[cell + dx] & along) or (
                    ways & along and exits[cell + dy * width] & across
                ):
                    exits[cell] |= bit
        return bytes(exits)


def layout_of(plan: Plan, open_doors: Iterable[Edge] = ()) -> Layout:
    return _layout(plan, frozenset(open_doors))


_layout = lru_cache(maxsize=128)(Layout)
