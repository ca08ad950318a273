"""What a screen shows of a battle. Nothing here changes it, or asks anything."""

from rules.engine.action import Action, RefusedError
from rules.klaisus.battle.abilities import offence
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.charges import bar_to_charging
from rules.klaisus.battle.checks import Act, enemy, is_unalerted_sentry, present
from rules.klaisus.battle.commands import Fight, Shoot
from rules.klaisus.battle.fight_order import next_to_fight
from rules.klaisus.battle.fights import fight_targets, usual_blows
from rules.klaisus.battle.morale import must_test
from rules.klaisus.battle.movement import moves_open_to
from rules.klaisus.battle.psychic import casts_left
from rules.klaisus.battle.shooting import grounded, shooting_targets, stated, usual_shots
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.reach import chargeable, shootable
from rules.klaisus.battle.weapons import Arm, Order, arms, assign, usable
from rules.klaisus.odds import Expected
from rules.klaisus.phases import Phase


def can_act(state: BattleState) -> tuple[BattleUnit, ...]:
    """The units that may act now. In the Fight phase, those whose go it is."""
    if state.phase is Phase.FIGHT:
        return next_to_fight(state)
    if state.phase is Phase.MORALE:
        units = state.units_of(state.side) + state.units_of(state.side.other)
        return tuple(unit for unit in units if must_test(state, unit))
    return tuple(
        u
        for u in state.on_table(state.side)
        if not is_unalerted_sentry(state, u) and _free(state, u)
    )


def _free(state: BattleState, unit: BattleUnit) -> bool:
    match state.phase:
        case Phase.MOVEMENT:
            return bool(moves_open_to(state, unit))
        case Phase.PSYCHIC:
            return bool(casts_left(unit))
        case Phase.SHOOTING:
            ready = not unit.activity.shot and not grounded(unit)
            return bool(ready and usable(state, unit) and targets(state, unit))
        case Phase.CHARGE:
            return not bar_to_charging(state, unit) and bool(targets(state, unit))
    return False


def targets(state: BattleState, unit: BattleUnit) -> tuple[BattleUnit, ...]:
    """The enemies that the unit may pick in this phase. Only a map rules out the distant."""
    if state.phase is Phase.SHOOTING:
        return shootable(state, unit, shooting_targets(state, unit))
    if state.phase is Phase.FIGHT:
        return fight_targets(state, unit)
    enemies = state.on_table(unit.side.other)
    return chargeable(state, unit, enemies) if state.phase is Phase.CHARGE else enemies


def weapons(state: BattleState, unit: BattleUnit) -> list[Arm]:
    """Its melee weapons in the Fight phase; otherwise those that it may fire."""
    return arms(unit, melee=True) if state.phase is Phase.FIGHT else usable(state, unit)


def planned(act: Act, command: Shoot | Fight) -> tuple[Modifiers, list[Order]] | None:
    """What an attack amounts to before anything is measured. None if it is refused."""
    melee = isinstance(command, Fight)
    try:
        unit, volleys = present(act, command.unit), command.volleys
        if not volleys and command.target:
            target = enemy(act, unit, command.target).id
            volleys = (usual_blows if melee else usual_shots)(act.state, unit, target)
        modifiers = command.modifiers or offence(unit.modifiers)
        return modifiers, assign(act, unit, volleys, modifiers, melee=melee)
    except RefusedError:
        return None


def expected(state: BattleState, command: Shoot | Fight) -> dict[str, Expected]:
    """The average losses of each target, if every model named has range. Empty if it is refused."""
    plan = planned(Action(state, apply), command)
    if plan is None:
        return {}
    (modifiers, orders), unit = plan, state.units[command.unit]
    cover = isinstance(command, Shoot) and bool(command.cover)
    return {
        key: Strike(unit, state.units[key], modifiers).expected(
            state,
            [g._replace(cover=cover) for o in orders if o.volley.target == key for g in stated(o)],
        )
        for key in dict.fromkeys(order.volley.target for order in orders)
    }
