"""Fixed tables for examples that quote positions, so that the default maps can be tuned freely."""

from msgspec.structs import replace

from rules.klaisus.layout import Circle, Point, Rectangle, Ruin
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Scenario

_RUINS = ((24, 23, 12, 9), (12, 10, 6, 5), (41, 9, 7, 5), (10, 30, 5, 7), (45, 29, 5, 7))
_FIXED = {
    Scenario.THE_CACHE: {
        "entry": Point(600, 2200),
        "cache": Point(3000, 2200),
        "defender_zone": Rectangle(2400, 0, 3600, 4400),
    },
    Scenario.DEATH_RUN: {
        "attacker_zone": Rectangle(0, 1400, 1800, 1600),
        "exit": Point(6000, 2200),
    },
    Scenario.HOLD_FAST: {
        "cache": Point(3000, 2600),
        "attacker_zone": Circle(Point(3000, 2600), 900),
        "ruins": tuple(Ruin(Rectangle(*(100 * inches for inches in area))) for area in _RUINS),
    },
}


def example_layout(scenario):
    return replace(mission_for(scenario).layout, **_FIXED.get(scenario, {}))
