import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.crusade.arcs import Arc
from rules.crusade.board.layout import footprint, layout_of
from rules.crusade.board.plan import Edge, Facing
from rules.crusade.board.sight import (
    arc_from,
    best_arc,
    clear_line,
    facings_towards,
    field_of_view,
    sees,
)
from tests.rules.crusade.board import plain
from tests.rules.crusade.board.maps import hall, scenes, wall

OPEN = layout_of(hall(7, 7))


def test_the_rulebooks_example():
    walls = wall((0, 3), (3, 3)) + wall((5, 3), (8, 3)) + wall((2, 6), (2, 5), (6, 5), (6, 6))
    layout = layout_of(hall(8, 6, walls))
    figures = {(2, 0), (1, 1), (2, 3), (4, 0), (4, 1), (6, 4)}
    by_walls = {(7, 1), (0, 2), (6, 2), (7, 2), *((x, 5) for x in range(1, 6))}
    by_figures = {(0, 0), (1, 0), (4, 0), (0, 1), (0, 3), (1, 3), (0, 4), (7, 4), (6, 5), (7, 5)}

    assert layout.floor - field_of_view(layout, [(4, 3)]) == by_walls
    assert layout.floor - field_of_view(layout, [(4, 3)], figures) == by_walls | by_figures


def test_a_closed_door_blocks_sight_until_it_opens():
    door = Edge(2, 0, True)
    layout = layout_of(hall(4, 2, doors=[door]))
    assert not clear_line(layout, (0, 0), (3, 1))
    assert clear_line(layout.opening([door]), (0, 0), (3, 1))


def test_a_line_grazes_one_obstacle_but_does_not_squeeze_between_two():
    walled = layout_of(hall(3, 3, wall((1, 0), (1, 1))))
    assert clear_line(OPEN, (0, 0), (2, 2), {(1, 0)})
    assert not clear_line(OPEN, (0, 0), (2, 2), {(1, 0), (0, 1)})
    assert clear_line(walled, (0, 0), (2, 2), {(1, 0)})
    assert not clear_line(walled, (0, 0), (2, 2), {(0, 1)})


def test_nothing_is_seen_off_the_floor_or_from_there():
    assert not clear_line(OPEN, (0, 0), (-1, 0))
    assert not field_of_view(OPEN, [(9, 9)])


def test_the_cone_includes_both_diagonals():
    assert field_of_view(OPEN, [(3, 1)], facing=Facing.NORTH) == {(3, 1), (2, 0), (3, 0), (4, 0)}
    assert facings_towards((3, 3), (5, 1)) == (Facing.NORTH, Facing.EAST)


@pytest.mark.parametrize(
    ("attacker", "arc"),
    [((5, 1), Arc.FRONT), ((4, 1), Arc.SIDE), ((1, 5), Arc.SIDE), ((1, 4), Arc.REAR)],
)
def test_a_diagonal_goes_to_the_arc_that_suits_the_target(attacker, arc):
    assert arc_from(attacker, (3, 3), Facing.EAST) is arc


def test_a_group_attacks_the_arc_that_is_best_for_the_target():
    assert best_arc([(1, 4), (1, 5)], [(3, 3)], Facing.EAST) is Arc.SIDE


def test_the_dreadnought_sees_and_is_seen_by_any_of_its_squares():
    dreadnought, marine = footprint((0, 0), big=True), [(5, 1)]
    layout = layout_of(hall(6, 2, wall((2, 0), (2, 1))))
    assert not sees(layout, [(1, 0)], marine)
    assert sees(layout, dreadnought, marine, [*dreadnought, *marine])
    assert sees(layout, marine, dreadnought, [*dreadnought, *marine], Facing.WEST)
    assert not sees(layout, marine, dreadnought, facing=Facing.EAST)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(scenes(largest=7))
def test_the_field_of_view_is_the_one_that_fractions_give(scene):
    layout, viewer, occupied = scene
    assert field_of_view(layout, [viewer], occupied) == plain.visible(layout, viewer, occupied)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(scenes(largest=12), st.sampled_from(Facing))
def test_sight_is_symmetric_apart_from_facing(scene, facing):
    layout, viewer, occupied = scene
    seen_from = {each for each in layout.floor if sees(layout, [each], [viewer], occupied)}
    in_front = {each for each in seen_from if arc_from(each, viewer, facing) is Arc.FRONT}
    assert field_of_view(layout, [viewer], occupied) == seen_from
    assert field_of_view(layout, [viewer], occupied, facing) == in_front
