"""What a screen shows of a battle. Nothing here changes it, or asks anything."""

from rules.engine.action import Action, RefusedError
from rules.klaisus.battle.aiming import Aimed, stated
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.charges import bar_to_charging
from rules.klaisus.battle.checks import Act, enemy, is_unalerted_sentry, present
from rules.klaisus.battle.commands import Fight, Shoot
from rules.klaisus.battle.fight_order import next_to_fight
from rules.klaisus.battle.fights import fight_targets, usual_blows
from rules.klaisus.battle.hands import Order, assign
from rules.klaisus.battle.morale import must_test
from rules.klaisus.battle.movement import moves_open_to
from rules.klaisus.battle.psychic import casts_left
from rules.klaisus.battle.shooting import hopeful, shooting_targets, usual_shots
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.reach import chargeable
from rules.klaisus.battle.weapons import Arm, loaded, usable
from rules.klaisus.battle.wielding import Stated, Wielder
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
            return not unit.activity.shot and bool(targets(state, unit))
        case Phase.CHARGE:
            return not bar_to_charging(state, unit) and bool(targets(state, unit))
    return False


def targets(state: BattleState, unit: BattleUnit) -> tuple[BattleUnit, ...]:
    """The enemies that the unit may pick in this phase. Only a map rules out the distant."""
    if state.phase is Phase.SHOOTING:
        return shooting_targets(hopeful(state, unit))
    if state.phase is Phase.FIGHT:
        return fight_targets(state, unit)
    enemies = state.on_table(unit.side.other)
    return chargeable(state, unit, enemies) if state.phase is Phase.CHARGE else enemies


def weapons(state: BattleState, unit: BattleUnit) -> list[Arm]:
    """Its melee weapons in the Fight phase; otherwise those that it may fire."""
    wielder = hopeful(state, unit)
    return loaded(wielder, melee=True) if state.phase is Phase.FIGHT else usable(wielder)


def planned(act: Act, command: Shoot | Fight) -> tuple[Wielder, list[Order]] | None:
    """What an attack amounts to before anything is measured. None if it is refused."""
    melee = isinstance(command, Fight)
    try:
        unit, volleys = present(act, command.unit), command.volleys
        wielder = Wielder(act.state, unit, Stated.of(command))
        if not volleys and command.target:
            target = enemy(act, unit, command.target)
            volleys = (usual_blows if melee else usual_shots)(wielder, target)
        return wielder, assign(act, wielder, volleys, melee=melee)
    except RefusedError:
        return None


def strikes(state: BattleState, command: Shoot | Fight) -> Aimed:
    """The attacks on each target, if every model named has range. Empty if it is refused."""
    plan = planned(Action(state, apply), command)
    if plan is None:
        return []
    wielder, orders = plan
    cover = isinstance(command, Shoot) and bool(command.cover)
    return [
        (
            Strike(wielder, state.units[key]),
            [g._replace(cover=cover) for o in orders if o.volley.target == key for g in stated(o)],
        )
        for key in dict.fromkeys(order.volley.target for order in orders)
    ]
