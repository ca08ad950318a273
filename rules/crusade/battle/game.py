"""Space Crusade as the battle log runs it, and the report that a battle amounts to."""

from collections import Counter

from rules.crusade.battle import aliens, cardplay, firing, melee, movement, turns
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.apply import apply
from rules.crusade.battle.board import aiming, walking
from rules.crusade.battle.board.commands import BoardCommand
from rules.crusade.battle.board.play import (
    check_order_of_play,
    correct_board,
    perform_board,
    settle_board,
)
from rules.crusade.battle.board.positions import has_board
from rules.crusade.battle.checks import Act, check_content
from rules.crusade.battle.corrections import correct
from rules.crusade.battle.deck.commands import DeckCommand
from rules.crusade.battle.deck.play import perform_deck, settle_deck
from rules.crusade.battle.events import Event
from rules.crusade.battle.goals.judge import judge_goals
from rules.crusade.battle.light.modes import set_mode
from rules.crusade.battle.light.play import check_mode, perform_light
from rules.crusade.battle.narration import narrate
from rules.crusade.battle.state import BattleState, Squad, Status
from rules.crusade.lineup import ALIEN
from rules.crusade.report import Fate, Kills, Report, SquadReport
from rules.engine.game import Game
from rules.engine.words import gettext as _

_AFTER_THE_END = (
    cmd.Correction,
    cmd.ClaimObjective,
    cmd.AnnounceSecondary,
    cmd.SetMode,
    cmd.MarkLoss,
    cmd.EraseMark,
)
_FATES = {
    Status.KILLED: Fate.KILLED,
    Status.LEFT_BEHIND: Fate.LEFT_BEHIND,
    Status.LURED: Fate.LURED,
}


def perform(act: Act, command: cmd.Command) -> None:
    if act.state.over and not isinstance(command, _AFTER_THE_END):
        act.impossible("over", _("The mission is over."), "mission-end")
    check_content(act, command)
    check_mode(act, command)
    check_order_of_play(act, command)
    on_board = has_board(act.state)
    match command:
        case cmd.Move() if on_board:
            walking.move(act, command)
        case cmd.Dock() if on_board:
            walking.dock(act, command)
        case cmd.Move():
            movement.move(act, command)
        case cmd.Fire():
            if shot := aiming.take_aim(act, command) if on_board else command:
                firing.fire(act, shot)
        case cmd.Fight():
            melee.fight(act, aiming.square_up(act, command) if on_board else command)
        case cmd.Dock():
            movement.dock(act, command)
        case cmd.Reveal():
            aliens.reveal(act, command)
        case cmd.PlayOrder():
            cardplay.play_order(act, command)
        case cmd.UseEquipment():
            cardplay.use_equipment(act, command)
        case cmd.EndTurn():
            turns.end_turn(act)
        case cmd.ClaimObjective():
            turns.claim_objective(act, command)
        case cmd.AnnounceSecondary():
            turns.announce_secondary(act)
        case cmd.DrawLastEvent():
            turns.draw_last_event(act)
        case cmd.EndMission():
            turns.end_mission(act, command)
        case cmd.SetMode():
            set_mode(act, light=command.light)
        case _ if isinstance(command, cmd.LightCommand):
            perform_light(act, command)
        case _ if isinstance(command, DeckCommand):
            perform_deck(act, command)
        case _ if isinstance(command, BoardCommand):
            perform_board(act, command)
        case _:
            correct(act, command)
            if isinstance(command, cmd.BoardCorrection):
                correct_board(act, command)
    settle_deck(act)
    settle_board(act)
    judge_goals(act)
    turns.end_if_no_marine_remains(act)


CRUSADE: Game[BattleState, cmd.Command, Event] = Game(
    name="crusade",
    state_type=BattleState,
    command_type=cmd.Command,
    event_type=Event,
    perform=perform,
    apply=apply,
    narrate=narrate,
)


def report(state: BattleState) -> Report:
    """The facts so far. Until the mission ends, a marine on the board counts as a survivor."""
    return Report(
        squads=tuple(_squad_report(state, squad) for squad in state.squads.values()),
        secondary_announced=state.secondary_announced,
        alien_adjustment=state.alien_adjustment,
    )


def _squad_report(state: BattleState, squad: Squad) -> SquadReport:
    marines = state.figures_of(squad.key)
    slots = {marine.id: marine.number for marine in marines}
    kills = Counter(
        (alien.kind, slots[alien.killer])
        for alien in state.figures_of(ALIEN)
        if alien.killer is not None and alien.killer in slots
    )
    return SquadReport(
        key=squad.key,
        fates=tuple(_FATES.get(marine.status, Fate.SURVIVED) for marine in marines),
        kills=tuple(Kills(kind, count, slot) for (kind, slot), count in kills.items()),
        primary=squad.primary,
        secondary=squad.secondary,
        adjustment=squad.adjustment,
    )
