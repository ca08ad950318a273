"""The Psychic phase: tests, Perils of the Warp, denial and Smite."""

from msgspec.structs import replace

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.klaisus.amounts import amount
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, acting, enemy, is_unalerted_sentry, options
from rules.klaisus.battle.commands import MAX_POWER_LENGTH, Cast
from rules.klaisus.battle.dice import Faces, d6, throw
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.sentries import raise_alarm
from rules.klaisus.battle.state import BattleUnit
from rules.klaisus.battle.wounds import mortal_wounds
from rules.klaisus.instructions import modifier, sentences, terms, total_needed
from rules.klaisus.phases import Phase

SMITE_CHARGE = 5
SMITE_RANGE = 18
GREATER_SMITE = 11
DENIAL_RANGE = 24
PERILS_RANGE = 6
HIGHEST_ROLL = 12
PERILS = ((1, 1), (6, 6))


def casts_left(unit: BattleUnit) -> int:
    casts = max((unit.profile(model).casts for model in unit.living), default=0)
    return max(0, casts - len(unit.activity.powers))


def denials_left(unit: BattleUnit) -> int:
    denials = max((unit.profile(model).denials for model in unit.living), default=0)
    return max(0, denials - unit.activity.denials)


def power_name(power: str) -> str:
    return power or _("Smite")


def cast(act: Act, command: Cast) -> None:
    unit, power = acting(act, command.unit, Phase.PSYCHIC), command.power.strip()
    charge = command.warp_charge if power else SMITE_CHARGE
    _check(act, unit, power, charge)
    if command.target is not None:
        enemy(act, unit, command.target)

    def score(faces: Faces) -> int:
        return max(1, sum(faces) + unit.modifiers.psychic)

    prompt = _("%(unit)s: psychic test for %(power)s")
    prompt %= {"unit": unit.name, "power": power_name(power)}
    hint = sentences(
        terms(_("Warp charge %(charge)d") % {"charge": charge}, modifier(unit.modifiers.psychic)),
        _("A double 1 or a double 6 brings Perils of the Warp."),
    )
    goal = total_needed(lambda total: score((total,)) >= charge)
    roll = d6(unit.side, "cast", prompt, "psychic", 2, goal=goal, hint=hint)
    faces = throw(act, roll, lambda faces: score(faces) >= charge and faces not in PERILS)
    total = score(faces)
    act.emit(ev.PowerTried(unit.id, power, faces, total, total >= charge))
    if (faces in PERILS and not _survives_perils(act, unit)) or total < charge:
        return
    if not _denied(act, unit, total) and not power:
        named = act.state.units.get(command.target or "")
        target = named or _smitten(act, unit)
        if target:
            cause = _("Smite inflicts D3, or D6 after a test of 11 or more.")
            wounds = amount("D6" if total >= GREATER_SMITE else "D3")
            mortal_wounds(act, target, wounds, cause=cause)
    raise_alarm(act, ev.AlarmCause.POWER, unit)


def _smitten(act: Act, unit: BattleUnit) -> BattleUnit | None:
    closest = geometry(act).closest_enemies(unit, SMITE_RANGE)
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
    if power.casefold() in (tried.casefold() for tried in unit.activity.powers):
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
        if denials_left(u) and not is_unalerted_sentry(state, u)
    ]
    if total >= HIGHEST_ROLL:
        return False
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
    hint = _("Beat the psychic test of %(total)d, and the power has no effect.") % {"total": total}
    goal = total_needed(lambda rolled: rolled > total)
    roll = d6(unit.side.other, "denial", prompt, "psychic", 2, goal=goal, hint=hint)
    faces = throw(act, replace(roll, about=(answer,)), lambda faces: sum(faces) > total)
    act.emit(ev.DenialTried(answer, faces, sum(faces) > total))
    return sum(faces) > total
