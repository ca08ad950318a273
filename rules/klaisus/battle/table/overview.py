"""What the map shows for a selected unit. Nothing here changes the battle, or asks anything."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.action import Action
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import overview
from rules.klaisus.battle.aiming import Aimed, aim
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import Fight, Shoot
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.sentries import on_watch, spotting_range
from rules.klaisus.battle.shooting import hopeful, is_screenable, past_screens
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.table.measured import MeasuredGeometry, half_range
from rules.klaisus.battle.table.reach import DECLARED_WITHIN, app_measures
from rules.klaisus.battle.weapons import PLAIN, arms
from rules.klaisus.layout import INCH, Circle
from rules.klaisus.muster import Side
from rules.klaisus.odds import Expected
from rules.klaisus.phases import Phase
from rules.klaisus.table.bases import Base


class Reach(NamedTuple):
    """How far one weapon fires. An enemy base that touches one of its circles is within range."""

    name: str
    inches: int
    """The weapon's full range."""
    half: bool
    """Whether these circles are those of Rapid Fire's half range."""
    circles: tuple[Circle, ...]


class Prospect(NamedTuple):
    """An enemy unit as the selected one finds it. The counts are of the selected unit's models."""

    target: BattleUnit
    distance: int
    """Hundredths of an inch, rounded up, so that it never looks within a limit that it passes."""
    offered: bool
    """Whether the unit may pick it in this phase."""
    screened: bool
    """Whether it is a CHARACTER that cannot be shot, since each firer has a closer enemy."""
    in_range: int
    half_range: int
    covered: int
    """Those in range against which it has cover."""
    expected: Expected | None
    """What the usual attack does to it on average. None when nothing reaches it."""
    charge: int | None
    """The roll that a charge needs, before modifiers. None when it is too far to declare one."""


def weapon_ranges(state: BattleState, unit: BattleUnit) -> tuple[Reach, ...]:
    """The longest first."""
    table, found = MeasuredGeometry(state), []
    for arm in sorted(arms(unit, melee=False), key=lambda arm: -arm.weapon.range):
        bases, weapon = table.bases(unit, arm.bearers), arm.weapon
        found.append(Reach(arm.name, weapon.range, False, _around(bases, weapon.range * INCH)))
        if weapon.type is WeaponType.RAPID_FIRE:
            found.append(Reach(arm.name, weapon.range, True, _around(bases, half_range(weapon))))
    return tuple(reach for reach in found if reach.circles)


def spotting_circles(state: BattleState, unit: BattleUnit) -> tuple[Circle, ...]:
    """One for each sentry on watch. A base of this unit that touches one is spotted."""
    if unit.side is not Side.ATTACKER:
        return ()
    table = MeasuredGeometry(state)
    sentries = (base for sentry in on_watch(state) for base in table.bases(sentry))
    return _around(sentries, spotting_range(unit) * INCH)


def prospects(state: BattleState, unit: BattleUnit) -> tuple[Prospect, ...]:
    """Every enemy on the table, the nearest first."""
    table, found = MeasuredGeometry(state), []
    attacking = state.phase in (Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT)
    offered = overview.targets(state, unit) if attacking and unit.on_table else ()
    sighting = state.phase is Phase.SHOOTING and app_measures(state) and not state.foes_of(unit)
    shooting = arms(unit, melee=False) if state.phase is not Phase.CHARGE else ()
    longest = max((arm.weapon.range * INCH for arm in shooting), default=-1)
    wielder = hopeful(state, unit)
    for target in state.on_table(unit.side.other):
        if (apart := table.distance(unit, target)) is None:
            continue
        near = apart.length <= DECLARED_WITHIN * INCH
        groups, losses = list[Group](), None
        if state.phase is Phase.FIGHT:
            if target in offered:
                losses = expected(state, Fight(unit.id, target.id)).get(target.id)
        elif apart.length <= longest and (aimed := _aimed(state, Shoot(unit.id, target.id))):
            strike, groups = aimed[0]
            groups, losses = table.in_cover(unit, target, groups), strike.expected(groups)
        firers = groups or [Group(PLAIN, unit.living)]
        screened = (
            sighting
            and all(is_screenable(wielder, group, target) for group in firers)
            and not table.unscreened(unit, target, firers)
        )
        found.append(
            Prospect(
                target=target,
                distance=apart.length,
                offered=target in offered and not screened,
                screened=screened,
                in_range=_models(groups),
                half_range=_models([group for group in groups if group.half_range]),
                covered=_models([group for group in groups if group.cover]),
                expected=losses,
                charge=table.charge_distance(unit, [target]) if near else None,
            )
        )
    return tuple(sorted(found, key=lambda prospect: prospect.distance))


def strikes(state: BattleState, command: Shoot | Fight) -> Aimed:
    """The attacks on each target, at the measured range and cover. Empty if refused.

    A fight counts every model named, since the pile-in is still to come.
    """
    if isinstance(command, Fight) or not state.on_map:
        return overview.strikes(state, command)
    return _aimed(state, command)


def expected(state: BattleState, command: Shoot | Fight) -> dict[str, Expected]:
    """The average losses of each target of those attacks."""
    return {strike.target.id: strike.expected(groups) for strike, groups in strikes(state, command)}


def _aimed(state: BattleState, command: Shoot) -> Aimed:
    act: Act = Action(replace(state, by_hand=False) if state.by_hand else state, apply)
    plan = overview.planned(act, command)
    if plan is None:
        return []
    wielder, orders = plan
    for key in dict.fromkeys(order.volley.target for order in orders):
        orders = past_screens(act, wielder, state.units[key], orders) or orders
    return aim(act, wielder, orders, command.cover)


def _around(bases: Iterable[Base], length: int) -> tuple[Circle, ...]:
    return tuple(Circle(base.centre, base.radius + length) for base in bases)


def _models(groups: Sequence[Group]) -> int:
    return len({model.id for group in groups for model in group.models})
