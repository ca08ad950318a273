"""Turns and rounds, the objectives, and the end of the mission."""

from rules.crusade.battle import events as ev
from rules.crusade.battle.board.positions import marines
from rules.crusade.battle.cardplay import scan_blips
from rules.crusade.battle.checks import Act, enforce, squad_named, unchanged
from rules.crusade.battle.commands import ClaimObjective, EndMission, Objective
from rules.crusade.battle.deck.timing import against_undrawn
from rules.crusade.battle.geometry import geometry
from rules.crusade.battle.goals.progress import lacks_secondary, names_secondary
from rules.crusade.battle.state import BattleState, Ending, Figure, Squad, Status
from rules.crusade.lineup import ALIEN
from rules.engine.words import gettext as _


def will_watch(state: BattleState, figure: Figure) -> bool:
    """Whether it goes on watch if its side's turn ends now."""
    return (
        state.muster.options.snap_fire
        and not state.light
        and figure.on_board
        and bool(figure.weapons)
        and not (figure.activity.attacked or figure.activity.waiting)
    )


def next_turn(state: BattleState) -> tuple[str, int] | None:
    """The side that plays next and its round, or None if time is up."""
    playing = [side for side in state.squads if state.on_board(side)]
    if state.turn == ALIEN:
        return (playing[0], state.round + 1) if playing else None
    for side in state.sides[state.sides.index(state.turn) + 1 :]:
        if side in playing:
            return side, state.round
    return None if state.round == state.last_round else (ALIEN, state.round)


def end_turn(act: Act) -> None:
    enforce(act, against_undrawn(act.state))
    state = act.state
    following = next_turn(state)
    watchers = tuple(each.id for each in state.on_board(state.turn) if will_watch(state, each))
    act.emit(ev.TurnEnded(state.turn, watchers if following else ()))
    if following is None:
        _finish(act, Ending.OUT_OF_TIME, strand=True)
        return
    side, number = following
    act.emit(ev.TurnBegan(side, number, last=number == state.last_round))
    if side != ALIEN:
        held = (gear.card for gear in state.squads[side].equipment)
        scan_blips(act, (card for card in held if not card.used_once))


def draw_last_event(act: Act) -> None:
    if act.state.last_round is not None:
        reason = _("The last event card has already been drawn.")
        act.impossible("already-drawn", reason, "mission-end")
    if act.state.turn != ALIEN:
        act.refuse("out-of-turn", _("Event cards are drawn in the alien turn."), "events")
    act.emit(ev.LastEventDrawn(act.state.round + 1))


def announce_secondary(act: Act) -> None:
    if act.state.secondary_announced:
        reason = _("The secondary mission has already been announced.")
        act.impossible("already-announced", reason, "scoring")
    _check_secondary(act)
    if not names_secondary(act.state):
        act.refuse("unnamed-secondary", _("The briefing names no secondary mission."), "scoring")
    act.emit(ev.SecondaryAnnounced())


def _check_secondary(act: Act) -> None:
    if lacks_secondary(act.state):
        act.impossible("no-secondary", _("This mission has no secondary mission."), "scoring")


def claim_objective(act: Act, command: ClaimObjective) -> None:
    def has(squad: Squad) -> bool:
        return squad.primary if command.objective is Objective.PRIMARY else squad.secondary

    if has(squad_named(act, command.side)) == command.achieved:
        unchanged(act)
    if command.achieved:
        if command.objective is Objective.SECONDARY and not act.state.secondary_announced:
            _check_secondary(act)
            reason = _("The secondary mission has not been announced.")
            act.refuse("not-announced", reason, "scoring")
            act.emit(ev.SecondaryAnnounced())
        if any(has(squad) for squad in act.state.squads.values()):
            act.refuse("already-achieved", _("Another squad has already achieved it."), "scoring")
    act.emit(ev.ObjectiveClaimed(command.side, command.objective, command.achieved))


def end_mission(act: Act, command: EndMission) -> None:
    _finish(act, Ending.EARLY, strand=command.strand)


def end_if_no_marine_remains(act: Act) -> None:
    state = act.state
    if not state.over and all(figure.alien for figure in state.on_board()):
        docked = any(figure.status is Status.DOCKED for figure in state.figures.values())
        act.emit(ev.MissionEnded(Ending.ALL_DOCKED if docked else Ending.WIPED_OUT))


def _finish(act: Act, ending: Ending, *, strand: bool) -> None:
    """A marine who stands in his own claw is never left behind."""
    remaining = marines(act.state)
    safe = geometry(act).in_own_claw(remaining) if strand else remaining
    for marine in remaining:
        act.emit(ev.Left(marine.id, Status.DOCKED if marine in safe else Status.LEFT_BEHIND))
    act.emit(ev.MissionEnded(ending))
