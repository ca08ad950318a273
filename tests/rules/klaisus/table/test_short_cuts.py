"""Each fast way of measuring or searching gives what the plain way gives."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.klaisus.layout import Point, Rectangle
from rules.klaisus.table import formations, manoeuvres
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import (
    any_within,
    around,
    closest,
    closest_gap,
    gap,
    squared,
    within,
)
from rules.klaisus.table.ground import ANYWHERE, Ground, Limits, Room
from rules.klaisus.table.routes import Mover

TABLE = Rectangle(0, 0, 1500, 1000)
STRIPS = Limits(wholly_in_any=(Rectangle(0, 0, 1500, 300), Rectangle(1100, 0, 400, 1000)))
points = st.builds(Point, st.integers(0, 1500), st.integers(0, 1000))
bases = st.builds(Base, points, st.sampled_from([49, 50, 63, 98]))
crowds = st.lists(bases, min_size=1, max_size=6)
quick = settings(max_examples=40, deadline=None, derandomize=True)


@quick
@given(crowds, crowds, st.integers(0, 400))
def test_groups_are_measured_as_their_pairs_are(unit, others, limit):
    near = [other for other in others if any(within(base, other, limit) for base in unit)]
    assert any_within(unit, others, limit) == bool(near)
    assert set(near) <= set(around(unit, others, limit))
    assert closest_gap(unit, others) == min(gap(a, b) for a in unit for b in others)
    assert gap(unit[0], closest(unit[0], others)) == min(gap(unit[0], b) for b in others)


@quick
@given(crowds, crowds, points, st.sampled_from([ANYWHERE, STRIPS]))
def test_a_model_is_set_up_on_the_nearest_free_point_of_the_grid(friends, foes, near, limits):
    ground = Ground(TABLE, tuple(friends), tuple(foes))
    room = Room(ground, limits)
    grid = [Point(x, y) for y in range(50, 951, 50) for x in range(50, 1451, 50)]
    wished = Point(max(50, min(near.x, 1450)), max(50, min(near.y, 950)))
    spots = [wished, *sorted(grid, key=lambda spot: squared(spot, near))]
    first = next((spot for spot in spots if room.fits(Base(spot, 50))), None)
    assert formations.deploy({"one": 50}, near, ground, limits) == (first and {"one": first})


def test_a_remembered_search_depends_on_all_that_it_is_given_and_is_not_shared():
    unit, goal = {"one": Mover(Base(Point(100, 100), 50), 600)}, Point(500, 100)
    manoeuvres.move(unit, goal, Ground(TABLE)).clear()
    assert manoeuvres.move(unit, goal, Ground(TABLE)) == {"one": goal}
    assert manoeuvres.move(unit, goal, Ground(TABLE, (Base(goal, 50),))) != {"one": goal}
