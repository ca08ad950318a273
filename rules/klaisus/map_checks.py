"""Whether a mission can be played on a map that a group has drawn."""

from collections.abc import Iterator
from math import isqrt

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.klaisus.layout import INCH, Circle, Layout, Point, Rectangle, inches
from rules.klaisus.muster import Scenario
from rules.klaisus.table.zones import edge_strip

MIN_TABLE, MAX_TABLE = 24 * INCH, 144 * INCH
MIN_ZONE = 6 * INCH
MIN_RUIN = INCH
MAX_RUINS = 30

_SENTRIES = 10
_BASE = 126
"""The width of a 32 mm base."""


class Needs(Struct, frozen=True):
    """What a mission's map has, by the names that ``Layout`` gives them."""

    points: tuple[str, ...]
    zones: tuple[str, ...]
    edges: int = 0


NEEDS = {
    Scenario.THE_CACHE: Needs(("entry", "cache"), ("defender_zone",)),
    Scenario.DEATH_RUN: Needs(("exit",), ("attacker_zone",), edges=2),
    Scenario.HOLD_FAST: Needs(("cache",), ("attacker_zone",), edges=3),
    Scenario.OWN: Needs((), ("attacker_zone", "defender_zone")),
}


def part_label(name: str) -> str:
    return {
        "entry": _("Entry point"),
        "exit": _("Exit point"),
        "cache": _("Position of the Cache"),
        "attacker_zone": _("Attacker's zone"),
        "defender_zone": _("Defender's zone"),
    }[name]


def ruin_label(number: int) -> str:
    return _("Ruin %(number)s") % {"number": number}


def map_faults(scenario: Scenario, layout: Layout) -> list[str]:
    """Why the mission cannot be played on it. A playable map has none."""
    if not all(MIN_TABLE <= side <= MAX_TABLE for side in (layout.width, layout.height)):
        text = _("Each side of the table is from %(least)s to %(most)s.")
        return [text % {"least": inches(MIN_TABLE), "most": inches(MAX_TABLE)}]
    if len(layout.ruins) > MAX_RUINS:
        return [_("A map has at most %(most)s ruins.") % {"most": MAX_RUINS}]
    return list(_misplaced(NEEDS[scenario], layout)) or list(_unplayable(scenario, layout))


def _misplaced(needs: Needs, layout: Layout) -> Iterator[str]:
    parts = [
        (part_label(one), getattr(layout, one), MIN_ZONE) for one in needs.points + needs.zones
    ]
    parts += [(ruin_label(n), ruin.area, MIN_RUIN) for n, ruin in enumerate(layout.ruins, 1)]
    for label, part, least in parts:
        named = {"part": label, "least": inches(least)}
        if part is None:
            yield _("%(part)s: this mission needs one.") % named
            continue
        core, radius = _core(part)
        if not (
            0 <= core.x <= layout.width - core.width and 0 <= core.y <= layout.height - core.height
        ):
            yield _("%(part)s: it goes off the table.") % named
        elif not isinstance(part, Point) and min(core.width, core.height) + 2 * radius < least:
            yield _("%(part)s: it must be at least %(least)s across.") % named
    if not len(set(layout.defender_edges)) == len(layout.defender_edges) == needs.edges:
        yield _("The Defender needs %(number)s different edges.") % {"number": needs.edges}


def _unplayable(scenario: Scenario, layout: Layout) -> Iterator[str]:
    attacker, defender = layout.attacker_zone, layout.defender_zone
    if attacker and defender and _overlap(attacker, defender):
        yield _("The two zones overlap.")
    if layout.entry and layout.cache and _within(layout.entry, layout.cache, 3 * INCH):
        yield _("The Cache is within 3″ of the entry point, so picking it up would win at once.")
    if attacker and layout.exit and _within(attacker, layout.exit, 9 * INCH):
        yield _("The Attacker's zone is within 9″ of the exit, so the carrier would win at once.")
    if defender and scenario is Scenario.THE_CACHE:
        if _sentry_posts(defender, layout) < _SENTRIES:
            yield _("The Defender's zone is too small for ten sentries standing 6″ apart.")
        if _from_the_edge(defender, layout) + _BASE > 9 * INCH:
            yield _("The Defender's zone has no room within 9″ of an edge, where Reserves arrive.")
    if attacker and scenario is Scenario.HOLD_FAST:
        for edge in layout.defender_edges:
            if _overlap(attacker, edge_strip(layout, edge, 6 * INCH)):
                text = _(
                    "The Attacker's zone overlaps the 6″ where the Defender deploys: %(edge)s."
                )
                yield text % {"edge": edge.label.lower()}


def _core(part: Point | Rectangle | Circle) -> tuple[Rectangle, int]:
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


def _within(part: Point | Rectangle | Circle, point: Point, limit: int) -> bool:
    core, radius = _core(part)
    return sum(max(gap, 0) ** 2 for gap in _gaps(core, _core(point)[0])) <= (limit + radius) ** 2


def _overlap(first: Rectangle | Circle, second: Rectangle | Circle) -> bool:
    """Areas that only touch do not."""
    (a, a_radius), (b, b_radius) = _core(first), _core(second)
    gaps = _gaps(a, b)
    return max(gaps) < 0 or sum(max(gap, 0) ** 2 for gap in gaps) < (a_radius + b_radius) ** 2


def _from_the_edge(zone: Rectangle | Circle, layout: Layout) -> int:
    core, radius = _core(zone)
    east, south = layout.width - core.x - core.width, layout.height - core.y - core.height
    return min(core.x, core.y, east, south) - radius


def _sentry_posts(zone: Rectangle | Circle, layout: Layout) -> int:
    """How many stand in rows and columns, in the zone or in the square that a round one holds."""
    core, radius = _core(zone)
    half = isqrt(radius**2 // 2)
    width = min(core.x + core.width + half, layout.width) - max(core.x - half, 0)
    height = min(core.y + core.height + half, layout.height) - max(core.y - half, 0)
    columns, rows = ((side + 6 * INCH) // (_BASE + 6 * INCH) for side in (width, height))
    return columns * rows
