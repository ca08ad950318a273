"""The Cache: slip past the sentries, take the Cache, and carry it back to the entry point."""

from rules.engine.words import gettext as _
from rules.klaisus.battle import reserves
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.endings import end
from rules.klaisus.battle.events import AlarmCause, Deployed, Ending
from rules.klaisus.battle.missions.base import Mission
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.sentries import raise_alarm
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.terms import Area
from rules.klaisus.layout import INCH, Circle, Edge
from rules.klaisus.muster import Side

HOME_WITHIN = 3
ENTERS_WITHIN = 12


class TheCache(Mission):
    cache_is_carried = True
    starts_in_reserve = tuple(Side)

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
            end(act, Side.ATTACKER, Ending.ESCAPED)

    def escape_terms(self) -> str:
        text = _("The carrier ends a move within %(inches)s″ of the entry point")
        return text % {"inches": HOME_WITHIN}

    def turn_ends(self, act: Act) -> None:
        if act.state.cache_taken:
            raise_alarm(act, AlarmCause.CACHE)
