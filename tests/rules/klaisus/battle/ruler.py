"""Battles whose models a test stands on the map, an exact distance apart."""

import pytest
from msgspec.structs import replace

from rules.klaisus.layout import INCH, Point, Rectangle, Ruin
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from rules.klaisus.table.bases import radius_of
from tests.rules.klaisus.battle.table import A, Table

RADIUS = radius_of(32)
HERE = Point(20 * INCH, 20 * INCH)

around_the_limit = pytest.mark.parametrize(
    ("off", "inside"), [(-1, True), (0, True), (1, False)], ids=["inside", "on", "outside"]
)
"""``off`` is how many hundredths of an inch to add to the limit."""


def east(inches, off=0, of=HERE):
    """The centre of a base whose rim is that far from the rim of the base centred on ``of``."""
    return Point(of.x + 2 * RADIUS + inches * INCH + off, of.y)


def west(inches, off=0, of=HERE):
    return Point(of.x - 2 * RADIUS - inches * INCH - off, of.y)


def south_of(marker, inches, off=0):
    """The centre of a base whose rim is that far from a point."""
    return Point(marker.x, marker.y + RADIUS + inches * INCH + off)


def ruin(x, width=4 * INCH, blocks_sight=False):
    """One that lies across the line on which ``east`` and ``west`` stand models."""
    return Ruin(Rectangle(x, HERE.y - 4 * INCH, width, 8 * INCH), blocks_sight)


def stand(table, ruins=(), **units):
    """Goes on with the battle on a map. Each unit is given a centre for each of its models."""
    state, placed = table.state, {}
    for key, points in units.items():
        unit, centres = state.units[key], [points] if isinstance(points, Point) else points
        models = tuple(replace(m, at=at) for m, at in zip(unit.models, centres, strict=True))
        placed[key] = replace(unit, models=models, in_reserve=False)
    layout = replace(state.layout, ruins=tuple(ruins))
    table.state = replace(state, on_map=True, layout=layout, units=state.units | placed)
    return table


def battle(phase, attackers, defenders, scenario=Scenario.OWN, side=A, **more):
    """A battle without a map, in that phase of the first round."""
    table = Table(scenario, attackers, defenders, **more).until(Phase.MOVEMENT, side)
    return alter(table, phase=phase)


def alter(table, **changes):
    table.state = replace(table.state, **changes)
    return table
