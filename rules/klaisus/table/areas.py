"""How the points and zones of a map lie to each other."""

from rules.klaisus.layout import Circle, Layout, Point, Rectangle


def core_of(part: Point | Rectangle | Circle) -> tuple[Rectangle, int]:
    """Any part is all that lies within some radius of a rectangle."""
    if isinstance(part, Rectangle):
        return part, 0
    centre, radius = (part, 0) if isinstance(part, Point) else (part.centre, part.radius)
    return Rectangle(centre.x, centre.y, 0, 0), radius


def _gaps(a: Rectangle, b: Rectangle) -> tuple[int, int]:
    """From west to east and from north to south. Negative where they run alongside."""
    return (
        max(a.x - b.x - b.width, b.x - a.x - a.width),
        max(a.y - b.y - b.height, b.y - a.y - a.height),
    )


def within(part: Point | Rectangle | Circle, point: Point, limit: int) -> bool:
    core, radius = core_of(part)
    return sum(max(gap, 0) ** 2 for gap in _gaps(core, core_of(point)[0])) <= (limit + radius) ** 2


def overlap(first: Rectangle | Circle, second: Rectangle | Circle) -> bool:
    """Areas that only touch do not."""
    (a, a_radius), (b, b_radius) = core_of(first), core_of(second)
    gaps = _gaps(a, b)
    return max(gaps) < 0 or sum(max(gap, 0) ** 2 for gap in gaps) < (a_radius + b_radius) ** 2


def from_the_edge(zone: Rectangle | Circle, layout: Layout) -> int:
    core, radius = core_of(zone)
    east, south = layout.width - core.x - core.width, layout.height - core.y - core.height
    return min(core.x, core.y, east, south) - radius
