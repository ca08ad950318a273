"""Line of sight, cones and arcs, in whole numbers.

A line from centre to centre is a string of steps: a straight one where it crosses the side of a
square, a diagonal one where it meets a corner. Walls block the line where they would block a step.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

from rules.crusade.arcs import Arc, arc_at
from rules.crusade.board.layout import BIT, Layout
from rules.crusade.board.plan import Facing, Square
from rules.engine.caching import bounded_cache


def arc_from(attacker: Square, target: Square, facing: Facing) -> Arc:
    """The arc of a target, facing that way, in which the attacker stands."""
    dx, dy = attacker[0] - target[0], attacker[1] - target[1]
    fx, fy = facing.step
    return arc_at(dx * fx + dy * fy, dx * fy - dy * fx)


def best_arc(attackers: Iterable[Square], target: Collection[Square], facing: Facing) -> Arc:
    """Of the arcs of a group's squares, or of a large figure's, the best for the target."""
    arcs = (arc_from(each, nearest_of(target, each), facing) for each in attackers)
    return min(arcs, key=list(Arc).index)


def in_cone(viewer: Square, facing: Facing | None, square: Square) -> bool:
    """A figure with no facing looks all round."""
    if facing is None:
        return True
    dx, dy = square[0] - viewer[0], square[1] - viewer[1]
    fx, fy = facing.step
    return dx * fx + dy * fy >= abs(dx * fy - dy * fx)


def nearest_of(cover: Collection[Square], square: Square) -> Square:
    """The square of a figure from which its arcs towards that square are counted."""
    return min(cover, key=lambda each: abs(each[0] - square[0]) + abs(each[1] - square[1]))


def faces(cover: Collection[Square], facing: Facing | None, square: Square) -> bool:
    """Whether a square is in the cone of a figure that covers these."""
    return facing is None or in_cone(nearest_of(cover, square), facing, square)


def facings_towards(viewer: Square, square: Square) -> tuple[Facing, ...]:
    """The facings that put a square in the cone: two, on an exact diagonal."""
    return tuple(facing for facing in Facing if in_cone(viewer, facing, square))


def clear_line(
    layout: Layout, one: Square, other: Square, occupied: Collection[Square] = ()
) -> bool:
    """Whether no wall, closed door or occupied square lies between two squares."""
    if one not in layout.floor or other not in layout.floor:
        return False
    return _past_walls(layout, one, other) and (
        not occupied or _past_figures(layout, one, other, occupied)
    )


def sees(
    layout: Layout,
    viewer: Collection[Square],
    target: Collection[Square],
    occupied: Collection[Square] = (),
    facing: Facing | None = None,
) -> bool:
    """Whether any square of one figure sees any square of another. Neither is in its own way.

    Leave ``occupied`` out for revealing blips, which figures do not hide.
    """
    for eye in viewer:
        for square in target:
            if clear_line(layout, eye, square) and faces(viewer, facing, square):
                others = frozenset(occupied).difference(viewer, target)
                if _past_figures(layout, eye, square, others):
                    return True
    return False


def field_of_view(
    layout: Layout,
    viewer: Collection[Square],
    occupied: Iterable[Square] = (),
    facing: Facing | None = None,
) -> frozenset[Square]:
    """Every square that a figure sees, its own included. An occupied square can itself be seen."""
    others = frozenset(occupied).difference(viewer)
    seen: set[Square] = set()
    for eye in viewer:
        view = view_from(layout, eye, facing)
        if others:
            seen.update([each for each in view if _past_figures(layout, eye, each, others)])
        else:
            seen |= view
    return frozenset(seen)


def squares_in(view: Collection[Square], *_arguments: object) -> int:
    """A view's size, for the cache: some dozens of squares in a hulk, 1,600 at most."""
    return len(view)


@bounded_cache(entries=1500, total=300_000, size=squares_in)
def view_from(layout: Layout, eye: Square, facing: Facing | None) -> frozenset[Square]:
    """The squares seen from one square, when no figure is in the way."""
    if facing is not None:
        return frozenset(
            each for each in view_from(layout, eye, None) if in_cone(eye, facing, each)
        )
    widest = _widest_view(layout.all_open, eye)
    return frozenset([each for each in widest if _past_walls(layout, eye, each)])


@bounded_cache(entries=5000, total=1_000_000, size=squares_in)
def _widest_view(all_open: Layout, eye: Square) -> tuple[Square, ...]:
    """It outlasts the opening of a door, and leaves few squares to try."""
    floor = all_open.floor if eye in all_open.floor else ()
    return tuple([each for each in floor if _past_walls(all_open, eye, each)])


def _past_walls(layout: Layout, one: Square, other: Square) -> bool:
    exits, width = layout.exits, layout.width
    cell = one[1] * width + one[0]
    for dx, dy, bit in _line(other[0] - one[0], other[1] - one[1]):
        if not exits[cell] & bit:
            return False
        cell += dy * width + dx
    return True


def _past_figures(layout: Layout, one: Square, other: Square, occupied: Collection[Square]) -> bool:
    """For a line that no wall blocks. A corner needs one side free of both walls and figures."""
    here = one
    for dx, dy, _bit in _line(other[0] - one[0], other[1] - one[1]):
        x, y = here
        there = (x + dx, y + dy)
        if there in occupied and there != other:
            return False
        if dx and dy:
            left, right = (x + dx, y), (x, y + dy)
            if left in occupied or right in occupied:
                free = right if left in occupied else left
                if free in occupied or not (
                    layout.joined(here, free) and layout.joined(free, there)
                ):
                    return False
        here = there
    return True


_STEPS = {(dx, dy): (dx, dy, bit) for (dx, dy), bit in BIT.items()}


@lru_cache(maxsize=8192)
def _line(dx: int, dy: int) -> tuple[tuple[int, int, int], ...]:
    """The steps of the line to a square so far away, each with the bit of its direction."""
    wide, high = abs(dx), abs(dy)
    east, south = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    steps = []
    x = y = 0
    while x < wide or y < high:
        # The next upright grid line is (2x+1)/2wide of the way along; the next level one likewise.
        lead = (2 * x + 1) * high - (2 * y + 1) * wide
        across, down = lead <= 0, lead >= 0
        steps.append(_STEPS[east * across, south * down])
        x, y = x + across, y + down
    return tuple(steps)
