"""Death Run: carry the Cache the length of the table, with the Defender closing from the flanks."""

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.klaisus.battle import reserves
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.dice import d6, throw
from rules.klaisus.battle.endings import end
from rules.klaisus.battle.events import CacheTaken, Deployed, EdgeRolled, Ending
from rules.klaisus.battle.missions.base import Mission
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.terms import Area
from rules.klaisus.layout import INCH, Edge
from rules.klaisus.muster import Side

AWAY_WITHIN = 9


class DeathRun(Mission):
    cache_is_carried = True
    starts_in_reserve = (Side.DEFENDER,)

    def deploy(self, act: Act, command: Deploy) -> None:
        act.emit(Deployed(ids(act.state.units_of(Side.DEFENDER))))
        able = act.state.possible_carriers()
        if not able:
            return
        carrier = command.carrier or _ask_carrier(act, able)
        if not any(carrier in ids(unit.living) for unit in able):
            act.impossible(
                "carrier",
                _("Only an Attacker's INFANTRY model on the table can carry the Cache."),
                "carrying-the-cache",
            )
        act.emit(CacheTaken(carrier))

    def turn_begins(self, act: Act) -> None:
        if act.state.side is Side.DEFENDER and act.state.reserves(Side.DEFENDER):
            edges = act.state.layout.defender_edges or (Edge.NORTH, Edge.SOUTH)
            goal = _("%(low)s on 1 to 3, %(high)s on 4 to 6.")
            goal %= {"low": edges[0].label, "high": edges[-1].label}
            hint = _("All the Defender's units that arrive this turn come on from that edge.")
            roll = d6(Side.DEFENDER, "edge", _("Entry edge"), "death-run", goal=goal, hint=hint)
            (face,) = throw(act, roll, lambda faces: False)
            act.emit(EdgeRolled(face, edges[0] if face <= 3 else edges[-1]))

    def arrivals(self, act: Act) -> list[BattleUnit]:
        if act.state.side is Side.ATTACKER or act.state.edge is None:
            return []
        where = _("%(edge)s edge: set them up wholly within 9″ of it, over 9″ from every enemy.")
        return reserves.called(act, where % {"edge": act.state.edge.label})

    def arrival_area(self, state: BattleState, side: Side) -> Area:
        return Area(
            edges=(state.edge,) if state.edge else (),
            depth=reserves.FROM_THE_EDGE * INCH,
            clear=reserves.FROM_THE_ENEMY * INCH,
        )

    def escape_terms(self) -> str:
        text = _("The carrier starts a move within %(inches)s″ of the exit point")
        return text % {"inches": AWAY_WITHIN}

    def carrier_starts_move(self, act: Act) -> None:
        if geometry(act).carrier_near_exit(AWAY_WITHIN):
            end(act, Side.ATTACKER, Ending.ESCAPED)


def _ask_carrier(act: Act, units: tuple[BattleUnit, ...]) -> str:
    answers = tuple(
        Option(model.id, unit.profile(model).name, unit.name)
        for unit in units
        for model in {model.kind: model for model in unit.living}.values()
    )
    return act.choose(
        Choice(
            key="carrier",
            player=Side.ATTACKER.value,
            prompt=_("Which model carries the Cache?"),
            rule="death-run",
            options=answers,
            likely=answers[0].value,
        )
    )
