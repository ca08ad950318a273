"""The Shooting phase."""

from collections.abc import Sequence

from rules.engine.questions import Choice
from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword, WeaponType
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.abilities import for_attack
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.checks import Act, acting, enemy, options
from rules.klaisus.battle.commands import Shoot, Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.sentries import raise_alarm
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table import reach
from rules.klaisus.battle.weapons import Order, arms, assign, may_fire, usable, usual
from rules.klaisus.phases import Phase

SCREENED_BELOW = 10
"""A CHARACTER with fewer Wounds can be shot only by the models to which it is the closest enemy."""


def grounded(unit: BattleUnit) -> bool:
    return unit.activity.move is MoveKind.FALL_BACK and not unit.has(Keyword.FLY)


def can_be_screened(unit: BattleUnit) -> bool:
    small = all(unit.profile(model).wounds < SCREENED_BELOW for model in unit.living)
    return unit.has(Keyword.CHARACTER) and small


def is_screenable(state: BattleState, unit: BattleUnit, target: BattleUnit) -> bool:
    """Pistols fired in combat have a rule of their own."""
    return can_be_screened(target) and not state.foes_of(unit)


def past_screens(
    act: Act, unit: BattleUnit, target: BattleUnit, orders: list[Order]
) -> list[Order] | None:
    """The orders without the models from which the target is screened. None if that is all."""
    if not is_screenable(act.state, unit, target):
        return orders
    aimed = [group for one in orders if one.volley.target == target.id for group in one.groups]
    clear = geometry(act).unscreened(unit, target, aimed)
    if not clear:
        return None
    able = {(group.weapon, model.id) for group in clear for model in group.models}

    def narrowed(order: Order) -> Order:
        groups = (
            group._replace(models=tuple(m for m in group.models if (group.weapon, m.id) in able))
            for group in order.groups
        )
        return order._replace(groups=[group for group in groups if group.models])

    kept = (narrowed(one) if one.volley.target == target.id else one for one in orders)
    return [order for order in kept if order.groups]


def shooting_targets(state: BattleState, unit: BattleUnit) -> tuple[BattleUnit, ...]:
    free = tuple(foe for foe in state.on_table(unit.side.other) if not state.foes_of(foe))
    return state.foes_of(unit) or free


def usual_shots(state: BattleState, unit: BattleUnit, target: str) -> tuple[Volley, ...]:
    available = usable(state, unit) or arms(unit, melee=False)
    return tuple(Volley(arm.key, target) for arm in usual(available))


def shoot(act: Act, command: Shoot) -> None:
    unit = acting(act, command.unit, Phase.SHOOTING)
    names = {"unit": unit.name}
    if unit.activity.shot:
        act.refuse("shot", _("%(unit)s has already shot this turn.") % names, "shooting")
    if grounded(unit):
        act.refuse("fell-back", _("%(unit)s Fell Back, so it cannot shoot.") % names, "shooting")
    modifiers = for_attack(act, unit, command)
    volleys = command.volleys or usual_shots(act.state, unit, _target(act, unit, command.target))
    orders = assign(act, unit, volleys, modifiers, melee=False)
    if not orders:
        act.impossible("no-weapon", _("%(unit)s has no weapon to fire.") % names, "shooting")
    for order in orders:
        _check_weapon(act, unit, order.groups[0])
    for key in dict.fromkeys(order.volley.target for order in orders):
        target = act.state.units[key]
        _check_target(act, unit, target)
        clear = past_screens(act, unit, target, orders)
        if clear is None:
            reason = _("%(target)s is a CHARACTER, and is not the closest visible enemy.")
            act.refuse("character", reason % {"target": target.name}, "shooting")
        orders = clear or orders
    aimed = aim(act, unit, orders, modifiers, command.cover)
    if not aimed:
        reason = _("No model of %(unit)s has range and sight.") % names
        act.impossible("out-of-range", reason, "shooting")
    fire(act, [(strike, _steadied(act, unit, groups)) for strike, groups in aimed])


def _steadied(act: Act, unit: BattleUnit, groups: list[Group]) -> list[Group]:
    """A real table does not say which models of a unit moved, so each Heavy weapon is asked."""
    alone = len(unit.living) + unit.activity.slain == 1
    if act.state.on_map or alone or unit.activity.move in (None, MoveKind.ARRIVAL):
        return groups
    found, prompt = [], _("%(weapon)s: how many of the models that fire it moved?")
    for group in groups:
        heavy = group.weapon.type is WeaponType.HEAVY and not group.weapon.auto_hit
        if heavy and not act.has_passed(f"heavy-moved:{group.models[0].id}"):
            moved, still = Asker(act).count(
                "heavy-moved", prompt, unit, group, "shooting", likely=True
            )
            found += [moved, still._replace(stayed=True)]
        else:
            found.append(group)
    return [group for group in found if group.models]


def stated(order: Order) -> list[Group]:
    """Its groups, divided at half range as the command says."""
    near, groups = order.volley.half_range or 0, []
    for group in order.groups:
        close, far = group.split(near if group.weapon.type is WeaponType.RAPID_FIRE else 0)
        near -= len(close.models)
        groups += [close._replace(half_range=True), far]
    return [group for group in groups if group.models]


def aim(
    act: Act,
    unit: BattleUnit,
    orders: Sequence[Order],
    modifiers: Modifiers,
    cover: bool | None,
    *,
    overwatch: bool = False,
) -> list[tuple[Strike, list[Group]]]:
    """Who can fire at each target. Everything is measured before any die is rolled."""
    aimed = []
    for key in dict.fromkeys(order.volley.target for order in orders):
        strike = Strike(unit, act.state.units[key], modifiers, overwatch=overwatch)
        groups = _in_range(act, strike, [order for order in orders if order.volley.target == key])
        if cover is not None:
            groups = [group._replace(cover=cover) for group in groups]
        elif strike.cover_matters(groups):
            groups = geometry(act).in_cover(unit, strike.target, groups)
        if groups:
            aimed.append((strike, groups))
    return aimed


def fire(act: Act, aimed: Sequence[tuple[Strike, list[Group]]]) -> None:
    """All of one unit's shots, if it has any."""
    if aimed:
        first = aimed[0][0]
        act.emit(ev.Shot(first.unit.id, first.overwatch))
        for strike, groups in aimed:
            strike.resolve(act, groups)
        raise_alarm(act, ev.AlarmCause.SHOT, first.unit)


def _in_range(act: Act, strike: Strike, orders: Sequence[Order]) -> list[Group]:
    known: list[Group] = []
    unknown: list[Group] = []
    for order in orders:
        rapid = order.groups[0].weapon.type is WeaponType.RAPID_FIRE
        counted = order.volley.models is not None and not reach.app_measures(act.state)
        if order.volley.half_range is not None or (counted and not rapid):
            known += stated(order)
        else:
            unknown += order.groups
    return (geometry(act).in_range(strike.unit, strike.target, unknown) if unknown else []) + known


def _target(act: Act, unit: BattleUnit, named: str | None) -> str:
    if named is not None:
        return enemy(act, unit, named).id
    targets = reach.shootable(act.state, unit, shooting_targets(act.state, unit))
    return choose_target(act, unit, targets, "shooting")


def choose_target(act: Act, unit: BattleUnit, targets: Sequence[BattleUnit], rule: str) -> str:
    if not targets:
        act.impossible("no-target", _("%(unit)s has no target.") % {"unit": unit.name}, rule)
    return act.choose(
        Choice(
            key="target",
            player=unit.side.value,
            prompt=_("Which unit does %(unit)s attack?") % {"unit": unit.name},
            rule=rule,
            options=options(targets),
            likely=targets[0].id,
        )
    )


def _check_weapon(act: Act, unit: BattleUnit, group: Group) -> None:
    if may_fire(act.state, unit, group.weapon):
        return
    names = {"unit": unit.name}
    if unit.activity.move is MoveKind.ADVANCE:
        reason = _("%(unit)s Advanced, so it fires only Assault weapons.")
        act.refuse("advanced", reason % names, "shooting")
    else:
        reason = _("%(unit)s is within 1″ of an enemy, so it fires only pistols.")
        act.refuse("engaged", reason % names, "shooting")


def _check_target(act: Act, unit: BattleUnit, target: BattleUnit) -> None:
    names, foes = {"unit": unit.name, "target": target.name}, act.state.foes_of(unit)
    if foes:
        if target not in foes or (len(foes) > 1 and not geometry(act).is_closest(unit, target)):
            reason = _("In combat, pistols fire only at the closest enemy.")
            act.refuse("pistol-target", reason, "shooting")
        return
    if act.state.foes_of(target):
        reason = _("%(target)s is within 1″ of a friendly unit.")
        act.refuse("target-engaged", reason % names, "shooting")
