"""The Cache: slip past the sentries, take the Cache, and carry it back to the entry point."""

from collections.abc import Iterator
from math import isqrt

from rules.engine.words import gettext as _
from rules.engine.words import gettext_noop, pgettext
from rules.klaisus.battle import reserves
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.events import AlarmCause, Deployed, Ending
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.sentries import raise_alarm
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.terms import Area
from rules.klaisus.layout import INCH, Circle, Edge, Layout, Point, Rectangle
from rules.klaisus.missions import briefings
from rules.klaisus.missions.base import Mission
from rules.klaisus.missions.briefings import Briefing
from rules.klaisus.missions.maps import Needs, area, point, ruins
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.table import areas

HOME_WITHIN = 3
ENTERS_WITHIN = 12
_SENTRIES = 10
_BASE = 126
"""The width of a 32 mm base."""


class TheCache(Mission):
    scenario = Scenario.THE_CACHE
    number = 1
    stronger = Side.ATTACKER
    sentries = True
    cache_is_carried = True
    starts_in_reserve = tuple(Side)
    defender_wins_on_time = True
    needs = Needs(("entry", "cache"), ("defender_zone",))
    layout = Layout(
        entry=point(6, 22),
        cache=point(30, 22),
        defender_zone=area(24, 10, 36, 24),
        ruins=ruins((15, 6, 6, 5), (34, 8, 8, 5), (48, 12, 5, 6), (16, 32, 6, 5), (36, 31, 8, 5)),
    )
    summary = (
        gettext_noop(
            "The higher PL is the Attacker, who goes first. The battle has a random length."
        ),
        gettext_noop(
            "The sentries start in the Defender's zone, at least 6″ apart. Everything else starts "
            "in Reserve."
        ),
        gettext_noop(
            "At the end of any of their Movement phases, the Attacker brings on any units, with "
            "every model within 12″ of the entry point."
        ),
        gettext_noop(
            "Once the alarm is raised, the Defender brings on units at the end of their Movement "
            "phases. On the first turn after the alarm each needs a 3+; later, none rolls. They "
            "arrive wholly in the Defender's zone, within 9″ of a table edge and more than 9″ from "
            "every enemy."
        ),
        gettext_noop(
            "Picking up the Cache raises the alarm at the end of that turn, even if no sentry is "
            "left."
        ),
        gettext_noop(
            "The Attacker wins when the carrier ends any move within 3″ of the entry point. The "
            "Defender wins if the battle ends first."
        ),
    )

    @property
    def name(self) -> str:
        return pgettext("Klaisus mission", "The Cache")

    def briefing(self) -> Briefing:
        late_alarm = _(
            "Picking up the Cache raises the alarm at the end of that turn, in any case."
        )
        return Briefing(
            story=_(
                "The base is asleep, and its secrets lie behind a handful of guards. "
                "Creep in, take the Cache, and be gone the way you came."
            ),
            roles=briefings.roles(self.stronger),
            set_up=(
                _(
                    "The Defender posts the sentries in the Defender's zone, at least 6″ apart. "
                    "Every other unit starts in Reserve."
                ),
            ),
            first_turn=briefings.first_turn(self.first_turn),
            reserves=(
                _(
                    "Attacker: bring on any units at the end of your Movement phases, "
                    "with every model within 12″ of the entry point."
                ),
                _(
                    "Defender: once the alarm is raised, bring on units at the end of your "
                    "Movement phases. On your first turn after it, each needs a 3+. They arrive "
                    "wholly in your zone, within 9″ of a table edge and more than 9″ from every "
                    "enemy."
                ),
            ),
            length=briefings.length(self.rounds),
            victory=(
                _("Attacker: the carrier of the Cache ends any move within 3″ of the entry point."),
                _("Defender: the battle ends before that."),
            ),
            special_rules=(briefings.sentries(late_alarm), briefings.carrying(), briefings.ruins()),
        )

    def reaches(self, layout: Layout) -> Iterator[tuple[Circle, str]]:
        if entry := layout.entry:
            arrival = _("The Attacker arrives within 12″ of the entry.")
            yield Circle(entry, ENTERS_WITHIN * INCH), arrival
            yield (
                Circle(entry, HOME_WITHIN * INCH),
                _("The carrier escapes within 3″ of the entry."),
            )

    def map_faults(self, layout: Layout) -> Iterator[str]:
        entry, cache, zone = layout.entry, layout.cache, layout.defender_zone
        if entry and cache and areas.within(entry, cache, HOME_WITHIN * INCH):
            yield _(
                "The Cache is within 3″ of the entry point, so picking it up would win at once."
            )
        if zone and _sentry_posts(zone, layout) < _SENTRIES:
            yield _("The Defender's zone is too small for ten sentries standing 6″ apart.")
        if zone and areas.from_the_edge(zone, layout) + _BASE > reserves.FROM_THE_EDGE * INCH:
            yield _("The Defender's zone has no room within 9″ of an edge, where Reserves arrive.")

    def way_out(self, layout: Layout) -> Point | None:
        return layout.entry

    def deploy(self, act: Act, command: Deploy) -> None:
        act.emit(Deployed(tuple(key for key, unit in act.state.units.items() if not unit.sentry)))

    def arrivals(self, act: Act) -> list[BattleUnit]:
        if act.state.side is Side.ATTACKER:
            return reserves.called(act, _("Set up every model within 12″ of the entry point."))
        if act.state.quiet:
            return []
        where = _(
            "Set them up wholly in the Defender's zone, within 9″ of a table edge and more than "
            "9″ from every enemy."
        )
        units = reserves.called(act, where)
        return reserves.rolled_for(act, units) if act.state.turns_since_alarm <= 1 else units

    def arrival_area(self, state: BattleState, side: Side) -> Area:
        entry = state.layout.entry
        if side is Side.ATTACKER:
            return Area(near=Circle(entry, ENTERS_WITHIN * INCH) if entry else None)
        return Area(
            zone=state.layout.defender_zone,
            edges=tuple(Edge),
            depth=reserves.FROM_THE_EDGE * INCH,
            wholly=False,
            clear=reserves.FROM_THE_ENEMY * INCH,
        )

    def carrier_ends_move(self, act: Act) -> None:
        if geometry(act).carrier_near_entry(HOME_WITHIN):
            self.end(act, Side.ATTACKER, Ending.ESCAPED)

    def escape_terms(self) -> str:
        text = _("The carrier ends a move within %(inches)s″ of the entry point")
        return text % {"inches": HOME_WITHIN}

    def turn_ends(self, act: Act) -> None:
        if act.state.cache_taken:
            raise_alarm(act, AlarmCause.CACHE)


def _sentry_posts(zone: Rectangle | Circle, layout: Layout) -> int:
    """How many stand in rows and columns, in the zone or in the square that a round one holds."""
    core, radius = areas.core_of(zone)
    half = isqrt(radius**2 // 2)
    width = min(core.x + core.width + half, layout.width) - max(core.x - half, 0)
    height = min(core.y + core.height + half, layout.height) - max(core.y - half, 0)
    columns, rows = ((side + 6 * INCH) // (_BASE + 6 * INCH) for side in (width, height))
    return columns * rows
