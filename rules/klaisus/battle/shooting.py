"""The Shooting phase."""

from collections.abc import Mapping, Sequence

from rules.engine.questions import Choice
from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword
from rules.klaisus.battle import backfires
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.aiming import Aimed, aim, judge_auras, steadied
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, acting, enemy, ids, options
from rules.klaisus.battle.commands import Shoot, Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.hands import Order, assign
from rules.klaisus.battle.in_force import auras_on
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.resolving import resolve
from rules.klaisus.battle.sentries import raise_alarm
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.table import reach
from rules.klaisus.battle.weapons import loaded, usable, usual
from rules.klaisus.battle.wielding import Wielder, keep_ticks, take_statement
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.phases import Phase

SCREENED_BELOW = 10
"""A CHARACTER with fewer Wounds can be shot only by the models to which it is the closest enemy."""


def hopeful(state: BattleState, unit: BattleUnit) -> Wielder:
    """The unit in every aura that nobody has judged, so that what those allow is on offer."""
    unjudged = {aura.key: True for aura in auras_on(state, unit) if not aura.judged}
    return Wielder(state, unit).ticking(unit, unjudged)


def grounded(wielder: Wielder) -> bool:
    """Whether Falling Back has left it no weapon to fire."""
    unit = wielder.unit
    if unit.activity.move is not MoveKind.FALL_BACK or unit.has(Keyword.FLY):
        return False
    bars = (wielder.bar(Group(a.weapon, (m,))) for a in loaded(wielder) for m in a.bearers)
    return all(bar == "fell-back" for bar in bars)


def can_be_screened(unit: BattleUnit) -> bool:
    small = all(unit.profile(model).wounds < SCREENED_BELOW for model in unit.living)
    return unit.has(Keyword.CHARACTER) and small


def is_screenable(wielder: Wielder, group: Group, target: BattleUnit) -> bool:
    """Whether only the models to which the target is the closest enemy may fire."""
    foes = ids(wielder.state.foes_of(wielder.unit))
    if foes and not wielder.granted(Kind.FIRES_IN_COMBAT, group, target):
        return target.id in foes
    if target.id in foes:
        return False
    return can_be_screened(target) and not wielder.granted(Kind.PICKS_CHARACTERS, group, target)


def past_screens(
    act: Act, wielder: Wielder, target: BattleUnit, orders: list[Order]
) -> list[Order] | None:
    """The orders without the models from which the target is screened. None if that is all."""
    aimed = [group for one in orders if one.volley.target == target.id for group in one.groups]
    screenable = [group for group in aimed if is_screenable(wielder, group, target)]
    if not screenable:
        return orders
    clear = geometry(act).unscreened(wielder.unit, target, screenable)
    clear += [group for group in aimed if group not in screenable]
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


def shooting_targets(wielder: Wielder) -> tuple[BattleUnit, ...]:
    """The enemies that some weapon may be fired at. Only a map rules out the distant."""
    state, unit = wielder.state, wielder.unit
    return tuple(
        target
        for target in state.on_table(unit.side.other)
        if (available := usable(wielder, target)) and reach.in_range(state, unit, target, available)
    )


def usual_shots(wielder: Wielder, target: BattleUnit) -> tuple[Volley, ...]:
    available = usable(wielder, target) or usable(wielder) or loaded(wielder)
    return tuple(Volley(arm.key, target.id) for arm in usual(available))


def shoot(act: Act, command: Shoot) -> None:
    unit = acting(act, command.unit, Phase.SHOOTING)
    names = {"unit": unit.name}
    if unit.activity.shot:
        act.refuse("shot", _("%(unit)s has already shot this turn.") % names, "shooting")
    stated = keep_ticks(act, take_statement(act, unit, command))
    wielder = _ready(act, Wielder(act.state, act.state.units[unit.id], stated))
    if grounded(wielder):
        act.refuse("fell-back", _("%(unit)s Fell Back, so it cannot shoot.") % names, "shooting")
    volleys = command.volleys or usual_shots(wielder, _target(act, wielder, command.target))
    wielder = judge_auras(act, wielder, volleys, melee=False)
    orders = [_lawful(act, wielder, one) for one in assign(act, wielder, volleys, melee=False)]
    if not orders:
        act.impossible("no-weapon", _("%(unit)s has no weapon to fire.") % names, "shooting")
    for key in dict.fromkeys(order.volley.target for order in orders):
        target = act.state.units[key]
        _check_target(act, wielder, target, [o for o in orders if o.volley.target == key])
        clear = past_screens(act, wielder, target, orders)
        if clear is None and target in act.state.foes_of(wielder.unit):
            _refuse_pistols(act)
        elif clear is None:
            reason = _("%(target)s is a CHARACTER, and is not the closest visible enemy.")
            act.refuse("character", reason % {"target": target.name}, "shooting")
        orders = clear or orders
    aimed = aim(act, wielder, orders, command.cover)
    if not aimed:
        reason = _("No model of %(unit)s has range and sight.") % names
        act.impossible("out-of-range", reason, "shooting")
    aimed = [(strike, steadied(act, strike, groups)) for strike, groups in aimed]
    if not any(strike.pools(groups) for strike, groups in aimed):
        reason = _("The rules of those weapons do not let them fire at that target now.")
        act.impossible("conditions", reason, "abilities")
    fire(act, aimed)


def fire(act: Act, aimed: Aimed) -> None:
    """All of one unit's shots, if it has any."""
    if aimed:
        wielder = aimed[0][0].wielder
        act.emit(ev.Shot(wielder.unit.id, wielder.overwatch))
        harm = [one for strike, groups in aimed for one in resolve(act, strike, groups)]
        backfires.suffer(act, harm)
        raise_alarm(act, ev.AlarmCause.SHOT, wielder.unit)


def _ready(act: Act, wielder: Wielder) -> Wielder:
    """Ask about the auras that would let it fire other weapons."""

    def weapons(ticks: Mapping[str, bool]) -> object:
        return [(arm.key, arm.bearers) for arm in usable(wielder.ticking(wielder.unit, ticks))]

    settle(act, wielder.unit, weapons, (Topic.TARGET, Topic.MOVEMENT))
    return wielder.in_state(act.state)


def _target(act: Act, wielder: Wielder, named: str | None) -> BattleUnit:
    if named is None:
        named = choose_target(act, wielder.unit, shooting_targets(wielder), "shooting")
    return enemy(act, wielder.unit, named)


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


def _lawful(act: Act, wielder: Wielder, order: Order) -> Order:
    """Without the models that may not fire. If that is all of them, it is refused."""
    target = act.state.units[order.volley.target]
    if able := [group for group in order.groups if not wielder.bar(group, target)]:
        return order._replace(groups=able)
    bar = wielder.bar(order.groups[0], target)
    reason = {
        "fell-back": _("%(unit)s Fell Back, so it cannot shoot."),
        "advanced": _("%(unit)s Advanced, so it fires only Assault weapons."),
        "engaged": _("%(unit)s is within 1″ of an enemy, so it fires only pistols."),
    }[bar]
    if all(refusal.code != bar for refusal in act.overruled):
        act.refuse(bar, reason % {"unit": wielder.unit.name}, "shooting")
    return order


def _refuse_pistols(act: Act) -> None:
    reason = _("In combat, pistols fire only at the closest enemy.")
    act.refuse("pistol-target", reason, "shooting")


def _check_target(act: Act, wielder: Wielder, target: BattleUnit, orders: list[Order]) -> None:
    foes = ids(act.state.foes_of(wielder.unit))
    groups = [group for order in orders for group in order.groups]
    if foes and not all(wielder.granted(Kind.FIRES_IN_COMBAT, g, target) for g in groups):
        if target.id not in foes:
            _refuse_pistols(act)
    elif not all(wielder.may_aim(group, target) for group in groups):
        reason = _("%(target)s is within 1″ of a friendly unit.")
        act.refuse("target-engaged", reason % {"target": target.name}, "shooting")
