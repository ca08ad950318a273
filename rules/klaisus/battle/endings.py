"""The end of a battle, or of one attempt at Hold Fast."""

from typing import NoReturn

from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.state import BattleState, Status
from rules.klaisus.campaign import MAX_ATTEMPTS
from rules.klaisus.muster import Attempt, Scenario, Side


class Ended(Exception):  # noqa: N818 (it is no error)
    """Raised to stop the running command when a victory ends the battle."""


def end(act: Act, winner: Side | None, ending: ev.Ending, reason: str = "") -> NoReturn:
    state = act.state
    waves = state.scenario is Scenario.HOLD_FAST
    attempt = Attempt(
        winner=winner,
        rounds=state.round or None,
        conceded=ending is ev.Ending.CONCEDED,
        edge=state.edge if waves else None,
        survivors=survivors(state) if waves else None,
    )
    again = waves and winner is not Side.DEFENDER and len(state.attempts) + 1 < MAX_ATTEMPTS
    act.emit(ev.AttemptEnded(attempt, ending, not again, reason))
    raise Ended


def survivors(state: BattleState) -> tuple[tuple[int, ...], ...]:
    """For each Attacker's unit, how many of each kind of model are alive or have fled."""
    return tuple(
        tuple(
            sum(model.kind == kind and model.status is not Status.SLAIN for model in unit.models)
            for kind in range(len(unit.sheet.models))
        )
        for unit in state.units_of(Side.ATTACKER)
    )


def offered_winner(state: BattleState) -> Side | None:
    """The only side with anything left, on the table or in Reserve."""
    left = [side for side in Side if any(unit.living for unit in state.units_of(side))]
    return left[0] if len(left) == 1 else None
