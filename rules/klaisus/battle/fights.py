"""The Fight phase: who fights next, and a unit's pile-in, attacks and consolidation."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.engine.action import Action, RefusedError
from rules.engine.words import gettext as _
from rules.klaisus.battle import backfires
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.aiming import judge_auras
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.checks import Act, acting, enemy, ids
from rules.klaisus.battle.commands import MAX_VOLLEYS, Fight, Volley
from rules.klaisus.battle.fight_order import begin_fight, next_to_fight, yet_to_fight
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.hands import Order, assign, gives_extra
from rules.klaisus.battle.movement import make_move
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.resolving import resolve
from rules.klaisus.battle.sentries import cry_out
from rules.klaisus.battle.shooting import choose_target
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.table.reach import app_measures
from rules.klaisus.battle.weapons import PLAIN_KEY, Arm, loaded
from rules.klaisus.battle.wielding import Wielder, keep_ticks, take_statement
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.phases import Phase

PILE_IN = 3


def fight_targets(state: BattleState, unit: BattleUnit) -> tuple[BattleUnit, ...]:
    if not unit.activity.charged:
        return state.foes_of(unit)
    charged = (state.units[key] for key in unit.activity.charged)
    return tuple(target for target in charged if target.on_table)


def ranked(wielder: Wielder, target: BattleUnit) -> list[Arm]:
    """Its melee weapons in the order in which models take them up: the most damaging first.

    One that gives extra attacks leaves the model's own to any other that beats bare hands.
    """
    strike, every = Strike(wielder, target), loaded(wielder, melee=True)

    def harm(arm: Arm) -> float:
        group = Group(arm.weapon, arm.bearers[:1], attacks=1)
        extra = tuple(wielder.granted(Kind.EXTRA_ATTACKS, group, target))
        return strike.expected([group._replace(used=extra)]).wounds

    harms = {arm.key: harm(arm) for arm in every} if len(every) > 1 else {PLAIN_KEY: 0}

    def rank(arm: Arm) -> tuple[float, ...]:
        own, bare = harms[arm.key], harms[PLAIN_KEY]
        extra = gives_extra(wielder, arm, target)
        return -(min(own, bare) if extra else own), not extra, -own

    return sorted(every, key=rank)


def when_chosen(wielder: Wielder, target: BattleUnit) -> list[Arm]:
    """The same order for weapons that a player picked: any other comes before bare hands."""
    every = ranked(wielder, target)
    return sorted(every, key=lambda a: a.key == PLAIN_KEY or gives_extra(wielder, a, target))


def usual_blows(wielder: Wielder, target: BattleUnit) -> tuple[Volley, ...]:
    """The default attacks: every weapon that a model has attacks left for, or that gives some."""
    volleys = [
        Volley(arm.key, target.id)
        for arm in ranked(wielder, target)
        if not wielder.granted(Kind.ONCE_A_BATTLE, Group(arm.weapon, arm.bearers), target)
    ]
    orders = assign(Action(wielder.state, apply), wielder, volleys[:MAX_VOLLEYS], melee=True)
    return tuple(order.volley for order in orders)


def fight(act: Act, command: Fight) -> None:
    unit = acting(act, command.unit, Phase.FIGHT)
    _check_order(act, unit)
    stated = take_statement(act, unit, command)
    wielder = Wielder(act.state, act.state.units[unit.id], stated)
    before = fight_targets(act.state, unit)
    volleys = command.volleys
    if not volleys and command.target:
        volleys = usual_blows(wielder, enemy(act, unit, command.target))
    orders = assign(act, wielder, volleys, melee=True)
    named = [act.state.units[key] for key in dict.fromkeys(one.volley.target for one in orders)]
    beyond = [target for target in named if target not in before]
    lawful = _check_targets(act, unit, beyond)
    begin_fight(act, unit)
    # A stored command may have chosen its target before the pile-in.
    with act.holding_back("target"):
        make_move(act, unit, MoveKind.PILE_IN, PILE_IN, automatic=not command.adjust)
    if lawful and beyond and not act.state.on_map:
        act.emit(ev.Engaged(unit.id, ids((*act.state.foes_of(unit), *beyond))))
    stated = keep_ticks(act, stated)
    wielder = Wielder(act.state, act.state.units[unit.id], stated)
    if lawful:
        volleys = _after_pile_in(act, wielder, volleys, before)
    wielder = judge_auras(act, wielder, volleys, melee=True)
    if volleys and not command.volleys:
        volleys = usual_blows(wielder, act.state.units[volleys[0].target])
    # The models are shared out from where they now stand, if the numbers given still allow it.
    with suppress(RefusedError):
        orders = assign(Action(act.state, apply), wielder, volleys, melee=True)
    _attack(act, wielder, orders)
    unit, enemies = act.state.units[unit.id], act.state.on_table(unit.side.other)
    if unit.living:
        make_move(act, unit, MoveKind.CONSOLIDATION, PILE_IN, enemies, automatic=not command.adjust)


def _check_targets(act: Act, unit: BattleUnit, beyond: Sequence[BattleUnit]) -> bool:
    """``beyond`` are those named that it cannot yet attack. False if the referee allows them."""
    if not beyond:
        return True
    if unit.activity.charged:
        reason = _("A unit that charged attacks only what it charged.")
    elif all(_pile_in_may_reach(act, unit, target) for target in beyond):
        return True
    else:
        reason = _("A unit attacks only enemies within 1″ of it.")
    act.refuse("fight-target", reason, "fight")
    return False


def _pile_in_may_reach(act: Act, unit: BattleUnit, target: BattleUnit) -> bool:
    if act.state.on_map:
        return bool(MeasuredGeometry(act.state).within(unit, [target], PILE_IN + 1))
    key = f"piles-in:{target.id}"
    prompt = _("Does its pile-in bring %(unit)s within 1″ of %(target)s?")
    prompt %= {"unit": unit.name, "target": target.name}
    return not act.has_passed(key) and Asker(act).yes(key, prompt, "fight", likely=True)


def _after_pile_in(
    act: Act,
    wielder: Wielder,
    volleys: tuple[Volley, ...],
    before: Sequence[BattleUnit],
) -> tuple[Volley, ...]:
    """The targets are chosen now. One that was named stands, unless the choice has changed."""
    unit = wielder.unit
    targets = fight_targets(act.state, unit)
    if app_measures(act.state):
        targets = tuple(target for target in targets if target in act.state.foes_of(unit))
    if not targets:
        return volleys
    if not volleys:
        return usual_blows(wielder, act.state.units[choose_target(act, unit, targets, "fight")])
    named = list(dict.fromkeys(volley.target for volley in volleys))
    widened = len(named) == 1 and not set(ids(targets)) <= {*ids(before), *named}
    chosen = {}
    for key in named:
        missed = app_measures(act.state) and key not in ids(targets)
        if (widened or missed) and not (len(targets) > 1 and act.has_passed("target")):
            likely_first = sorted(targets, key=lambda target: target.id != key)
            chosen[key] = choose_target(act, unit, likely_first, "fight")
    return tuple(replace(one, target=chosen.get(one.target, one.target)) for one in volleys)


def _check_order(act: Act, unit: BattleUnit) -> None:
    names, due = {"unit": unit.name}, next_to_fight(act.state)
    if unit.activity.fought:
        act.refuse("fought", _("%(unit)s has already fought this turn.") % names, "fight")
    elif unit not in yet_to_fight(act.state):
        act.refuse("not-engaged", _("%(unit)s is not within 1″ of an enemy.") % names, "fight")
    elif unit not in due:
        reason = _("Chargers fight first, then the sides alternate: next is %(units)s.")
        act.refuse("fight-order", reason % {"units": ", ".join(u.name for u in due)}, "fight")


def _attack(act: Act, wielder: Wielder, orders: Sequence[Order]) -> None:
    unit, harm = wielder.unit, list[backfires.Backfire]()
    for key in dict.fromkeys(order.volley.target for order in orders):
        target, groups, unknown = act.state.units[key], list[Group](), list[Group]()
        for order in orders:
            if order.volley.target == key:
                counted = order.volley.models is not None and not app_measures(act.state)
                (groups if counted else unknown).extend(order.groups)
        if unknown:
            groups += geometry(act).can_fight(unit, target, unknown)
        harm += resolve(act, Strike(wielder, target), groups)
        if groups:
            cry_out(act, target, unit)
    backfires.suffer(act, harm)
