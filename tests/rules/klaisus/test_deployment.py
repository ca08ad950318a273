import re

import pytest
from django.template import Context, Template
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.klaisus.deployment import Feature, deployment_map
from rules.klaisus.layout import Circle, Edge, Layout, Point, Rectangle, Ruin
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Scenario


def key_of(scenario, **changes):
    drawing = deployment_map(scenario, replace(mission_for(scenario).layout, **changes))
    return " ".join([drawing.caption, *(entry.text for entry in drawing.key)])


@pytest.mark.parametrize("scenario", Scenario)
def test_a_default_map_has_four_to_six_ruins_and_is_labelled_as_our_own(scenario):
    assert 4 <= len(mission_for(scenario).layout.ruins) <= 6
    assert "own design" in key_of(scenario)
    assert "own design" not in key_of(scenario, width=7200)


def test_the_cache_lies_24_inches_from_the_entry_point():
    key = key_of(Scenario.THE_CACHE)
    assert "Entry point: 6″ from the west edge and 22″ from the north." in key
    assert "The Cache: 30″ from the west edge and 22″ from the north." in key
    assert "Defender's zone: 24″ to 60″ from the west edge, 10″ to 34″ from the north." in key


def test_death_run_gives_each_edge_its_roll():
    assert "north (1-3), south (4-6). Each band is 9″ deep." in key_of(Scenario.DEATH_RUN)
    assert "east (1-3), west" in key_of(Scenario.DEATH_RUN, defender_edges=(Edge.EAST, Edge.WEST))


def test_hold_fast_puts_the_cache_in_a_ruin_with_three_edges_to_attack_from():
    layout = mission_for(Scenario.HOLD_FAST).layout
    ruin = layout.ruins[0].area
    assert 0 < layout.cache.x - ruin.x < ruin.width
    assert 0 < layout.cache.y - ruin.y < ruin.height
    assert "west, north, east. Each band is 6″ deep." in key_of(Scenario.HOLD_FAST)


def test_a_ruin_that_blocks_sight_is_keyed_apart():
    ruins = (Ruin(Rectangle(100, 200, 300, 400), blocks_sight=True),)
    assert re.search(r"block sight.*1″/2″,\s3″×4″", key_of(Scenario.OWN, ruins=ruins))


lengths = st.integers(0, 9000)
points = st.builds(Point, lengths, lengths)
areas = st.builds(Rectangle, lengths, lengths, lengths, lengths)
zones = st.none() | areas | st.builds(Circle, points, lengths)


@settings(derandomize=True, max_examples=40)
@given(
    st.sampled_from(Scenario),
    st.builds(
        Layout,
        width=st.integers(1200, 9000),
        height=st.integers(1200, 9000),
        attacker_zone=zones,
        defender_zone=zones,
        entry=st.none() | points,
        defender_edges=st.permutations(Edge).map(tuple),
    ),
)
def test_no_area_spills_off_the_table(scenario, layout):
    for shape in deployment_map(scenario, layout).shapes:
        if shape.feature not in (Feature.RULER, Feature.ENTRY):
            assert all(0 <= corner.x <= layout.width for corner in shape.corners)
            assert all(0 <= corner.y <= layout.height for corner in shape.corners)


def test_french_changes_the_maps_words_but_not_its_coordinates():
    layout = replace(mission_for(Scenario.THE_CACHE).layout, cache=Point(3050, 2200))
    template = Template("{% load klaisus_map %}{% klaisus_map 'the-cache' layout %}")
    english = template.render(Context({"layout": layout}))
    with translation.override("fr"):
        french = template.render(Context({"layout": layout}))
    assert 'role="img" aria-label="Carte de déploiement"' in french
    assert "30.5″" in english
    assert "30,5″" in french
    geometry = re.compile(r'(?:points|viewBox)="[^"]*"')
    assert geometry.findall(french) == geometry.findall(english) != []
