"""Whole Space Crusade battles with nobody at the table."""

from dataclasses import replace

from rules.crusade.awards import winner
from rules.crusade.battle.checks import Act
from rules.crusade.battle.commands import Command
from rules.crusade.battle.game import CRUSADE, perform, report
from rules.crusade.battle.state import BattleState
from rules.crusade.board.missions import READY
from rules.crusade.lineup import ALIEN
from rules.crusade.opponent import AUTOPLAY
from rules.crusade.scoring import scores
from rules.crusade.simulation.at_random import AT_RANDOM
from rules.crusade.simulation.invariants import faults
from rules.crusade.simulation.starts import OPTIONS, start
from rules.engine.action import RefusedError
from rules.engine.simulation import BrokenInvariantError, Simulator

__all__ = ["AT_RANDOM", "OPTIONS", "SIMULATOR", "start"]

MARINES, ALIENS = "marines", "aliens"


def _camp_of(_state: BattleState, side: str) -> str:
    return ALIENS if side == ALIEN else MARINES


def _winner(state: BattleState) -> str | None:
    """The camp of the side that the campaign would promote: two squads that tie draw the battle."""
    totals = {side: score.total for side, score in scores(state.muster, report(state)).items()}
    side = winner(totals)
    return _camp_of(state, side) if side else None


def _perform(act: Act, command: Command) -> None:
    """A refusal after a roll would let a player see the dice and try again."""
    try:
        perform(act, command)
    except RefusedError as stop:
        if any(isinstance(part, int) for answer in act.answers for part in answer.value):
            fault = f"{command!r} was refused as {stop.refusal.code} after dice were rolled"
            raise BrokenInvariantError(fault) from stop
        raise


SIMULATOR: Simulator[BattleState, Command] = Simulator(
    autoplay=replace(AUTOPLAY, game=replace(CRUSADE, perform=_perform)),
    at_random=AT_RANDOM,
    missions=tuple(READY),
    camps=(MARINES, ALIENS),
    camp_of=_camp_of,
    faults=faults,
    rounds=lambda state: state.round,
    winner=_winner,
)
