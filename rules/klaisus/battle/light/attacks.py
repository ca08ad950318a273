"""An attack on request. Its command states what full refereeing would know or ask."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import backfires
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.aiming import stated
from rules.klaisus.battle.checks import Act, check_alerted, enemy, ids, known_unit, present
from rules.klaisus.battle.commands import Attack, Losses, Volley
from rules.klaisus.battle.fights import usual_blows
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.hands import assign
from rules.klaisus.battle.light.losses import companions, inflict, line_of
from rules.klaisus.battle.resolving import record, resolve
from rules.klaisus.battle.sentries import cry_out, raise_alarm
from rules.klaisus.battle.shooting import usual_shots
from rules.klaisus.battle.state import Activity, AttackKind, BattleState, BattleUnit
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.turns import catch_up
from rules.klaisus.battle.weapons import loaded, usual
from rules.klaisus.battle.wielding import Stated, Wielder, check_statement, keep_ticks
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.phases import Phase

_PHASES = {
    AttackKind.SHOOTING: Phase.SHOOTING,
    AttackKind.OVERWATCH: Phase.CHARGE,
    AttackKind.FIGHT: Phase.FIGHT,
}


class Plan(NamedTuple):
    """What an attack rolls. A card shows these same figures."""

    strike: Strike
    groups: dict[str, list[Group]]
    """By the key of their weapon."""
    targets: list[BattleUnit]
    """The strike's own, or several sentries."""

    @property
    def everyone(self) -> list[Group]:
        return [group for groups in self.groups.values() for group in groups]

    def shares(self) -> list[tuple[Strike, list[Group]]]:
        """The attacks on each target. Models are dealt out in turn, or their blows if too few."""
        whole, groups = self.strike, self.everyone
        if len(self.targets) == 1:
            return [(whole, groups)]
        singles = [group._replace(models=(model,)) for group in groups for model in group.models]
        if len(singles) < len(self.targets):
            singles = [blow for single in singles for blow in _blows(whole.wielder, single)]
        dealt: dict[str, list[Group]] = {target.id: [] for target in self.targets}
        for single, key in zip(singles, cycle(dealt)):
            dealt[key].append(single)
        return [
            (Strike(whole.wielder, one), dealt[one.id]) for one in self.targets if dealt[one.id]
        ]


def _blows(wielder: Wielder, group: Group) -> list[Group]:
    """Close combat attacks can be aimed one by one. A gun's shots cannot."""
    if not group.attacks:
        return [group]
    extra = tuple(wielder.granted(Kind.EXTRA_ATTACKS, group))
    return [
        group._replace(attacks=1),
        *[group._replace(attacks=1, used=extra)] * (group.attacks - 1),
    ]


def band(state: BattleState, unit: BattleUnit) -> BattleUnit:
    """The unit itself or, for a sentry, all of them as one unit that is never stored."""
    members = sorted(companions(state, unit), key=lambda member: not state.foes_of(member))
    if len(members) < 2:
        return unit
    kinds = list(dict.fromkeys(member.sheet.models[0] for member in members))
    return replace(
        unit,
        sheet=replace(unit.sheet, models=tuple(kinds)),
        models=tuple(replace(m.models[0], kind=kinds.index(m.sheet.models[0])) for m in members),
        activity=Activity(shot=unit.activity.shot, fought=unit.activity.fought),
    )


def wielder_of(state: BattleState, command: Attack) -> Wielder:
    """The attacker, as the command states it."""
    attacker = band(state, state.units[command.unit])
    done = replace(attacker.activity, move=command.move, earlier_move=None)
    attacker, overwatch = replace(attacker, activity=done), command.kind is AttackKind.OVERWATCH
    return Wielder(state, attacker, Stated.of(command), overwatch=overwatch)


def likely_volleys(
    state: BattleState, unit: BattleUnit, target: BattleUnit, kind: AttackKind
) -> tuple[Volley, ...]:
    """The usual weapons. A charger is within half range, and meets one sentry at a time."""
    attacker, wielder = band(state, unit), Wielder(state, unit)
    if kind is AttackKind.SHOOTING and attacker.is_band:
        return tuple(Volley(arm.key, target.id) for arm in usual(loaded(Wielder(state, attacker))))
    if kind is AttackKind.SHOOTING:
        return usual_shots(wielder, target)
    if kind is AttackKind.FIGHT:
        volleys = usual_blows(wielder, target)
    else:
        volleys = tuple(
            Volley(arm.key, target.id, half_range=len(arm.bearers))
            if arm.weapon.type is WeaponType.RAPID_FIRE
            else Volley(arm.key, target.id)
            for arm in usual(loaded(wielder))
        )
    return tuple(replace(volley, models=1) for volley in volleys) if attacker.is_band else volleys


def plan(act: Act, command: Attack) -> Plan:
    unit = present(act, command.unit)
    target = enemy(act, unit, command.target)
    volleys = command.volleys or likely_volleys(act.state, unit, target, command.kind)
    if any(volley.target != target.id for volley in volleys):
        act.impossible("targets", _("Record one attack for each target."))
    check_statement(act, command)
    wielder = wielder_of(act.state, command)
    attacker, strike = wielder.unit, Strike(wielder, target)
    groups: dict[str, list[Group]] = {}
    for order in assign(act, wielder, volleys, melee=command.kind is AttackKind.FIGHT):
        placed = (g._replace(cover=command.cover, within=command.within) for g in stated(order))
        groups.setdefault(order.volley.weapon, []).extend(placed)
    if not any(map(strike.pools, groups.values())):
        text = _("%(unit)s has no weapon to fire.") % {"unit": attacker.name}
        act.impossible("no-weapon", text, "shooting")
    targets = _targets(act, target, command.sentries, command.first)
    planned = Plan(strike, groups, targets)
    if len(planned.shares()) < len(targets):
        text = _("%(unit)s has too few attacks for that many sentries.") % {"unit": attacker.name}
        act.impossible("spread", text, "sentries")
    return planned


def _targets(act: Act, target: BattleUnit, count: int, first: Sequence[str]) -> list[BattleUnit]:
    """Sentries are aimed at in the order in which they fall."""
    owners = (act.state.unit_of(model.id) for model in line_of(act.state, target, first))
    units = list({unit.id: unit for unit in owners}.values())
    if not 1 <= count <= len(units):
        act.impossible("sentries", _("There are not that many sentries to aim at."), "sentries")
    return units[:count]


def attack(act: Act, command: Attack) -> None:
    unit, kind, lost = known_unit(act, command.unit), command.kind, command.lost
    check_alerted(act, unit)
    # Shooting in the other side's turn comes from an ability, and says nothing of the phase.
    if kind is not AttackKind.SHOOTING or unit.side is act.state.side:
        catch_up(act, _PHASES[kind])
    planned = plan(act, command)
    keep_ticks(act, Stated.of(command))
    target = planned.strike.target
    owners = (act.state.unit_of(m.id) for group in planned.everyone for m in group.models)
    attackers = tuple(dict.fromkeys(ids(owners)))
    act.emit(ev.AttackMade(attackers, target.id, kind, harmless=lost == 0))
    struck = [] if lost is None else inflict(act, target, Losses(lost, command.first))
    harm = []
    for strike, groups in planned.shares():
        if lost is None:
            harm += resolve(act, strike, groups, command.first)
        else:
            harm += record(act, strike, groups)
    backfires.suffer(act, harm)
    if kind is not AttackKind.FIGHT:
        raise_alarm(act, ev.AlarmCause.SHOT, unit)
        return
    for victim in max(struck, planned.targets, key=len):
        for key in attackers:
            _lock_in_combat(act, key, victim.id)
        cry_out(act, victim, unit)


def _lock_in_combat(act: Act, unit: str, target: str) -> None:
    foes = ids(act.state.foes_of(act.state.units[unit]))
    if act.state.units[unit].living and act.state.units[target].living and target not in foes:
        act.emit(ev.Engaged(unit, (*foes, target)))
