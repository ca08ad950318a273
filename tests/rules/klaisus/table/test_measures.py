from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import pairwise
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.klaisus.layout import Circle, Edge, Layout, Point, Rectangle, Ruin
from rules.klaisus.table import distances, paths, sight, zones
from rules.klaisus.table.bases import Base, radius_of
from rules.klaisus.table.distances import gap
from tests.rules.klaisus.table.plain import coherent, passes_through, passes_within

# A small range, so that ties and exact limits come up often.
points = st.builds(Point, st.integers(0, 30), st.integers(0, 30))
bases = st.builds(Base, points, st.integers(1, 6))
sides = st.integers(1, 12)
rectangles = st.builds(Rectangle, st.integers(0, 20), st.integers(0, 20), sides, sides)
limit = pytest.mark.parametrize(
    ("over", "holds"), [(-1, True), (0, True), (1, False)], ids=["inside", "on", "outside"]
)
RUIN = Rectangle(1000, 1000, 400, 400)


def at(x, y=0):
    return Base(Point(x, y), 50)


def decimal_length(path, less=0):
    with localcontext(prec=80):
        legs = (Decimal((a.x - b.x) ** 2 + (a.y - b.y) ** 2).sqrt() for a, b in pairwise(path))
        return max(Decimal(0), round(sum(legs, Decimal(0)) - less, 50))


def decimal_gap(one, other):
    return decimal_length([one.centre, other.centre], one.radius + other.radius)


def test_base_sizes():
    assert [radius_of(size) for size in (25, 32, 40, 127)] == [49, 63, 79, 250]


@limit
def test_limits_of_distance(over, holds):
    assert distances.within(at(0), at(600, 800 + over), 900) is holds
    assert distances.within(at(0), Point(210, 280 + over), 300) is holds
    assert distances.within(at(1490, 1520 + over), RUIN, 100) is holds
    assert distances.in_contact(at(0), Point(55 + over, 0)) is holds
    assert distances.at_least(at(0), at(420, 560 - over), 600) is holds
    assert distances.overlap(at(0), at(60, 80 - over)) is not holds
    assert coherent([at(0), at(180, 240 + over)]) is holds
    assert distances.charge_needed([at(0)], [at(540, 720 + over)]) == (7 if holds else 8)


@limit
def test_limits_of_areas(over, holds):
    assert zones.wholly_within(at(510, 680 + over), Circle(Point(0, 0), 900)) is holds
    assert zones.wholly_within(at(1350 + over, 1200), RUIN) is holds
    assert zones.on_table(at(50 - over, 100), Layout()) is holds
    assert zones.unit_in_ruin([at(1200, 1200), at(1450 + over, 1200)], [Ruin(RUIN)]) is holds
    for edge, base in {
        Edge.NORTH: at(3000, 850 + over),
        Edge.EAST: at(5150 - over, 2000),
        Edge.SOUTH: at(3000, 3550 - over),
        Edge.WEST: at(850 + over, 2000),
    }.items():
        assert zones.wholly_within(base, zones.edge_strip(Layout(), edge, 900)) is holds


@limit
def test_limits_of_a_move(over, holds):
    path = [Point(0, 0), Point(300, 400), Point(700 + over, 400)]
    assert (paths.path_length(path) <= 900) is holds
    assert passes_within(path, 50, [at(500, 600 + over)]) is holds
    assert passes_through(path, 50, [at(500, 500 - over)]) is not holds


@limit
def test_ryza_cover_needs_the_unit_within_an_inch_of_the_ruin(over, holds):
    assert zones.ryza_cover(at(0, 1200), [at(1550 + over, 1200)], [Ruin(RUIN)]) is holds


@pytest.mark.parametrize(("x", "cover"), [(1051, True), (1050, False), (1049, False)])
def test_ryza_cover_needs_the_firer_strictly_closer_to_the_ruin(x, cover):
    assert zones.ryza_cover(at(0, 1200), [at(x, 1200)], [Ruin(RUIN)]) is cover


def test_two_pairs_far_apart_are_not_one_unit():
    assert not coherent([at(0), at(100), at(900), at(1000)])


def test_only_a_blocking_ruin_hides_and_only_what_is_wholly_behind_it():
    wall = [Ruin(RUIN, blocks_sight=True)]
    assert sight.sees(at(0, 1200), at(2000, 1200), [Ruin(RUIN)])
    assert not sight.sees(at(0, 1200), at(2000, 1200), wall)
    assert sight.sees(at(0, 1200), at(1300, 1200), wall)
    assert sight.sees(at(0, 1050), at(2000, 1050), wall)
    assert not sight.sees(at(0, 1051), at(2000, 1051), wall)


@given(bases, bases, rectangles)
def test_sight_is_mutual(one, other, area):
    wall = [Ruin(area, blocks_sight=True)]
    assert sight.sees(one, other, wall) == sight.sees(other, one, wall)


@given(bases, bases, bases, st.integers(0, 30))
def test_gaps_agree_with_decimals(base, one, other, reach):
    first, second = decimal_gap(base, one), decimal_gap(base, other)
    assert gap(base, one).length == ceil(first)
    assert distances.within(base, one, reach) == (first <= reach)
    assert (gap(base, one) < gap(base, other)) == (first < second)
    assert (gap(base, one) == gap(base, other)) == (first == second)


@given(st.lists(points, min_size=1, max_size=5))
def test_path_lengths_agree_with_decimals(path):
    assert paths.path_length(path) == ceil(decimal_length(path))


@given(points, points, bases)
def test_passing_a_model_agrees_with_fractions(start, end, model):
    across, down = end.x - start.x, end.y - start.y
    x, y = model.centre.x - start.x, model.centre.y - start.y
    share = max(0, min(1, Fraction(x * across + y * down, across**2 + down**2 or 1)))
    nearest = (x - share * across) ** 2 + (y - share * down) ** 2
    assert passes_through([start, end], 2, [model]) == (nearest < (model.radius + 2) ** 2)
    assert passes_within([start, end], 2, [model], 3) == (nearest <= (model.radius + 5) ** 2)


@given(points, points, rectangles)
def test_crossing_a_ruin_agrees_with_fractions(start, end, area):
    enters, leaves = Fraction(0), Fraction(1)
    for a, b, low, size in (
        (start.x, end.x, area.x, area.width),
        (start.y, end.y, area.y, area.height),
    ):
        if a != b:
            first, last = sorted((Fraction(low - a, b - a), Fraction(low + size - a, b - a)))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low < a < low + size:
            leaves = Fraction(-1)
    assert sight.crosses(start, end, area) == (enters < leaves)
