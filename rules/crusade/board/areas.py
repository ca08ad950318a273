"""Who stands next to whom, and the squares that blasts and beams cover."""

from collections.abc import Collection, Iterable

from rules.crusade.board.layout import Layout
from rules.crusade.board.plan import Square


def adjacent(
    layout: Layout, one: Iterable[Square], other: Collection[Square], *, diagonally: bool = False
) -> bool:
    """Whether two figures, each given by its squares, touch with no wall or closed door between."""
    return any(
        layout.joined(mine, theirs) and (diagonally or mine[0] == theirs[0] or mine[1] == theirs[1])
        for mine in one
        for theirs in other
    )


def chain_from(layout: Layout, start: Square, squares: Iterable[Square]) -> set[Square]:
    """``start`` and those of the squares linked to it, each beside the last. Diagonals count."""
    chain, loose, ends = {start}, set(squares), [start]
    while ends:
        linked = loose.intersection(layout.neighbours(ends.pop())) - chain
        chain |= linked
        ends += linked
    return chain


def chained(layout: Layout, squares: Collection[Square]) -> bool:
    """Whether figures on these squares form the one chain that grouped fire needs."""
    return not squares or chain_from(layout, min(squares), squares) == set(squares)


def blast(layout: Layout, centre: Square) -> tuple[Square, ...]:
    """The squares round a missile's own that no wall or closed door shields."""
    return layout.neighbours(centre)


def direction_to(origin: Square, square: Square) -> Square | None:
    """The step that leads to a square on the same row, column or exact diagonal."""
    dx, dy = square[0] - origin[0], square[1] - origin[1]
    length = max(abs(dx), abs(dy))
    if not length or (dx and dy and abs(dx) != abs(dy)):
        return None
    return dx // length, dy // length


def beam(layout: Layout, origin: Square, towards: Square) -> tuple[Square, ...]:
    """The squares of a plasma beam in order, as far as a wall or closed door.

    Empty if ``towards`` is not in line with the origin.
    """
    direction = direction_to(origin, towards)
    if direction is None:
        return ()
    squares, here = [], origin
    while layout.joined(here, there := (here[0] + direction[0], here[1] + direction[1])):
        squares.append(there)
        here = there
    return tuple(squares)
