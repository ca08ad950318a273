from hypothesis import given, settings

from rules.crusade.board.areas import adjacent, beam, blast, chained
from rules.crusade.board.layout import DIRECTIONS, footprint, layout_of
from rules.crusade.board.plan import Edge
from tests.rules.crusade.board import plain
from tests.rules.crusade.board.maps import hall, scenes, wall

DOOR = Edge(3, 0, True)
ROOMS = layout_of(hall(6, 4, wall((3, 2), (3, 4)), [DOOR]))


def test_a_fight_needs_a_shared_side_with_no_wall_or_closed_door():
    assert adjacent(ROOMS, [(1, 0)], [(2, 0)])
    assert not adjacent(ROOMS, [(2, 0)], [(3, 0)])
    assert not adjacent(ROOMS, [(2, 3)], [(3, 3)])
    assert adjacent(ROOMS.opening([DOOR]), [(2, 0)], [(3, 0)])
    assert adjacent(ROOMS, [(2, 1)], footprint((0, 0), big=True))


def test_only_assault_blades_reach_diagonally():
    assert not adjacent(ROOMS, [(0, 0)], [(1, 1)])
    assert adjacent(ROOMS, [(0, 0)], [(1, 1)], diagonally=True)


def test_diagonals_link_a_chain_and_walls_break_it():
    assert chained(ROOMS, [(0, 0), (2, 2), (1, 1)])
    assert not chained(ROOMS, [(0, 0), (2, 2)])
    assert not chained(ROOMS, [(2, 3), (3, 3)])


def test_walls_and_closed_doors_shield_from_a_blast():
    assert len(blast(ROOMS, (1, 1))) == 8
    assert set(blast(ROOMS, (2, 1))) == {(1, 0), (2, 0), (1, 1), (1, 2), (2, 2)}


def test_a_beam_runs_past_its_target_to_a_wall_or_closed_door():
    assert beam(ROOMS, (0, 0), (1, 0)) == ((1, 0), (2, 0))
    assert beam(ROOMS.opening([DOOR]), (1, 3), (3, 1)) == ((2, 2), (3, 1), (4, 0))


def test_a_beam_follows_a_row_a_column_or_an_exact_diagonal():
    assert beam(ROOMS, (0, 0), (2, 1)) == beam(ROOMS, (0, 0), (0, 0)) == ()


@settings(max_examples=30, deadline=None, derandomize=True)
@given(scenes())
def test_a_beam_covers_the_squares_in_line_that_no_wall_hides(scene):
    layout, (x, y), _occupied = scene
    walls = plain.barriers(layout)
    for dx, dy in DIRECTIONS:
        line = [(x + dx * n, y + dy * n) for n in range(1, 9)]
        reached = tuple(each for each in line if plain.clear(walls, (x, y), each))
        assert beam(layout, (x, y), line[0]) == reached
