"""The end of a battle, or of one of the Defender's attempts."""

from rules.klaisus.battle.state import BattleState, Status
from rules.klaisus.muster import Side, Survivors


class Ended(Exception):  # noqa: N818 (it is no error)
    """Raised to stop the running command when a victory ends the battle."""


def survivors(state: BattleState) -> Survivors:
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
