"""Setting models up beside the unit that they belong to."""

from collections.abc import Collection, Mapping

from rules.klaisus.layout import Point
from rules.klaisus.table.bases import Base
from rules.klaisus.table.compass import ring
from rules.klaisus.table.distances import COHERENCY, squared
from rules.klaisus.table.ground import Ground, Places, Room

_MARGIN = 5
_GAPS = (_MARGIN, COHERENCY // 2, COHERENCY - _MARGIN)


def rejoin(radii: Mapping[str, int], unit: Collection[Base], goal: Point, ground: Ground) -> Places:
    """Places near the goal, each in coherency with a model of the unit, for as many as fit."""
    room, places = Room(ground), Places()
    room.take(unit)
    for key, radius in radii.items():
        around = (
            point
            for mate in unit
            for gap in _GAPS
            for point in ring(mate.centre, mate.radius + radius + gap, 24)
        )
        bases = (Base(at, radius) for at in sorted(around, key=lambda at: squared(at, goal)))
        if base := next(filter(room.fits, bases), None):
            room.take([base])
            places[key] = base.centre
    return places
