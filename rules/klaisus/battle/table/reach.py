"""What is worth offering on a map. When the referee measures, nothing is ruled out beforehand."""

from collections.abc import Sequence

from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.weapons import Arm
from rules.klaisus.layout import INCH
from rules.klaisus.table.distances import any_within

DECLARED_WITHIN = 12


def app_measures(state: BattleState) -> bool:
    return state.on_map and not state.by_hand


def in_range(
    state: BattleState, unit: BattleUnit, target: BattleUnit, available: Sequence[Arm]
) -> bool:
    """Whether any of these weapons may have range and sight."""
    if not app_measures(state):
        return True
    shortest_first = sorted(available, key=lambda arm: arm.weapon.range)
    longest = {
        (model, arm.blind): arm.weapon.range * INCH
        for arm in shortest_first
        for model in arm.bearers
    }
    table, farthest = MeasuredGeometry(state), max(longest.values(), default=0)
    return any_within(unit.bases.values(), target.bases.values(), farthest) and any(
        table.reaches(unit, model, target, length, blind)
        for (model, blind), length in longest.items()
    )


def chargeable(
    state: BattleState, unit: BattleUnit, targets: Sequence[BattleUnit]
) -> tuple[BattleUnit, ...]:
    if not app_measures(state):
        return tuple(targets)
    return tuple(MeasuredGeometry(state).within(unit, targets, DECLARED_WITHIN))
