"""Whether a mission can be played on a map that a group has drawn."""

from collections.abc import Iterator

from rules.engine.words import gettext as _
from rules.klaisus.layout import INCH, Layout, Point, inches
from rules.klaisus.missions import Mission, mission_for
from rules.klaisus.missions.maps import Needs
from rules.klaisus.muster import Scenario
from rules.klaisus.table import areas

MIN_TABLE, MAX_TABLE = 24 * INCH, 144 * INCH
MIN_ZONE = 6 * INCH
MIN_RUIN = INCH
MAX_RUINS = 30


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
    mission = mission_for(scenario)
    return list(_misplaced(mission.needs, layout)) or list(_unplayable(mission, layout))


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
        core, radius = areas.core_of(part)
        if not (
            0 <= core.x <= layout.width - core.width and 0 <= core.y <= layout.height - core.height
        ):
            yield _("%(part)s: it goes off the table.") % named
        elif not isinstance(part, Point) and min(core.width, core.height) + 2 * radius < least:
            yield _("%(part)s: it must be at least %(least)s across.") % named
    if not len(set(layout.defender_edges)) == len(layout.defender_edges) == needs.edges:
        yield _("The Defender needs %(number)s different edges.") % {"number": needs.edges}


def _unplayable(mission: Mission, layout: Layout) -> Iterator[str]:
    attacker, defender = layout.attacker_zone, layout.defender_zone
    if attacker and defender and areas.overlap(attacker, defender):
        yield _("The two zones overlap.")
    yield from mission.map_faults(layout)
