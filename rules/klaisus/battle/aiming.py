"""The facts of the table that an attack turns on. Each is sought only if it changes a roll."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from rules.engine.action import Action, RefusedError
from rules.engine.words import gettext as _
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, enemy
from rules.klaisus.battle.commands import Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.hands import Order, assign
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleUnit, MoveKind
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.reach import app_measures
from rules.klaisus.battle.wielding import Wielder

Aimed: TypeAlias = list[tuple[Strike, list[Group]]]


def aura_outcome(
    wielder: Wielder, unit: BattleUnit, volleys: Sequence[Volley], *, melee: bool
) -> Callable[[Mapping[str, bool]], object]:
    """What the volleys would roll if that unit, the attacker or a target, were in some auras."""

    def outcome(ticks: Mapping[str, bool]) -> object:
        ticked, state = wielder.ticking(unit, ticks), wielder.state
        try:
            orders = assign(Action(state, apply), ticked, volleys, melee=melee)
        except RefusedError:
            return None
        return [Strike(ticked, state.units[o.volley.target]).prospect(o.groups) for o in orders]

    return outcome


def judge_auras(act: Act, wielder: Wielder, volleys: Sequence[Volley], *, melee: bool) -> Wielder:
    """Ask about the attacker's auras, then each target's."""
    targets = [enemy(act, wielder.unit, volley.target).id for volley in volleys]
    for key in dict.fromkeys((wielder.unit.id, *targets)):
        unit = act.state.units[key]
        settle(act, unit, aura_outcome(wielder, unit, volleys, melee=melee), wielder.topics(unit))
        wielder = wielder.in_state(act.state)
    return wielder


def stated(order: Order) -> list[Group]:
    """Its groups, divided at half range as the command says."""
    near, groups = order.volley.half_range, []
    if near is None:
        return order.groups
    for group in order.groups:
        close, far = group.split(near)
        near -= len(close.models)
        groups += [close._replace(half_range=True), far._replace(beyond=group.weapon.range / 2)]
    return [group for group in groups if group.models]


def aim(act: Act, wielder: Wielder, orders: Sequence[Order], cover: bool | None) -> Aimed:
    """Who can fire at each target. Everything is measured before any die is rolled."""
    aimed = []
    for key in dict.fromkeys(order.volley.target for order in orders):
        strike = Strike(wielder, act.state.units[key])
        groups = _in_range(act, strike, [order for order in orders if order.volley.target == key])
        groups = at_distance(act, strike, groups)
        if cover is not None:
            groups = [group._replace(cover=cover) for group in groups]
        elif strike.cover_matters(groups):
            groups = geometry(act).in_cover(wielder.unit, strike.target, groups)
        if groups:
            aimed.append((strike, groups))
    return aimed


def with_rate(strike: Strike, group: Group) -> Group:
    """Marks a Rapid Fire weapon to which half range makes no difference."""
    half = group.weapon.range / 2
    return group._replace(full_rate=group.rapid and half not in strike.limits(group))


def at_distance(act: Act, strike: Strike, groups: Sequence[Group]) -> list[Group]:
    """Divided at each distance that changes a roll, the nearest first. The order is kept."""
    found = list(groups)
    while limits := {group: near[0] for group in found if (near := strike.limits(group))}:
        inches = min(limits.values())
        asked = [group for group in found if limits.get(group) == inches]
        judged = geometry(act).closer_than(strike.unit, strike.target, asked, inches)
        found = [
            part
            for group in found
            for part in (_parts_of(group, judged) if group in asked else [group])
        ]
    return found


def _parts_of(group: Group, judged: Sequence[Group]) -> list[Group]:
    return [one for one in judged if one.weapon == group.weapon and one.models[0] in group.models]


def steadied(act: Act, strike: Strike, groups: list[Group]) -> list[Group]:
    """A real table does not say which models of a unit moved, so that is asked if it matters."""
    unit = strike.unit
    alone = len(unit.living) + unit.activity.slain == 1
    if act.state.on_map or alone or unit.activity.move in (None, MoveKind.ARRIVAL):
        return groups
    found, prompt = [], _("%(weapon)s: how many of the models that fire it moved?")
    for group in groups:
        matters = strike.differ(group, group._replace(stayed=True))
        if matters and not act.has_passed(f"heavy-moved:{group.models[0].id}"):
            moved, still = Asker(act).count(
                "heavy-moved", prompt, unit, group, "shooting", likely=True
            )
            found += [moved, still._replace(stayed=True)]
        else:
            found.append(group)
    return [group for group in found if group.models]


def _in_range(act: Act, strike: Strike, orders: Sequence[Order]) -> list[Group]:
    known: list[Group] = []
    unknown: list[Group] = []
    for order in orders:
        groups = [with_rate(strike, group) for group in order.groups]
        counted = order.volley.models is not None and not app_measures(act.state)
        if order.volley.half_range is not None or (counted and not groups[0].rapid):
            known += stated(order)
        else:
            unknown += groups
    found = geometry(act).in_range(strike.unit, strike.target, unknown) if unknown else []
    return [_past_half(group) for group in found] + known


def _past_half(group: Group) -> Group:
    far = group.rapid and not group.half_range
    return group._replace(beyond=group.weapon.range / 2) if far else group
