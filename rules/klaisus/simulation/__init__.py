"""Whole battles on the default maps, with nobody at the table."""

from dataclasses import replace

from rules.engine.simulation import Simulator
from rules.klaisus.battle.commands import Command
from rules.klaisus.battle.game import KLAISUS, result
from rules.klaisus.battle.state import BattleState
from rules.klaisus.campaign import MISSIONS
from rules.klaisus.muster import Side
from rules.klaisus.opponent import AUTOPLAY
from rules.klaisus.phases import TURN
from rules.klaisus.simulation.at_random import AT_RANDOM
from rules.klaisus.simulation.invariants import faults, perform_strictly
from rules.klaisus.simulation.starts import OPTIONS, start

__all__ = ["AT_RANDOM", "OPTIONS", "SIMULATOR", "start"]


def _rounds(state: BattleState) -> int:
    """Those of all the attempts, the one under way included."""
    ended = sum(attempt.rounds or 0 for attempt in state.attempts)
    return ended + (state.round if state.phase in TURN else 0)


SIMULATOR: Simulator[BattleState, Command] = Simulator(
    autoplay=replace(AUTOPLAY, game=replace(KLAISUS, perform=perform_strictly)),
    at_random=AT_RANDOM,
    missions=tuple(scenario.value for scenario in MISSIONS),
    camps=tuple(side.value for side in Side),
    camp_of=lambda state, side: side,
    faults=faults,
    rounds=_rounds,
    winner=lambda state: result(state).winner,
)
