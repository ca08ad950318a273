"""Where a figure can stand, where it can go, and by which path.

A figure's place is one square: for a ``big`` one, its north-west square.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.crusade.board.layout import (
    DIRECTIONS,
    STRAIGHT,
    Layout,
    edge_between,
    footprint,
)
from rules.crusade.board.plan import Edge, Square
from rules.engine.words import gettext as _
from rules.engine.words import ngettext

Path: TypeAlias = tuple[Square, ...]
"""The place after each step. The starting place is not in it."""

_SHUNNED, _DOOR, _DIAGONAL = 1 << 32, 1 << 16, 1
"""What each adds to the cost of a path. No number of one outweighs the one before it."""


class Mover(NamedTuple):
    """What limits a figure's move. Its own squares must not be ``blocked`` or ``crossable``."""

    start: Square
    allowance: int
    blocked: Collection[Square] = frozenset()
    """What it may not enter: enemies, and the claws that are closed to it."""
    crossable: Collection[Square] = frozenset()
    """What it may cross but not stop on: friends."""
    big: bool = False


def can_stand(
    layout: Layout, place: Square, taken: Collection[Square] = (), *, big: bool = False
) -> bool:
    """Whether a move may end there. A large figure straddles neither a wall nor a doorway."""
    if any(each in taken or each not in layout.floor for each in footprint(place, big=big)):
        return False
    return not big or all(
        layout.joined(*pair) and edge_between(*pair) not in layout.doorways
        for pair in _seams(place)
    )


def can_step(layout: Layout, here: Square, there: Square, *, big: bool = False) -> bool:
    """Whether one step is clear of walls and closed doors."""
    if not big:
        return layout.joined(here, there)
    if (there[0] - here[0], there[1] - here[1]) not in STRAIGHT:
        return False
    strides = zip(footprint(here, big=True), footprint(there, big=True), strict=True)
    return all(layout.joined(*pair) for pair in (*strides, *_seams(there)))


def doors_to_open(
    layout: Layout, here: Square, there: Square, *, big: bool = False
) -> tuple[Edge, ...] | None:
    """The doors that a figure must open from ``here`` to take a step, or None if it cannot."""
    if can_step(layout, here, there, big=big):
        return ()
    doors = layout.closed_doors_at(footprint(here, big=big))
    if not doors or not can_step(layout.all_open, here, there, big=big):
        return None
    for chosen in (*((door,) for door in doors), doors):
        if can_step(layout.opening(chosen), here, there, big=big):
            return chosen
    return None


def reachable(layout: Layout, mover: Mover, shunned: Collection[Square] = ()) -> dict[Square, Path]:
    """Every other place where the move can end, nearest first, with a shortest path to it.

    Among equally short paths it takes the one with the fewest ``shunned`` places (those that a
    watcher sees, say), then the fewest doors to open, then the fewest diagonals.
    """
    paths: dict[Square, Path] = {mover.start: ()}
    front = {mover.start: 0}
    closed = {mover.start, *_places_covering(mover.blocked, big=mover.big)}
    for _step in range(min(mover.allowance, len(layout.floor))):
        ahead: dict[Square, int] = {}
        for here, so_far in front.items():
            for there, price in _steps(layout, here, mover.big):
                if there not in closed:
                    cost = so_far + price + _SHUNNED * (there in shunned)
                    if there not in ahead or cost < ahead[there]:
                        ahead[there] = cost
                        paths[there] = (*paths[here], there)
        closed.update(ahead)
        front = ahead
    del paths[mover.start]
    for place in _places_covering(mover.crossable, big=mover.big):
        paths.pop(place, None)
    if mover.big:
        return {place: path for place, path in paths.items() if can_stand(layout, place, big=True)}
    return paths


def path_fault(layout: Layout, mover: Mover, path: Sequence[Square]) -> str | None:
    """Why a path is not a legal move, if it is not. Doors on the way are opened as needed."""
    if len(path) > mover.allowance:
        return ngettext(
            "That is too far: this figure can move %(count)d square.",
            "That is too far: this figure can move %(count)d squares.",
            mover.allowance,
        ) % {"count": mover.allowance}
    here = mover.start
    for there in path:
        direction = (there[0] - here[0], there[1] - here[1])
        if direction not in DIRECTIONS:
            return _("Each step must lead to a neighbouring square.")
        if mover.big and direction not in STRAIGHT:
            return _("A large figure cannot move diagonally.")
        doors = doors_to_open(layout, here, there, big=mover.big)
        if doors is None:
            return _("A wall or a closed door is in the way.")
        if barred := [each for each in footprint(there, big=mover.big) if each in mover.blocked]:
            if layout.claw_squares.isdisjoint(barred):
                return _("Another figure is in the way.")
            return _("This figure cannot enter that docking claw.")
        layout, here = layout.opening(doors), there
    if any(each in mover.crossable for each in footprint(here, big=mover.big)):
        return _("A move must end on a free square.")
    if not can_stand(layout, here, big=mover.big):
        return _("A large figure cannot stop in a doorway.")
    return None


def free_neighbours(layout: Layout, square: Square, taken: Collection[Square]) -> list[Square]:
    """Where a figure can dodge to, or be placed beside this one."""
    return [each for each in layout.neighbours(square) if each not in taken]


def nearest_places(
    layout: Layout, square: Square, taken: Collection[Square], *, big: bool = False
) -> list[Square]:
    """The legal places that cover a square, or else those the fewest steps from it.

    It looks beyond a closed door only when this side has no room. Empty if there is none at all.
    """
    for ground in (layout, layout.all_open):
        for ring in rings(ground, [square]):
            places = _places_covering(ring, big=big)
            if legal := [each for each in places if can_stand(layout, each, taken, big=big)]:
                return sorted(legal)
    return []


def rings(
    layout: Layout, starts: Collection[Square], blocked: Collection[Square] = ()
) -> Iterator[set[Square]]:
    """The starting squares, then those one step away, then two, with the doors as they are."""
    ring, seen = set(starts), {*starts, *blocked}
    while ring:
        yield ring
        ring = {each for square in ring for each in layout.neighbours(square)} - seen
        seen |= ring


def _places_covering(squares: Iterable[Square], *, big: bool) -> Iterable[Square]:
    if not big:
        return squares
    return {(x - dx, y - dy) for x, y in squares for dx, dy in footprint((0, 0), big=True)}


def _steps(layout: Layout, here: Square, big: bool) -> tuple[tuple[Square, int], ...]:
    """Each place one step away, with what the step costs."""
    if big or here in layout.closed:
        return _steps_by_doors(layout, here, big)
    return _plain_steps(here, layout.neighbours(here))


@lru_cache(maxsize=4096)
def _plain_steps(here: Square, neighbours: tuple[Square, ...]) -> tuple[tuple[Square, int], ...]:
    return tuple((there, _cost(here, there)) for there in neighbours)


@lru_cache(maxsize=2048)
def _steps_by_doors(layout: Layout, here: Square, big: bool) -> tuple[tuple[Square, int], ...]:
    return tuple(
        (there, _cost(here, there, len(doors)))
        for there in layout.all_open.neighbours(here)
        if (doors := doors_to_open(layout, here, there, big=big)) is not None
    )


def _cost(here: Square, there: Square, doors: int = 0) -> int:
    return _DOOR * doors + _DIAGONAL * (here[0] != there[0] and here[1] != there[1])


def _seams(place: Square) -> tuple[tuple[Square, Square], ...]:
    """The pairs of squares that meet under a large figure."""
    nw, ne, sw, se = footprint(place, big=True)
    return (nw, ne), (sw, se), (nw, sw), (ne, se)
