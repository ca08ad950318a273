"""Hold Fast: up to three waves of three rounds, each from a new edge, against the survivors."""

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import Deploy, TryAgain
from rules.klaisus.battle.endings import end
from rules.klaisus.battle.lasting import expire_after_attempt
from rules.klaisus.battle.missions.base import Mission
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, Status
from rules.klaisus.battle.terms import Area
from rules.klaisus.layout import INCH, Edge
from rules.klaisus.muster import Side

CONTROL_WITHIN = 3
DEPLOYS_WITHIN = 6


class HoldFast(Mission):
    first_turn = Side.DEFENDER
    rounds = 3
    defender_picks_edge = True

    def deploy(self, act: Act, command: Deploy) -> None:
        unused = unused_edges(act.state)
        edge = command.edge or Edge(
            act.choose(
                Choice(
                    key="edge",
                    player=Side.DEFENDER.value,
                    prompt=_("From which edge does the Defender attack?"),
                    hint=_("The whole army sets up wholly within 6″ of it."),
                    rule="hold-fast",
                    options=tuple(Option(e.value, e.label) for e in unused),
                    likely=unused[0].value,
                )
            )
        )
        if edge not in unused:
            reason = _("The Defender must come from one of its edges that it has not yet used.")
            act.refuse("edge", reason, "hold-fast")
        act.emit(ev.Deployed(edge=edge))

    def deployment_area(self, state: BattleState, side: Side) -> Area:
        if side is Side.DEFENDER and state.edge:
            return Area(edges=(state.edge,), depth=DEPLOYS_WITHIN * INCH)
        return super().deployment_area(state, side)

    def turn_ends(self, act: Act) -> None:
        control = geometry(act).most_near_cache(CONTROL_WITHIN)
        act.emit(ev.ControlJudged(control))
        if control is Side.DEFENDER:
            end(act, control, ev.Ending.CAPTURED)
        if control and (act.state.round, act.state.side) == (self.rounds, Side.DEFENDER):
            end(act, control, ev.Ending.HELD)

    def winner_on_time(self, act: Act) -> Side | None:
        return None


def unused_edges(state: BattleState) -> tuple[Edge, ...]:
    edges = state.layout.defender_edges or (Edge.WEST, Edge.NORTH, Edge.EAST)
    used = {attempt.edge for attempt in state.attempts}
    return tuple(edge for edge in edges if edge not in used) or edges


def try_again(act: Act, command: TryAgain) -> None:
    if not command.again:
        act.emit(ev.AttemptDeclined())
        return
    expire_after_attempt(act)
    restored = {
        model.id: unit.profile(model).wounds
        for unit in act.state.units.values()
        for model in unit.models
        if unit.side is Side.DEFENDER or model.status is not Status.SLAIN
    }
    act.emit(ev.AttemptBegan(len(act.state.attempts) + 1, restored))
