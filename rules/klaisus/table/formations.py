"""Setting up: one gesture puts a whole unit, or army, on the table in a legal formation.

Units are given as the radius of each model's base, by model id. ``None`` means that no legal place
was found. Units that are already on the table are moved by ``manoeuvres``.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush

from msgspec.structs import replace

from rules.klaisus.layout import INCH, Circle, Point, Rectangle
from rules.klaisus.table.bases import Base
from rules.klaisus.table.caching import cached_search
from rules.klaisus.table.compass import ring
from rules.klaisus.table.distances import nearest_point, squared
from rules.klaisus.table.ground import ANYWHERE, Ground, Limits, Places, Room

SENTRY_SPACING = 6 * INCH
_ELBOW_ROOM = 10
_GRID = INCH // 2
_HONEYCOMB, _RANKS = 6, 4
"""The patterns of a block, by how many neighbours a model has in them."""

Radii = Mapping[str, int]


@cached_search
def deploy(unit: Radii, near: Point, ground: Ground, limits: Limits = ANYWHERE) -> Places | None:
    """A compact, coherent block, as near to the point as there is room for it."""
    if not unit:
        return {}
    order = sorted(unit, key=lambda model: -unit[model])
    radius, room = unit[order[0]], Room(ground, limits)
    cramped: set[tuple[int, int]] = set()
    for seed in _outwards(near, _bounds(ground, limits, radius), room, radius):
        if (seed.x // INCH, seed.y // INCH) in cramped or not room.fits(Base(seed, radius)):
            continue
        for neighbours in (_HONEYCOMB, _RANKS):
            block = _grow([unit[model] for model in order], seed, Room(ground, limits), neighbours)
            if len(block) == len(order):
                return {model: base.centre for model, base in zip(order, block, strict=True)}
        cramped.update((base.centre.x // INCH, base.centre.y // INCH) for base in block)
    return None


@cached_search
def spread(
    sentries: Radii,
    near: Point,
    ground: Ground,
    limits: Limits = ANYWHERE,
    posted: Sequence[Base] = (),
) -> Places | None:
    """Sentries round a point, at least 6″ from each other and from those already ``posted``.

    They stand wider apart where there is room, so as to watch more ground.
    """
    if not sentries:
        return {}
    bounds = _bounds(ground, limits, min(sentries.values()))
    # The last try fills the zone row by row, which packs the most in.
    for apart, outwards in (
        (SENTRY_SPACING * 3 // 2, True),
        (SENTRY_SPACING, True),
        (SENTRY_SPACING, False),
    ):
        room, places = Room(ground, limits), {}
        room.take(posted, SENTRY_SPACING)
        for model, radius in sentries.items():
            spots = (
                _outwards(near, bounds, room, radius) if outwards else _rows(bounds, room, radius)
            )
            spot = next((spot for spot in spots if room.fits(Base(spot, radius))), None)
            if spot is None:
                break
            places[model] = spot
            room.take([Base(spot, radius)], apart)
        else:
            return places
    return None


def deploy_army(units: Sequence[Radii], ground: Ground, limits: Limits = ANYWHERE) -> Places | None:
    """The units side by side along their zone or, if it is tight, packed from one corner."""
    bounds = _bounds(ground, limits, 0)
    x, y, width, height = bounds.x, bounds.y, bounds.width, bounds.height
    shares = 2 * len(units)
    line = [
        Point(x + width * n // shares, y + height // 2)
        if width >= height
        else Point(x + width // 2, y + height * n // shares)
        for n in range(1, shares, 2)
    ]
    largest_first = sorted(units, key=lambda unit: -sum(r * r for r in unit.values()))
    for plan in (zip(units, line, strict=True), ((unit, Point(x, y)) for unit in largest_first)):
        places: Places = {}
        filled = ground
        for unit, near in plan:
            block = deploy(unit, near, filled, limits)
            if block is None:
                break
            places |= block
            bases = (Base(block[model], radius) for model, radius in unit.items())
            filled = replace(filled, models=(*filled.models, *bases))
        else:
            return places
    return None


def _grow(radii: Sequence[int], seed: Point, room: Room, neighbours: int) -> list[Base]:
    """As many of the bases as fit, each beside an earlier one and as near the seed as can be."""
    block = [Base(seed, radii[0])]
    room.take(block)
    frontier: list[tuple[int, int, int]] = []
    ringed = 0
    for radius in radii[1:]:
        if radius != block[-1].radius:
            frontier, ringed = [], 0
        for mate in block[ringed:]:
            for spot in ring(mate.centre, mate.radius + radius + _ELBOW_ROOM, neighbours):
                heappush(frontier, (squared(spot, seed), spot.x, spot.y))
        ringed = len(block)
        base = _next_free(frontier, radius, room) or _squeeze(block, radius, room)
        if base is None:
            break
        block.append(base)
        room.take([base])
    return block


def _next_free(frontier: list[tuple[int, int, int]], radius: int, room: Room) -> Base | None:
    while frontier:
        base = Base(Point(*heappop(frontier)[1:]), radius)
        if room.fits(base):
            return base
    return None


def _squeeze(block: Sequence[Base], radius: int, room: Room) -> Base | None:
    """A place off the block's pattern, for narrow ground."""
    bases = (
        Base(spot, radius)
        for gap in (1, INCH, 2 * INCH - 2)
        for mate in reversed(block)
        for spot in ring(mate.centre, mate.radius + radius + gap, 12)
    )
    return next(filter(room.fits, bases), None)


def _bounds(ground: Ground, limits: Limits, radius: int) -> Rectangle:
    """A rectangle round every centre that the limits allow. With none, a side is negative."""
    boxes = []
    for areas, inset in (((ground.table, *limits.wholly_in), radius), (limits.partly_in, -radius)):
        for area in areas:
            if isinstance(area, Circle):
                x, y, reach = area.centre.x, area.centre.y, area.radius - inset
                boxes.append((x - reach, y - reach, x + reach, y + reach))
            else:
                right, bottom = area.x + area.width, area.y + area.height
                boxes.append((area.x + inset, area.y + inset, right - inset, bottom - inset))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rectangle(max(lefts), max(tops), min(rights) - max(lefts), min(bottoms) - max(tops))


def _marks(start: int, length: int) -> tuple[int, ...]:
    return *range(start, start + length, _GRID), start + length


def _rows(bounds: Rectangle, room: Room, radius: int) -> Iterator[Point]:
    """The points of a grid that may have room for a base, from the north-west corner."""
    columns = _marks(bounds.x, bounds.width)
    for y in _marks(bounds.y, bounds.height):
        yield from (Point(x, y) for x in room.unblocked(columns, y, radius))


def _outwards(near: Point, bounds: Rectangle, room: Room, radius: int) -> Iterator[Point]:
    """The same points, the nearest first. A row is looked at only once the search reaches it."""
    nearest = nearest_point(bounds, near)
    yield nearest
    columns, aside = _marks(bounds.x, bounds.width), (nearest.x - near.x) ** 2
    queue: list[tuple[int, int, int, list[int] | None]] = [
        (aside + (y - near.y) ** 2, y, 0, None) for y in _marks(bounds.y, bounds.height)
    ]
    heapify(queue)
    while queue:
        _square, y, x, rest = heappop(queue)
        if rest is None:
            free = room.unblocked(columns, y, radius)
            rest = sorted(free, key=lambda x: abs(x - near.x))[::-1]
        else:
            yield Point(x, y)
        if rest:
            x = rest.pop()
            heappush(queue, ((x - near.x) ** 2 + (y - near.y) ** 2, y, x, rest))
