from defusedxml.ElementTree import fromstring
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.crusade.board.missions import READY
from rules.crusade.board.plan import Area, Edge, Facing, Plan
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import DREADNOUGHT, MARINE, ORK
from rules.drawing import glyphs, overlays
from rules.drawing.emblems import EMBLEMS
from rules.drawing.ground import doors, ground
from rules.drawing.liveries import Livery
from rules.drawing.maps import mission_map
from rules.drawing.outline import outline, runs
from rules.drawing.pieces import blip, figure
from rules.drawing.svg import polygons
from tests.rules.crusade.homemade import WARDENS

DOOR = Edge(1, 0, True)
PLAN = Plan(
    floor=("1.=", "1.="),
    walls=(DOOR, Edge(1, 1, True)),
    doors=(DOOR,),
    boards=(Area(1, 0, 1, 2), Area(2, 0, 1, 2)),
)


def classes(markup):
    return {name for node in fromstring(f"<g>{markup}</g>").iter() for name in names(node)}


def names(node):
    return node.get("class", "").split()


def test_the_hull_is_walled_and_a_doorway_is_not():
    assert sorted(outline(PLAN).walls) == [(0, 0, 0, 2), (0, 0, 3, 0), (0, 2, 3, 2), (3, 0, 3, 2)]


def test_a_boundary_runs_between_two_boards():
    assert outline(PLAN).boundaries == [(2, 0, 2, 2)]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_runs_cover_each_square_once(squares):
    covered = [(x + step, y) for x, y, length in runs(squares) for step in range(length)]
    assert sorted(covered) == sorted(squares)


def test_a_claw_takes_its_squads_colour():
    livery = Livery.of(WARDENS)
    drawn = ground(PLAN, [livery])
    assert f'class="{livery}"' in drawn
    assert polygons(EMBLEMS[WARDENS.emblem]) in drawn


def test_an_open_door_loses_its_bar():
    assert "hulk-door" in classes(doors(PLAN))
    assert "hulk-door" not in classes(doors(PLAN, {DOOR}))


def test_a_french_map_keeps_its_decimal_points():
    mission = READY["cold-welcome"]()
    with translation.override("fr"):
        svg = fromstring(mission_map(mission))
    assert svg.get("viewBox").startswith("-0.5 -0.5 ")


def test_every_kind_has_a_glyph_of_its_own():
    assert len({glyphs.FIGURES[kind.glyph] for kind in BUILT_IN.profiles}) == len(BUILT_IN.profiles)


def test_the_dreadnought_covers_four_squares_and_shows_its_life():
    piece = fromstring(figure(DREADNOUGHT, (4, 6), Facing.WEST, life=2))
    assert piece.get("transform") == "translate(5 7) scale(0.05)"
    assert "".join(piece.itertext()) == "2"


def test_a_name_stays_text():
    name = '<b>"Rex" & co'
    piece = fromstring(figure(MARINE, (0, 0), Facing.EAST, title=name, key=name))
    assert piece.find("title").text == piece.get("data-key") == name


def test_a_blip_shows_its_kind_only_when_given_it():
    assert "hulk-glyph" not in classes(blip((0, 0)))
    assert glyphs.FIGURES[ORK.glyph] in blip((0, 0), ORK)


def test_a_route_numbers_its_steps_and_marks_the_risky_one():
    route = fromstring(f"<g>{overlays.route([(0, 0), (1, 0), (2, 1)], {(2, 1)})}</g>")
    steps = [(step.find("text").text, "is-risky" in names(step)) for step in route.findall("g")]
    assert steps == [("1", False), ("2", True)]


def test_no_squares_no_shade():
    assert overlays.shade("reach", []) == ""
