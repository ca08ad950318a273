"""What the opponent does next, phase by phase."""

from collections.abc import Iterator, Sequence
from random import Random

from rules.klaisus.battle.commands import Cast, Command, Deploy, EndPhase, TryAgain
from rules.klaisus.battle.overview import can_act
from rules.klaisus.battle.psychic import smite_range
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.opponent.close_combat import charges, fights
from rules.klaisus.opponent.movement import moves
from rules.klaisus.opponent.objectives import sneaking
from rules.klaisus.opponent.shooting import shots
from rules.klaisus.phases import Phase


def commands(state: BattleState, side: str, random: Random) -> Iterator[Command]:
    """Each command uses up a unit's action, and the last one ends the phase: no turn can loop."""
    units = [unit for unit in can_act(state) if unit.side == side]
    match state.phase:
        case Phase.DEPLOYMENT:
            yield Deploy()
        case Phase.INTERLUDE:
            yield TryAgain()
        case Phase.MOVEMENT:
            yield from moves(state, units)
        case Phase.PSYCHIC if not sneaking(state, state.side):
            yield from _smites(state, units)
        case Phase.SHOOTING if not sneaking(state, state.side):
            yield from shots(state, units)
        case Phase.CHARGE:
            yield from charges(state, units)
        case Phase.FIGHT:
            yield from fights(state, units)
    yield EndPhase()


def _smites(state: BattleState, psykers: Sequence[BattleUnit]) -> Iterator[Cast]:
    table = MeasuredGeometry(state)
    for psyker in psykers:
        if "" not in psyker.activity.powers and table.closest_enemies(
            psyker, smite_range(state, psyker)
        ):
            yield Cast(psyker.id)
