"""Plans for tests: written out, or random."""

from itertools import pairwise
from random import Random

from hypothesis import strategies as st

from rules.crusade.board.layout import door_edges, door_squares, layout_of, sides_of
from rules.crusade.board.plan import Area, Edge, Plan


def wall(*corners):
    """The edges along the grid lines from corner to corner."""
    edges = []
    for (x1, y1), (x2, y2) in pairwise(corners):
        edges += [Edge(x1, y, True) for y in range(min(y1, y2), max(y1, y2))]
        edges += [Edge(x, y1, False) for x in range(min(x1, x2), max(x1, x2))]
    return tuple(edges)


def hall(width, height, walls=(), doors=()):
    """One room, on one board."""
    return Plan(
        floor=("." * width,) * height,
        walls=tuple(walls),
        doors=tuple(doors),
        boards=(Area(0, 0, width, height),),
    )


def random_plan(random: Random, width=8, height=8):
    """One board with holes, walls and doors anywhere. It has no claw, and may be in pieces."""
    holes, walled = random.choice((0, 0.1, 0.2)), random.choice((0.05, 0.15, 0.3))
    floor = [
        [" " if random.random() < holes else random.choice(".=") for _ in range(width)]
        for _ in range(height)
    ]
    floor[0][0] = floor[-1][-1] = "."
    squares = {(x, y) for y in range(height) for x in range(width) if floor[y][x] != " "}
    edges = [Edge(x, y, upright) for x, y in sorted(squares) for upright in (True, False)]
    doors, doorways = [], set()
    for door in random.sample(edges, min(len(edges), 6)):
        if squares.issuperset(door_squares(door)) and doorways.isdisjoint(door_edges(door)):
            doors.append(door)
            doorways.update(door_edges(door))
    walls = [
        edge
        for edge in edges
        if edge not in doorways and squares.issuperset(sides_of(edge)) and random.random() < walled
    ]
    return Plan(
        floor=tuple("".join(row) for row in floor),
        walls=tuple(walls),
        doors=tuple(doors),
        boards=(Area(0, 0, width, height),),
    )


def plans(smallest=3, largest=8):
    sides = st.integers(smallest, largest)
    return st.builds(random_plan, st.integers(0, 2**32).map(Random), sides, sides)


@st.composite
def scenes(draw, smallest=3, largest=8):
    """A layout with some doors open, a square of its floor, and other squares that are occupied."""
    plan = draw(plans(smallest, largest))
    layout = layout_of(plan, [door for door in plan.doors if draw(st.booleans())])
    random = Random(draw(st.integers(0, 2**32)))
    floor = sorted(layout.floor)
    square, *others = random.sample(floor, 1 + random.randint(0, len(floor) // 4))
    return layout, square, frozenset(others)
