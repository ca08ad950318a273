"""Maps that a mission can and cannot be played on."""

import pytest
from msgspec.structs import replace

from rules.klaisus.deployment import Feature, deployment_map
from rules.klaisus.layout import Circle, Edge, Point, Rectangle, Ruin
from rules.klaisus.map_checks import map_faults
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Scenario
from tests.rules.klaisus.layouts import example_layout

CACHE, RUN, HOLD, OWN = Scenario
RUIN = Ruin(Rectangle(0, 0, 100, 100))


def faults(scenario, **changes):
    return map_faults(scenario, replace(example_layout(scenario), **changes))


@pytest.mark.parametrize("scenario", Scenario)
def test_the_default_maps_are_playable(scenario):
    assert map_faults(scenario, mission_for(scenario).layout) == []


@pytest.mark.parametrize(
    ("scenario", "name", "allowed", "refused", "cause"),
    [
        (CACHE, "width", 14400, 14401, "Each side of the table"),
        (CACHE, "entry", Point(0, 0), None, "Entry point: this mission needs one"),
        (CACHE, "cache", Point(6000, 0), Point(6001, 0), "goes off the table"),
        (CACHE, "cache", Point(901, 2200), Point(900, 2200), "within 3″ of the entry"),
        (CACHE, "ruins", (RUIN,) * 30, (RUIN,) * 31, "at most 30 ruins"),
        (CACHE, "ruins", (RUIN,), (Ruin(Rectangle(0, 0, 99, 100)),), "Ruin 1: it must be"),
        (
            CACHE,
            "defender_zone",
            Rectangle(0, 0, 852, 3030),
            Rectangle(0, 0, 852, 3029),
            "ten sentries",
        ),
        (
            CACHE,
            "defender_zone",
            Rectangle(774, 900, 4000, 2600),
            Rectangle(775, 900, 4000, 2600),
            "where Reserves arrive",
        ),
        (RUN, "exit", Point(2701, 2200), Point(2700, 2200), "within 9″ of the exit"),
        (RUN, "defender_edges", (Edge.EAST, Edge.WEST), (Edge.EAST,) * 2, "2 different edges"),
        (
            HOLD,
            "attacker_zone",
            Circle(Point(3000, 1500), 900),
            Circle(Point(3000, 1499), 900),
            "Defender deploys: north",
        ),
        (
            OWN,
            "attacker_zone",
            Rectangle(0, 0, 4800, 600),
            Rectangle(0, 0, 4801, 600),
            "zones overlap",
        ),
        (OWN, "attacker_zone", Circle(Point(0, 0), 300), Circle(Point(0, 0), 299), "6″ across"),
    ],
)
def test_a_map_just_past_a_limit_is_refused_with_its_cause(scenario, name, allowed, refused, cause):
    assert faults(scenario, **{name: allowed}) == []
    [fault] = faults(scenario, **{name: refused})
    assert cause in fault


def test_labels_that_would_overlap_move_apart():
    layout = replace(mission_for(CACHE).layout, entry=Point(2600, 2200), ruins=(RUIN, RUIN))
    drawing = deployment_map(CACHE, layout)
    at = {one.text: one.centre.y for one in drawing.labels if one.feature is not Feature.RULER}
    assert abs(at["Entry"] - at["Cache"]) >= drawing.type_size
    assert abs(at["1"] - at["2"]) >= drawing.type_size
