"""Areas of the table: zones, the strips along its edges, and ruins."""

from collections.abc import Iterable, Sequence

from rules.klaisus.layout import INCH, Circle, Edge, Layout, Rectangle, Ruin
from rules.klaisus.table.bases import Base
from rules.klaisus.table.distances import closest_gap, gap, squared, within

RYZA_REACH = INCH

Area = Rectangle | Circle


def wholly_within(base: Base, area: Area) -> bool:
    """Whether all of the base lies in the area."""
    centre, radius = base.centre, base.radius
    if isinstance(area, Circle):
        room = area.radius - radius
        return room >= 0 and squared(centre, area.centre) <= room * room
    return (
        area.x + radius <= centre.x <= area.x + area.width - radius
        and area.y + radius <= centre.y <= area.y + area.height - radius
    )


def whole_table(layout: Layout) -> Rectangle:
    return Rectangle(0, 0, layout.width, layout.height)


def on_table(base: Base, layout: Layout) -> bool:
    return wholly_within(base, whole_table(layout))


def edge_strip(layout: Layout, edge: Edge, depth: int) -> Rectangle:
    """Everything within ``depth`` of an edge."""
    width, height = layout.width, layout.height
    return {
        Edge.NORTH: Rectangle(0, 0, width, depth),
        Edge.EAST: Rectangle(width - depth, 0, depth, height),
        Edge.SOUTH: Rectangle(0, height - depth, width, depth),
        Edge.WEST: Rectangle(0, 0, depth, height),
    }[edge]


def in_ruin(base: Base, ruin: Ruin) -> bool:
    """Whether any part of the base is in the ruin."""
    return within(base, ruin.area)


def unit_in_ruin(unit: Sequence[Base], ruins: Iterable[Ruin]) -> bool:
    """Whether one ruin holds all the unit's models."""
    return any(all(in_ruin(base, ruin) for base in unit) for ruin in ruins)


def beside(unit: Sequence[Base], ruins: Iterable[Ruin]) -> list[Ruin]:
    """The ruins that the whole unit is within 1″ of."""
    return [ruin for ruin in ruins if all(within(base, ruin.area, RYZA_REACH) for base in unit)]


def ryza_cover(firer: Base, unit: Sequence[Base], ruins: Iterable[Ruin]) -> bool:
    """Whether the whole unit is within 1″ of a ruin that is closer to the firer than it is."""
    return any(gap(firer, ruin.area) < closest_gap([firer], unit) for ruin in beside(unit, ruins))
