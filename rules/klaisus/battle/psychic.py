"""The Psychic phase: tests, Perils of the Warp, denial, Smite and a psyker's own powers."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.klaisus.amounts import amount
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, acting, enemy, is_unalerted_sentry, options
from rules.klaisus.battle.commands import MAX_POWER_LENGTH, Cast
from rules.klaisus.battle.dice import Faces, d6, throw
from rules.klaisus.battle.giving import bestow
from rules.klaisus.battle.holding import holding, log
from rules.klaisus.battle.in_force import auras_on, in_force
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.reminders import announce
from rules.klaisus.battle.sentries import raise_alarm
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.wounds import mortal_wounds
from rules.klaisus.effects.conditions import ranges
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Power
from rules.klaisus.effects.selection import Selection
from rules.klaisus.instructions import modifier, sentences, terms, total_needed
from rules.klaisus.phases import Phase

SMITE_CHARGE = 5
SMITE_RANGE = 18
GREATER_SMITE = 11
DENIAL_RANGE = 24
PERILS_RANGE = 6
HIGHEST_ROLL = 12
PERILS = ((1, 1), (6, 6))

T = TypeVar("T")


def casts_left(unit: BattleUnit) -> int:
    casts = max((unit.profile(model).casts for model in unit.living), default=0)
    return max(0, casts - len(unit.activity.powers))


def denials_left(unit: BattleUnit) -> int:
    denials = max((unit.profile(model).denials for model in unit.living), default=0)
    return max(0, denials - unit.activity.denials)


def power_name(power: str) -> str:
    return power or _("Smite")


def known_power(unit: BattleUnit, name: str) -> Power | None:
    return next((p for p in unit.sheet.powers if p.name.casefold() == name.casefold()), None)


def has_tried(unit: BattleUnit, power: str) -> bool:
    return power.casefold() in map(str.casefold, unit.activity.powers)


def effects_within_range(power: Power) -> tuple[Effect, ...]:
    """A reach that states no distance has the power's."""
    return tuple(
        replace(effect, to=replace(effect.to, inches=power.range))
        if power.range and effect.to and effect.to.inches is None
        else effect
        for effect in power.effects
    )


def smite_range(state: BattleState, unit: BattleUnit) -> int:
    return _range_of_smite(holding(state, unit))


def _range_of_smite(effects: Selection) -> int:
    return int(effects.last(Kind.SMITE_RANGE) or SMITE_RANGE)


def cast(act: Act, command: Cast) -> None:
    unit, name = acting(act, command.unit, Phase.PSYCHIC), command.power.strip()
    power = known_power(unit, name) or Power(name=name, warp_charge=command.warp_charge)
    charge = power.warp_charge if name else SMITE_CHARGE
    _check(act, unit, name, charge)
    if command.target is not None:
        enemy(act, unit, command.target)
    faces, total = _test(act, unit, name, charge)
    act.emit(ev.PowerTried(unit.id, power.name, faces, total, total >= charge))
    if (faces in PERILS and not _survives_perils(act, unit)) or total < charge:
        return
    if not _denied(act, unit, total):
        unit = act.state.units[unit.id]
        if name:
            bestow(act, unit, power.name, effects_within_range(power))
            announce(act, unit.side, power, unit.id)
        else:
            _smite(act, unit, total, command.target)
    raise_alarm(act, ev.AlarmCause.POWER, unit)


def _settled(
    act: Act,
    unit: BattleUnit,
    read: Callable[[Selection], T],
    enemy: BattleUnit | None = None,
    distance: int | None = None,
) -> T:
    """What the unit's effects come to, once its auras are judged. The log names those that act."""
    held = partial(holding, enemy=enemy, distance=distance)
    unit = settle(act, unit, lambda ticks: read(held(act.state, act.state.units[unit.id], ticks)))
    effects = held(act.state, unit)
    found = read(effects)
    log(act, unit, effects.acted)
    return found


def _test(act: Act, unit: BattleUnit, power: str, charge: int) -> tuple[Faces, int]:
    bonus = _settled(act, unit, lambda effects: effects.total(Kind.CAST_MODIFIER))

    def score(faces: Faces) -> int:
        return max(1, sum(faces) + bonus)

    prompt = _("%(unit)s: psychic test for %(power)s")
    prompt %= {"unit": unit.name, "power": power_name(power)}
    hint = sentences(
        terms(_("Warp charge %(charge)d") % {"charge": charge}, modifier(bonus)),
        _("A double 1 or a double 6 brings Perils of the Warp."),
    )
    goal = total_needed(lambda total: score((total,)) >= charge)
    roll = d6(unit.side, "cast", prompt, "psychic", 2, goal=goal, hint=hint)
    faces = throw(act, roll, lambda faces: score(faces) >= charge and faces not in PERILS)
    return faces, score(faces)


def _smite(act: Act, unit: BattleUnit, total: int, named: str | None) -> None:
    great = total >= GREATER_SMITE

    def damage(effects: Selection) -> str | None:
        greater = effects.last(Kind.GREATER_SMITE_DAMAGE) if great else None
        return greater or effects.last(Kind.SMITE_DAMAGE)

    inches = _settled(act, unit, _range_of_smite)
    if target := act.state.units.get(named or "") or _smitten(act, unit, inches):
        own = _settled(act, unit, damage, target)
        cause = "" if own else _("Smite inflicts D3, or D6 after a test of 11 or more.")
        mortal_wounds(act, target, amount(own or ("D6" if great else "D3")), cause=cause)


def _smitten(act: Act, unit: BattleUnit, inches: int) -> BattleUnit | None:
    closest = geometry(act).closest_enemies(unit, inches)
    if not closest or act.has_passed("smitten"):
        return next(iter(closest), None)
    answer = act.choose(
        Choice(
            key="smitten",
            player=unit.side.value,
            prompt=_("These units are equally close. Which does Smite strike?"),
            rule="psychic",
            options=options(closest),
            likely=closest[0].id,
        )
    )
    return act.state.units[answer]


def _check(act: Act, unit: BattleUnit, power: str, charge: int) -> None:
    if len(power) > MAX_POWER_LENGTH or not 2 <= charge <= HIGHEST_ROLL:
        reason = _("A power has a name of at most %(limit)s characters, and a charge from 2 to 12.")
        act.impossible("power", reason % {"limit": MAX_POWER_LENGTH}, "psychic")
    names = {"unit": unit.name, "power": power_name(power)}
    if not casts_left(unit):
        act.refuse("no-casts", _("%(unit)s can try no more powers this turn.") % names, "psychic")
    if has_tried(unit, power):
        reason = _("%(unit)s has already tried %(power)s this turn.")
        act.refuse("power-tried", reason % names, "psychic")


def _survives_perils(act: Act, unit: BattleUnit) -> bool:
    psykers = [model for model in unit.living if unit.profile(model).casts] or unit.living
    act.emit(ev.PerilsSuffered(unit.id))
    mortal_wounds(
        act, unit, amount("D3"), first=psykers, cause=_("Perils of the Warp strike the psyker.")
    )
    if any(act.state.model(model.id).wounds for model in psykers):
        return True
    others = [other for other in act.state.units.values() if other.on_table]
    for other in geometry(act).within(unit, others, PERILS_RANGE, likely=False):
        cause = _("Perils of the Warp have slain a psyker within 6″.")
        mortal_wounds(act, other, amount("D3"), cause=cause)
    return False


def _denied(act: Act, unit: BattleUnit, total: int) -> bool:
    state = act.state
    able = [
        u
        for u in state.on_table(unit.side.other)
        if denials_left(u) and not is_unalerted_sentry(state, u) and _best_denial(state, u) > total
    ]
    near = geometry(act).within(unit, able, DENIAL_RANGE, likely=True)
    if not near:
        return False
    answer = act.choose(
        Choice(
            key="deny",
            player=unit.side.other.value,
            prompt=_("Who tries to deny it? The roll must beat %(total)s.") % {"total": total},
            rule="psychic",
            options=(*options(near), Option("none", _("Let it pass"))),
            likely=near[0].id,
        )
    )
    if answer not in state.units:
        return False
    prompt = _("%(unit)s: Deny the Witch") % {"unit": state.units[answer].name}
    denier = state.units[answer]
    distance = _distance(act, denier, unit)
    bonus = _settled(act, denier, lambda found: found.total(Kind.DENY_MODIFIER), unit, distance)
    hint = _("Beat the psychic test of %(total)d, and the power has no effect.") % {"total": total}
    hint = sentences(terms(modifier(bonus)) if bonus else "", hint)
    goal = total_needed(lambda rolled: rolled + bonus > total)
    roll = d6(unit.side.other, "denial", prompt, "psychic", 2, goal=goal, hint=hint)
    faces = throw(act, replace(roll, about=(answer,)), lambda faces: sum(faces) + bonus > total)
    denied = sum(faces) + bonus > total
    act.emit(ev.DenialTried(answer, faces, denied))
    return denied


def _distance(act: Act, denier: BattleUnit, caster: BattleUnit) -> int:
    """The shortest range of a bonus to deny that the caster is within, if any."""
    found = (one.effect for one in in_force(act.state, denier))
    for inches in ranges(effect.when for effect in found if effect.kind is Kind.DENY_MODIFIER):
        if geometry(act).within(denier, [caster], inches, likely=False):
            return inches
    return DENIAL_RANGE


def _best_denial(state: BattleState, unit: BattleUnit) -> int:
    """With every bonus that an aura or a condition might give, and no penalty."""
    every = {aura.key: True for aura in auras_on(state, unit)}
    found = (one.effect for one in in_force(state, unit, ticks=every))
    return HIGHEST_ROLL + sum(max(0, int(e.value)) for e in found if e.kind is Kind.DENY_MODIFIER)
