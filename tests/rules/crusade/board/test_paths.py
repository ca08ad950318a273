from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.crusade.board.layout import DIRECTIONS, board_of, footprint, layout_of
from rules.crusade.board.paths import (
    Mover,
    can_stand,
    doors_to_open,
    free_neighbours,
    nearest_places,
    path_fault,
    reachable,
)
from rules.crusade.board.plan import Area, Edge, Plan
from tests.rules.crusade.board import plain
from tests.rules.crusade.board.maps import hall, scenes, wall

DOOR = Edge(3, 0, True)
CORRIDOR = layout_of(hall(7, 2, doors=[DOOR]))
OPEN = layout_of(hall(7, 7))


def test_a_diagonal_step_passes_a_walls_end_but_does_not_cross_a_wall():
    assert layout_of(hall(2, 2, wall((1, 0), (1, 1)))).joined((0, 0), (1, 1))
    assert not layout_of(hall(2, 2, wall((1, 0), (1, 2)))).joined((0, 0), (1, 1))
    assert not layout_of(hall(2, 2, wall((1, 0), (1, 1), (0, 1)))).joined((0, 0), (1, 1))
    assert not layout_of(Plan(floor=(". ", " ."))).joined((0, 0), (1, 1))


def test_a_door_opens_for_free_in_the_middle_of_a_move():
    assert reachable(CORRIDOR, Mover((1, 0), 3))[4, 0] == ((2, 0), (3, 0), (4, 0))
    assert doors_to_open(CORRIDOR, (1, 0), (2, 0)) == ()
    assert doors_to_open(CORRIDOR, (2, 0), (3, 1)) == (DOOR,)


def test_a_door_opens_only_from_a_square_in_front_of_it():
    layout = layout_of(hall(4, 3, wall((3, 2), (3, 3)), [DOOR]))
    assert doors_to_open(layout, (2, 2), (3, 1)) is None
    assert doors_to_open(layout.opening([DOOR]), (2, 2), (3, 1)) == ()


def test_friends_are_crossed_and_enemies_are_not():
    lane = layout_of(hall(4, 1))
    assert set(reachable(lane, Mover((0, 0), 6, crossable={(1, 0)}))) == {(2, 0), (3, 0)}
    assert not reachable(lane, Mover((0, 0), 6, blocked={(1, 0)}))


def test_a_path_keeps_straight_unless_it_can_stay_out_of_view_at_no_cost():
    assert reachable(OPEN, Mover((0, 0), 2))[2, 0] == ((1, 0), (2, 0))
    assert reachable(OPEN, Mover((0, 0), 2), shunned={(1, 0)})[2, 0] == ((1, 1), (2, 0))


def test_the_dreadnought_passes_through_a_doorway_but_does_not_stop_there():
    assert set(reachable(CORRIDOR, Mover((0, 0), 4, big=True))) == {(1, 0), (3, 0), (4, 0)}


def test_the_dreadnought_takes_two_steps_for_a_diagonal():
    assert len(reachable(OPEN, Mover((0, 0), 4, big=True))[1, 1]) == 2


def test_the_dreadnought_does_not_pass_either_side_of_a_wall():
    layout = layout_of(hall(6, 2, wall((2, 1), (3, 1))))
    assert not reachable(layout, Mover((0, 0), 4, big=True))


@pytest.mark.parametrize(
    ("mover", "path", "cause"),
    [
        (Mover((0, 0), 1), [(1, 0), (2, 0)], "can move 1 square."),
        (Mover((0, 0), 6), [(2, 0)], "neighbouring"),
        (Mover((0, 0), 6), [(-1, 0)], "wall"),
        (Mover((0, 0), 6, blocked={(1, 0)}), [(1, 0), (2, 0)], "Another figure"),
        (Mover((0, 0), 6, crossable={(1, 0)}), [(1, 0)], "free square"),
        (Mover((0, 0), 4, big=True), [(1, 1)], "diagonally"),
        (Mover((0, 0), 4, big=True), [(1, 0), (2, 0)], "doorway"),
    ],
)
def test_an_illegal_path_is_refused_with_its_cause(mover, path, cause):
    assert cause in path_fault(CORRIDOR, mover, path)


def test_a_claw_is_closed_to_aliens_and_belongs_to_no_board():
    plan = Plan(floor=("1.",), boards=(Area(0, 0, 2, 1),))
    layout = layout_of(plan)
    assert "claw" in path_fault(layout, Mover((1, 0), 6, layout.claw_squares), [(0, 0)])
    assert [board_of(plan, (x, 0)) for x in range(3)] == [None, 0, None]


def test_a_dodge_needs_a_free_square_on_this_side_of_the_door():
    assert free_neighbours(CORRIDOR, (2, 0), {(1, 0), (2, 1)}) == [(1, 1)]


def test_the_dreadnought_appears_on_its_blip_or_else_as_near_as_it_fits():
    assert nearest_places(CORRIDOR, (2, 0), (), big=True) == [(1, 0)]
    assert nearest_places(CORRIDOR, (2, 0), {(2, 1)}, big=True) == [(0, 0)]
    assert nearest_places(CORRIDOR, (2, 0), {(1, 1)}, big=True) == [(3, 0)]
    assert nearest_places(layout_of(hall(5, 1)), (2, 0), (), big=True) == []


@settings(max_examples=60, deadline=None, derandomize=True)
@given(scenes(), st.booleans())
def test_no_move_crosses_a_wall(scene, big):
    layout, start, occupied = scene
    if big:
        start, occupied = next(iter(nearest_places(layout, start, (), big=True)), start), ()
    mover = Mover(start, 6, occupied, big=big)
    walls = plain.barriers(layout.opening(layout.plan.doors))
    paths = reachable(layout, mover)
    for place, path in paths.items():
        assert path[-1] == place
        assert can_stand(layout, place, occupied, big=big)
        assert path_fault(layout, mover, path) is None
    for here, there in {step for path in paths.values() for step in pairwise((start, *path))}:
        for stride in zip(footprint(here, big=big), footprint(there, big=big), strict=True):
            assert plain.clear(walls, *stride)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(scenes(largest=6))
def test_paths_are_as_short_as_trying_every_path_finds(scene):
    layout, start, occupied = scene
    mover = Mover(start, 3, occupied)
    shortest, walks = {start: 0}, [(start,)]
    for length in (1, 2, 3):
        longer = [(*w, (w[-1][0] + dx, w[-1][1] + dy)) for w in walks for dx, dy in DIRECTIONS]
        walks = [walk for walk in longer if path_fault(layout, mover, walk[1:]) is None]
        shortest = {walk[-1]: length for walk in walks} | shortest
    found = {place: len(path) for place, path in reachable(layout, mover).items()}
    assert found | {start: 0} == shortest
