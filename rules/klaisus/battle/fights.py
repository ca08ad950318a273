"""The Fight phase: who fights next, and a unit's pile-in, attacks and consolidation."""

from collections.abc import Sequence

from rules.engine.words import gettext as _
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.abilities import for_attack, offence
from rules.klaisus.battle.checks import Act, acting, enemy, ids, is_unalerted_sentry
from rules.klaisus.battle.commands import Fight, Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.movement import make_move
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.sentries import cry_out
from rules.klaisus.battle.shooting import choose_target
from rules.klaisus.battle.state import BattleState, BattleUnit, Modifiers, MoveKind, Phase
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.reach import app_measures
from rules.klaisus.battle.weapons import Arm, Order, arms, assign

PILE_IN = 3


def yet_to_fight(state: BattleState) -> tuple[BattleUnit, ...]:
    return tuple(
        unit
        for unit in state.units.values()
        if unit.on_table
        and (unit.activity.charged or state.foes_of(unit))
        and not (unit.activity.fought or is_unalerted_sentry(state, unit))
    )


def next_to_fight(state: BattleState) -> tuple[BattleUnit, ...]:
    """Chargers first; then the sides alternate, starting with the one whose turn it is."""
    waiting = yet_to_fight(state)
    side = state.last_to_fight.other if state.last_to_fight else state.side
    return (
        tuple(unit for unit in waiting if unit.activity.charged)
        or tuple(unit for unit in waiting if unit.side is side)
        or waiting
    )


def fight_targets(state: BattleState, unit: BattleUnit) -> tuple[BattleUnit, ...]:
    if not unit.activity.charged:
        return state.foes_of(unit)
    charged = (state.units[key] for key in unit.activity.charged)
    return tuple(target for target in charged if target.on_table)


def usual_blows(state: BattleState, unit: BattleUnit, target: str) -> tuple[Volley, ...]:
    """The default attacks: each model uses its most damaging weapon against this target."""
    strike = Strike(unit, state.units[target], offence(unit.modifiers))

    def harm(arm: Arm) -> float:
        return strike.expected(state, [Group(arm.weapon, arm.bearers[:1], attacks=1)]).wounds

    volleys, armed = [], set[str]()
    for arm in sorted(arms(unit, melee=True), key=harm, reverse=True):
        if not armed.issuperset(ids(arm.bearers)):
            volleys.append(Volley(arm.key, target))
            armed.update(ids(arm.bearers))
    return tuple(volleys)


def fight(act: Act, command: Fight) -> None:
    unit = acting(act, command.unit, Phase.FIGHT)
    _check_order(act, unit)
    modifiers = for_attack(act, unit, command)
    targets, volleys = fight_targets(act.state, unit), command.volleys
    if not volleys and (targets or command.target):
        target = command.target or choose_target(act, unit, targets, "fight")
        volleys = usual_blows(act.state, unit, enemy(act, unit, target).id)
    orders = assign(act, unit, volleys, modifiers, melee=True)
    if any(order.volley.target not in ids(targets) for order in orders):
        if unit.activity.charged:
            reason = _("A unit that charged attacks only what it charged.")
        else:
            reason = _("A unit attacks only enemies within 1″ of it.")
        act.refuse("fight-target", reason, "fight")
    act.emit(ev.Fought(unit.id))
    make_move(act, unit, MoveKind.PILE_IN, PILE_IN, automatic=not command.adjust)
    _attack(act, unit, orders, modifiers)
    enemies = act.state.on_table(unit.side.other)
    make_move(act, unit, MoveKind.CONSOLIDATION, PILE_IN, enemies, automatic=not command.adjust)


def _check_order(act: Act, unit: BattleUnit) -> None:
    names, due = {"unit": unit.name}, next_to_fight(act.state)
    if unit.activity.fought:
        act.refuse("fought", _("%(unit)s has already fought this turn.") % names, "fight")
    elif unit not in yet_to_fight(act.state):
        act.refuse("not-engaged", _("%(unit)s is not within 1″ of an enemy.") % names, "fight")
    elif unit not in due:
        reason = _("Chargers fight first, then the sides alternate: next is %(units)s.")
        act.refuse("fight-order", reason % {"units": ", ".join(u.name for u in due)}, "fight")


def _attack(act: Act, unit: BattleUnit, orders: Sequence[Order], modifiers: Modifiers) -> None:
    for key in dict.fromkeys(order.volley.target for order in orders):
        target, groups, unknown = act.state.units[key], list[Group](), list[Group]()
        for order in orders:
            if order.volley.target == key:
                counted = order.volley.models is not None and not app_measures(act.state)
                (groups if counted else unknown).extend(order.groups)
        if unknown:
            groups += geometry(act).can_fight(unit, target, unknown)
        Strike(unit, target, modifiers).resolve(act, groups)
        if groups:
            cry_out(act, target, unit)
