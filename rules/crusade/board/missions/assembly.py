"""Fits boards and claws together into a plan, and counts out tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rules.crusade.board.mission import Tokens
from rules.crusade.board.plan import (
    BOARD_SIDE,
    CLAWS,
    CORRIDOR,
    ROOM,
    VOID,
    Area,
    Edge,
    Facing,
    Plan,
    Square,
)
from rules.crusade.content import BUILT_IN

_HULL = "#"
_ARROWS = {"^": Facing.NORTH, ">": Facing.EAST, "v": Facing.SOUTH, "<": Facing.WEST}
_CLOCKWISE = str.maketrans("^>v<", ">v<^")
_MIDDLE = (BOARD_SIDE // 2 - 1, BOARD_SIDE // 2)


@dataclass(frozen=True)
class Board:
    """A tile with its north-west corner on ``(x, y)``, after some quarter turns clockwise."""

    tile: str
    x: int
    y: int
    turns: int = 0

    def marks(self) -> dict[Square, str]:
        rows = self.tile.split()
        for _ in range(self.turns):
            rows = ["".join(row).translate(_CLOCKWISE) for row in zip(*rows[::-1], strict=True)]
        return {
            (self.x + x, self.y + y): mark
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark != _HULL
        }

    def mouth(self, side: Facing) -> list[Square]:
        """The two corridor squares in the middle of a side."""
        dx, dy = side.step
        rim = (BOARD_SIDE - 1 if dx + dy > 0 else 0,)
        return [
            (self.x + x, self.y + y)
            for x, y in product(rim if dx else _MIDDLE, rim if dy else _MIDDLE)
        ]


def assemble(boards: Sequence[Board], claws: Sequence[tuple[Board, Facing]]) -> Plan:
    """Dock the claws in squad order. Each corridor left open to space is a pair of entries."""
    regions: dict[Square, str] = {}
    doorways: set[Edge] = set()
    for number, board in enumerate(boards):
        marks = board.marks()
        for square, mark in marks.items():
            room = mark
            if side := _ARROWS.get(mark):
                doorways.add(_edge(square, side))
                room = marks[_beyond(square, side, -1)]
            regions[square] = CORRIDOR if room == CORRIDOR else f"{ROOM}{number}{room}"
    for claw, (board, side) in zip(CLAWS, claws, strict=True):
        doorways.update(_edge(square, side) for square in board.mouth(side))
        regions.update(dict.fromkeys(_claw(board, side), claw))
    width, height = (max(axis) + 1 for axis in zip(*regions, strict=True))
    return Plan(
        floor=tuple(
            "".join(regions.get((x, y), VOID)[0] for x in range(width)) for y in range(height)
        ),
        walls=tuple(sorted(set(_partitions(regions)) - doorways)),
        doors=tuple(_doors(doorways)),
        boards=tuple(Area(board.x, board.y, BOARD_SIDE, BOARD_SIDE) for board in boards),
        entries=tuple(
            square
            for board, side in product(boards, Facing)
            for square in board.mouth(side)
            if _beyond(square, side) not in regions
        ),
    )


def tokens(**counts: tuple[int, int, int]) -> tuple[tuple[Tokens, ...], ...]:
    """Each keyword names a kind, with its number against one, two and three squads."""
    kinds = [BUILT_IN.profile(name.replace("_", "-")) for name in counts]
    return tuple(
        tuple(Tokens(kind, n) for kind, n in zip(kinds, column, strict=True) if n)
        for column in zip(*counts.values(), strict=True)
    )


def _beyond(square: Square, side: Facing, steps: int = 1) -> Square:
    return square[0] + side.step[0] * steps, square[1] + side.step[1] * steps


def _edge(square: Square, side: Facing) -> Edge:
    return Edge(*max(square, _beyond(square, side)), upright=side in (Facing.EAST, Facing.WEST))


def _claw(board: Board, side: Facing) -> Iterator[Square]:
    """Four squares along the hull, and two deep."""
    (x, y), (next_x, next_y) = board.mouth(side)
    for along, depth in product(range(-1, 3), (1, 2)):
        yield _beyond((x + (next_x - x) * along, y + (next_y - y) * along), side, depth)


def _partitions(regions: dict[Square, str]) -> Iterator[Edge]:
    for (square, region), side in product(regions.items(), (Facing.EAST, Facing.SOUTH)):
        if regions.get(_beyond(square, side), region) != region:
            yield _edge(square, side)


def _doors(doorways: set[Edge]) -> Iterator[Edge]:
    """Pair the edges up, and name each door by its first."""
    second_halves = set()
    for edge in sorted(doorways):
        if edge not in second_halves:
            along = Facing.SOUTH if edge.upright else Facing.EAST
            second_halves.add(Edge(*_beyond((edge.x, edge.y), along), edge.upright))
            yield edge
