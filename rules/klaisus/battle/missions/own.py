"""A group's own mission, from the printed parts. The referee names its winner."""

from rules.engine.questions import REFEREE, Choice, Option, Pick
from rules.engine.words import gettext as _
from rules.klaisus.battle import reserves
from rules.klaisus.battle.checks import Act, options
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.endings import offered_winner
from rules.klaisus.battle.events import Deployed
from rules.klaisus.battle.missions.base import Mission
from rules.klaisus.battle.state import BattleUnit
from rules.klaisus.muster import OwnRules, Side

DRAW = "draw"


class OwnMission(Mission):
    def __init__(self, rules: OwnRules) -> None:
        self.rules = rules
        self.first_turn = rules.first_turn
        self.rounds = rules.rounds

    def deploy(self, act: Act, command: Deploy) -> None:
        held: list[str] = []
        for side in self.rules.reserves:
            held += act.pick(
                Pick(
                    key=f"held:{side}",
                    player=side.value,
                    prompt=_("Which units does %(player)s hold in Reserve?")
                    % {"player": act.state.players[side].label},
                    rule="reserves",
                    options=options(u for u in act.state.on_table(side) if not u.sentry),
                )
            )
        act.emit(Deployed(tuple(held)))

    def arrivals(self, act: Act) -> list[BattleUnit]:
        state = act.state
        waiting = state.reserves(state.side) if state.round > 1 else ()
        if reserves.may_arrive_late(state, state.side) or state.side not in self.rules.reserves:
            waiting = tuple(unit for unit in waiting if not reserves.arrives_beyond(state, unit))
        return reserves.rolled_for(act, waiting)

    def winner_on_time(self, act: Act) -> Side | None:
        offered = offered_winner(act.state)
        sides = (Option(side.value, side.label, act.state.players[side].label) for side in Side)
        answer = act.choose(
            Choice(
                key="winner",
                player=REFEREE,
                prompt=_("The battle is over. Who has won?"),
                hint=self.rules.objective,
                rule="own-missions",
                options=(*sides, Option(DRAW, _("It is a draw"))),
                likely=offered.value if offered else DRAW,
            )
        )
        return None if answer == DRAW else Side(answer)
