"""A plan with some of its doors open: which squares are joined, and which are barred."""

from collections.abc import Iterable
from copy import copy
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
    """The squares under a figure. A ``big`` one is placed by its north-west."""
    x, y = square
    return (square, (x + 1, y), (x, y + 1), (x + 1, y + 1)) if big else (square,)


def board_of(plan: Plan, square: Square) -> int | None:
    """The index in ``plan.boards`` of the board that a square belongs to."""
    if plan.ground(square) in VOID + CLAWS:
        return None
    return next((number for number, area in enumerate(plan.boards) if square in area), None)


class Layout:
    """A plan with some doors open. Immutable: get one from ``layout_of``, which caches them."""

    def __init__(self, plan: Plan) -> None:
        """With every door open. The plan's other layouts are copies, which share its sets."""
        self.plan = plan
        self.open_doors = frozenset(plan.doors)
        self.all_open = self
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
        self.closed: dict[Square, tuple[Edge, ...]] = {}
        """The closed doors in front of each square that has any."""
        self.exits = self._barring(plan.walls, self._unwalled(), self.floor)
        """At ``y * width + x``, the bits of the directions in which a step is clear."""

    def joined(self, one: Square, other: Square) -> bool:
        """Whether they are neighbours, diagonals included, with no wall or closed door between."""
        bit = BIT.get((other[0] - one[0], other[1] - one[1]), 0)
        return one in self.floor and bool(self.exits[one[1] * self.width + one[0]] & bit)

    def neighbours(self, square: Square) -> tuple[Square, ...]:
        """The squares joined to this one, the diagonal ones last."""
        if square not in self.floor:
            return ()
        return _beyond(square, self.exits[square[1] * self.width + square[0]])

    def closed_doors_at(self, squares: Iterable[Square]) -> tuple[Edge, ...]:
        """The doors that a figure on these squares can open."""
        doors = (door for square in squares for door in self.closed.get(square, ()))
        return tuple(dict.fromkeys(doors))

    def opening(self, doors: Iterable[Edge]) -> "Layout":
        opened = self.open_doors.union(doors)
        return self if len(opened) == len(self.open_doors) else _with_doors(self.all_open, opened)

    def _shutting_all_but(self, open_doors: frozenset[Edge]) -> "Layout":
        shut = [door for door in self.plan.doors if door not in open_doors]
        layout = copy(self)
        layout.open_doors, layout.closed = open_doors, {}
        for door in shut:
            for square in door_squares(door):
                layout.closed[square] = (*layout.closed.get(square, ()), door)
        near = {each for square in layout.closed for each in (square, *self.neighbours(square))}
        edges = [edge for door in shut for edge in door_edges(door)]
        layout.exits = self._barring(edges, bytearray(self.exits), near & self.floor)
        return layout

    def _unwalled(self) -> bytearray:
        exits = bytearray(self.width * self.plan.height)
        for dx, dy in STRAIGHT:
            for x, y in self.floor:
                exits[y * self.width + x] |= BIT[dx, dy] * ((x + dx, y + dy) in self.floor)
        return exits

    def _barring(self, edges: Iterable[Edge], exits: bytearray, near: Iterable[Square]) -> bytes:
        """The exits with these edges barred, and the diagonals of the ``near`` squares redrawn."""
        width = self.width
        for edge in edges:
            dx, dy = (1, 0) if edge.upright else (0, 1)
            for (x, y), bit in zip(sides_of(edge), (BIT[dx, dy], BIT[-dx, -dy]), strict=True):
                if (x, y) in self.floor:
                    exits[y * width + x] &= ~bit
        cells = [y * width + x for x, y in near]
        # A diagonal passes a wall's end: it is clear if either way round its corner is.
        for dx, dy in DIAGONAL:
            across, along, bit = BIT[dx, 0], BIT[0, dy], BIT[dx, dy]
            for cell in cells:
                ways = exits[cell]
                clear = (ways & across and exits[cell + dx] & along) or (
                    ways & along and exits[cell + dy * width] & across
                )
                exits[cell] = ways | bit if clear else ways & ~bit
        return bytes(exits)


def layout_of(plan: Plan, open_doors: Iterable[Edge] = ()) -> Layout:
    return _with_doors(_all_open(plan), frozenset(open_doors))


_all_open = lru_cache(maxsize=32)(Layout)
_with_doors = lru_cache(maxsize=256)(Layout._shutting_all_but)


@lru_cache(maxsize=4096)
def _beyond(square: Square, exits: int) -> tuple[Square, ...]:
    x, y = square
    return tuple((x + dx, y + dy) for (dx, dy), bit in BIT.items() if exits & bit)
