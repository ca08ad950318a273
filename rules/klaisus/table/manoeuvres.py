"""Moving: one gesture takes a whole unit to a legal formation.

Every model ends on the table, clear of all others, over 1″ from the ground's enemies, in coherency
and at the end of a ``route``. The answer has a place for each model, even one that stays. ``None``
means that no such formation was found.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from rules.klaisus.layout import INCH, Point, Rectangle
from rules.klaisus.table.bases import Base
from rules.klaisus.table.caching import cached_search
from rules.klaisus.table.compass import middle, ring, span, towards
from rules.klaisus.table.distances import (
    COHERENCY,
    CONTACT,
    ENGAGEMENT,
    any_within,
    around,
    closest,
    gap,
    in_contact,
    nearest_point,
    overlap,
    squared,
    within,
)
from rules.klaisus.table.ground import Ground, Places, Room
from rules.klaisus.table.routes import Mover, Pathfinder

_MOST_DETOURS = 4
"""For each model. After that it only takes places that it can go straight to."""
_MOST_LEADERS = 4
_HAIR = 2
"""Left between bases put in contact, so that rounding never makes them overlap."""

Movers = Mapping[str, Mover]
_Wishes = Callable[[Mover, Sequence[Base]], Iterable[Point]]
"""Where a model would like to stand, the best place first, given the mates already placed."""


@cached_search
def move(unit: Movers, goal: Point, ground: Ground) -> Places | None:
    """Take the unit's middle towards a point, in its present shape wherever that fits."""
    if not unit:
        return {}
    centre = middle([mover.base.centre for mover in unit.values()])
    reach = min(span(centre, goal), max(mover.allowance for mover in unit.values()))
    slowest = min(unit, key=lambda m: (unit[m].allowance, squared(unit[m].base.centre, centre)))
    order = _chain(unit, slowest)
    for quarters in (4, 3, 2, 1, 0):
        wishes = partial(_in_step, centre, goal, reach * quarters // 4, ground.table)
        if places := _settle(unit, order, wishes, ground):
            return places
    # Losses have split the unit, and its parts can only meet halfway.
    return _settle(unit, order, partial(_closing, [Base(centre, 0)], ENGAGEMENT), ground)


@cached_search
def reach_cache(unit: Movers, cache: Point, ground: Ground) -> Places | None:
    """Bring a model into contact with the Cache, and its unit up around it."""
    return _close(unit, [Base(cache, 0)], CONTACT, ground)


@cached_search
def charge(unit: Movers, targets: Sequence[Base], ground: Ground) -> Places | None:
    """Bring a model within 1″ of a target, and as many as can be into contact.

    The ground's enemies are those that were not charged; targets listed there are left out.
    """
    return _close(unit, targets, ENGAGEMENT, _open_to(ground, targets))


@cached_search
def pile_in(unit: Movers, foes: Sequence[Base], ground: Ground) -> Places:
    """Pile in, consolidate or intervene: each model stays, or ends nearer to its closest foe."""
    starts = {model: mover.base.centre for model, mover in unit.items()}
    if not unit or not foes:
        return starts
    ground = _open_to(ground, foes)
    facing = {mover.base: closest(mover.base, foes) for mover in unit.values()}
    order = _chain(unit, min(unit, key=lambda m: gap(unit[m].base, facing[unit[m].base])))

    def wishes(mover: Mover, placed: Sequence[Base]) -> Iterator[Point]:
        base, foe = mover.base, facing[mover.base]
        if not in_contact(base, foe):
            before = squared(base.centre, foe.centre)
            for spot in _closing([foe], ENGAGEMENT, mover, placed):
                if squared(spot, foe.centre) < before:
                    yield spot
        yield base.centre

    for share in (1, 2, 4):
        slowed = {model: replace(m, allowance=m.allowance // share) for model, m in unit.items()}
        if places := _settle(slowed, order, wishes, ground, in_turn=True):
            return places
    return starts


def _open_to(ground: Ground, foes: Sequence[Base]) -> Ground:
    touchable, met = dict.fromkeys((*ground.models, *foes)), set(foes)
    enemies = tuple(enemy for enemy in ground.enemies if enemy not in met)
    return Ground(ground.table, tuple(touchable), enemies)


def _close(unit: Movers, targets: Sequence[Base], limit: int, ground: Ground) -> Places | None:
    def shortfall(model: str) -> int:
        base = unit[model].base
        return gap(base, _nearest(base, targets)).length - unit[model].allowance

    able = [model for model in unit if targets and shortfall(model) <= limit]
    if not able:
        return None
    # If the others leave a slow model behind, they try forming a chain from it instead.
    slowest = min(unit, key=lambda model: (unit[model].allowance, -shortfall(model)))
    for leader in dict.fromkeys((*sorted(able, key=shortfall)[:_MOST_LEADERS], slowest)):
        places = _settle(unit, _chain(unit, leader), partial(_closing, targets, limit), ground)
        if places and any_within((unit[m].base.at(at) for m, at in places.items()), targets, limit):
            return places
    return None


def _settle(
    unit: Movers, order: Sequence[str], wishes: _Wishes, ground: Ground, *, in_turn: bool = False
) -> Places | None:
    """Give each model the first place it wishes that is free, beside a mate, and in reach.

    ``in_turn`` keeps the places of the models yet to move, so that any of them can stay.
    """
    longest = max(mover.allowance for mover in unit.values())
    ground = ground.around([mover.base for mover in unit.values()], longest)
    room = Room(ground)
    placed: list[Base] = []
    for n, model in enumerate(order):
        mover, detours = unit[model], _MOST_DETOURS
        finder, start = Pathfinder(mover, ground), mover.base.centre
        waiting = [unit[other].base for other in order[n + 1 :]] if in_turn else []
        tried, farthest = set[Point](), mover.allowance**2
        for spot in wishes(mover, placed):
            if spot in tried or squared(start, spot) > farthest:
                continue
            tried.add(spot)
            base = Base(spot, mover.base.radius)
            if (
                not room.fits(base)
                or any(overlap(base, mate) for mate in waiting)
                or (placed and not any_within([base], placed, COHERENCY))
            ):
                continue
            if finder.is_clear(spot) or ((detours := detours - 1) >= 0 and finder.route(spot)):
                placed.append(base)
                room.take([base])
                break
        else:
            return None
    return {model: base.centre for model, base in zip(order, placed, strict=True)}


def _chain(unit: Movers, first: str) -> list[str]:
    """The models from ``first`` on, each the one that stands nearest to those before it."""
    order = [first]
    apart = {m: span(unit[first].base.centre, unit[m].base.centre) for m in unit if m != first}
    while apart:
        order.append(min(apart, key=apart.__getitem__))
        del apart[order[-1]]
        last = unit[order[-1]].base.centre
        for model, distance in apart.items():
            if squared(last, unit[model].base.centre) < distance * distance:
                apart[model] = span(last, unit[model].base.centre)
    return order


def _in_step(
    centre: Point, goal: Point, reach: int, table: Rectangle, mover: Mover, placed: Sequence[Base]
) -> Iterator[Point]:
    """The model's own place in the shape once it has shifted, then the places nearest to that."""
    start, radius = mover.base.centre, mover.base.radius
    shifted = Point(start.x + goal.x - centre.x, start.y + goal.y - centre.y)
    inner = Rectangle(
        table.x + radius, table.y + radius, table.width - 2 * radius, table.height - 2 * radius
    )
    wished = nearest_point(inner, towards(start, shifted, min(reach, mover.allowance)))
    yield wished
    spots = _other_places(mover, wished, placed)
    yield from sorted(spots, key=lambda spot: squared(spot, wished))


def _closing(
    targets: Sequence[Base], limit: int, mover: Mover, placed: Sequence[Base]
) -> Iterator[Point]:
    """The places in contact, the nearest first, then the others by how close they come."""
    base, allowance = mover.base, mover.allowance
    start, target = base.centre, _nearest(base, targets)
    if in_contact(base, target):
        yield start
    ahead = towards(target.centre, start, target.radius + base.radius + _HAIR)
    near = [each for each in targets if within(base, each, allowance + limit)]
    for distance in (_HAIR, limit - _HAIR):
        spots = [ahead]
        for each in near:
            spots += ring(each.centre, each.radius + base.radius + distance, 12)
        wished = towards(start, ahead, allowance)
        yield from sorted(spots, key=lambda spot: squared(spot, start))
        if not placed and not within(base.at(wished), target, limit):
            # On the very limit, the straight line may have no whole point that will do.
            around = (
                Point(wished.x + x, wished.y + y) for x in range(-12, 13) for y in range(-12, 13)
            )
            yield from (spot for spot in around if within(base.at(spot), target, limit))
        yield wished
    spots = _other_places(mover, wished, placed)
    yield from sorted(spots, key=lambda spot: squared(spot, target.centre))


def _other_places(mover: Mover, wished: Point, placed: Sequence[Base]) -> list[Point]:
    """Places within the allowance: about the wished one, on the way, and beside the mates."""
    start, radius, allowance = mover.base.centre, mover.base.radius, mover.allowance
    spots = [start, *ring(start, max(0, allowance - 1), 24), *ring(start, allowance // 2, 12)]
    spots += (towards(start, wished, step) for step in range(0, span(start, wished), INCH // 2))
    for distance in (INCH // 3, INCH, 2 * INCH):
        spots += ring(wished, distance, 12)
    mates = sorted(placed, key=lambda mate: squared(mate.centre, wished))
    for mate in around([mover.base], mates, allowance + _HAIR):
        spots += ring(mate.centre, mate.radius + radius + _HAIR, 6)
    for mate in mates[:3]:
        spots.append(towards(mate.centre, wished, mate.radius + radius + COHERENCY))
        spots.append(towards(mate.centre, start, mate.radius + radius + COHERENCY))
    return [spot for spot in spots if squared(start, spot) <= allowance * allowance]


def _nearest(base: Base, targets: Sequence[Base]) -> Base:
    return min(targets, key=lambda target: span(base.centre, target.centre) - target.radius)
