"""Overwatch. It comes in the middle of another player's command, so it asks as little as it can."""

from collections.abc import Sequence

from rules.engine.questions import Choice, Option, Pick
from rules.engine.words import gettext as _
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle.aiming import aim, at_distance, judge_auras, with_rate
from rules.klaisus.battle.checks import Act, is_unalerted_sentry
from rules.klaisus.battle.commands import Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.hands import Order, assign, fire_together
from rules.klaisus.battle.shooting import fire
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.table.reach import DECLARED_WITHIN, app_measures, in_range
from rules.klaisus.battle.weapons import Arm, loaded, usual
from rules.klaisus.battle.wielding import Wielder
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.muster import Side

USUAL, COVER, OTHERWISE, HOLD = "usual", "cover", "otherwise", "hold"


def overwatch(act: Act, unit: BattleUnit, charger: BattleUnit) -> None:
    state = act.state
    if state.foes_of(unit) or is_unalerted_sentry(state, unit):
        return
    wielder, charger = Wielder(state, unit, overwatch=True), state.units[charger.id]
    available = [
        arm
        for arm in loaded(wielder)
        if in_range(state, unit, charger, [arm])
        and wielder.could_use(Group(arm.weapon, arm.bearers), charger)
    ]
    if not available:
        return
    strike, chosen = Strike(wielder, charger), usual(available)
    if not state.on_map:
        answer = _ask_once(act, strike, chosen, _close(act, strike, chosen))
        if answer in (USUAL, COVER):
            strike = _judged(act, strike, chosen)
            groups = [g._replace(cover=answer == COVER) for g in _close(act, strike, chosen)]
            fire(act, [(strike, at_distance(act, strike, groups))])
        if answer != OTHERWISE:
            return
    spare = [arm for arm in available if arm not in chosen]
    costly = any(wielder.granted(Kind.ONCE_A_BATTLE, Group(a.weapon, a.bearers)) for a in chosen)
    if costly or _noisy(state, unit) or any(_may_do_more(strike, arm, chosen) for arm in spare):
        chosen = _ask_weapons(act, wielder, available, chosen)
    strike = _judged(act, strike, chosen)
    fire(act, aim(act, strike.wielder, _orders(act, strike, chosen), None))


def _noisy(state: BattleState, unit: BattleUnit) -> bool:
    return state.quiet and unit.side is Side.ATTACKER


def _close(act: Act, strike: Strike, chosen: Sequence[Arm]) -> list[Group]:
    groups = (with_rate(strike, g) for order in _orders(act, strike, chosen) for g in order.groups)
    return [group._replace(half_range=group.rapid, within=DECLARED_WITHIN) for group in groups]


def _volleys(strike: Strike, chosen: Sequence[Arm]) -> list[Volley]:
    return [Volley(arm.key, strike.target.id) for arm in chosen]


def _orders(act: Act, strike: Strike, chosen: Sequence[Arm]) -> list[Order]:
    return assign(act, strike.wielder, _volleys(strike, chosen), melee=False)


def _judged(act: Act, strike: Strike, chosen: Sequence[Arm]) -> Strike:
    wielder = judge_auras(act, strike.wielder, _volleys(strike, chosen), melee=False)
    return Strike(wielder, act.state.units[strike.target.id])


def _ask_once(act: Act, strike: Strike, chosen: Sequence[Arm], groups: Sequence[Group]) -> str:
    """A charger is 12" away at most, so weapons, range and cover nearly always make one answer."""
    unit, names = strike.unit, {"unit": strike.unit.name, "target": strike.target.name}
    ranges = ", ".join(
        f"{arm.name} ½ {arm.weapon.range}″"
        if arm.weapon.type is WeaponType.RAPID_FIRE
        else f"{arm.name} {arm.weapon.range}″"
        for arm in chosen
    )
    rapid = any(group.half_range for group in groups)
    label = _("All, with Rapid Fire at half range") if rapid else _("All of them")
    answers = [Option(USUAL, label, ranges)]
    if strike.cover_matters(groups):
        answers.append(Option(COVER, _("The same, against cover")))
    answers.append(Option(OTHERWISE, _("Other weapons or ranges: ask me")))
    return act.choose(
        Choice(
            key=f"stand:{unit.id}",
            player=unit.side.value,
            prompt=_("Which models of %(unit)s fire Overwatch at %(target)s?") % names,
            hint=_("Firing raises the alarm.") if _noisy(act.state, unit) else "",
            rule="charge",
            options=(*answers, Option(HOLD, _("None of them"))),
            likely=USUAL,
        )
    )


def _may_do_more(strike: Strike, spare: Arm, chosen: Sequence[Arm]) -> bool:
    """Whether a model would on average do more with the spare weapon. Only the app can tell."""
    state = strike.wielder.state
    if not app_measures(state):
        return True
    table = MeasuredGeometry(state)

    def harm(model: Figure, fired: Sequence[Arm]) -> float:
        groups = [
            Group(arm.weapon, (model,), blind=arm.blind) for arm in fired if model in arm.bearers
        ]
        return strike.expected(table.in_range(strike.unit, strike.target, groups)).wounds

    return any(harm(model, [spare]) > harm(model, chosen) for model in spare.bearers)


def _ask_weapons(
    act: Act, wielder: Wielder, available: Sequence[Arm], likely: Sequence[Arm]
) -> list[Arm]:
    unit = wielder.unit
    keys = act.pick(
        Pick(
            key=f"overwatch:{unit.id}",
            player=unit.side.value,
            prompt=_("Which weapons does %(unit)s fire in Overwatch?") % {"unit": unit.name},
            hint=_("Firing raises the alarm.") if _noisy(act.state, unit) else "",
            rule="charge",
            options=tuple(Option(arm.key, arm.name, arm.weapon.type.label) for arm in available),
            likely=tuple(arm.key for arm in likely),
        )
    )
    known = {arm.key: arm for arm in available}
    picked = [known[key] for key in keys]
    # A profile that was ticked on purpose replaces the one that came ticked.
    switched = [arm for arm in picked if arm not in likely]
    return [
        arm
        for arm in picked
        if arm not in likely or not any(_replaces(wielder, other, arm) for other in switched)
    ]


def _replaces(wielder: Wielder, one: Arm, other: Arm) -> bool:
    same = bool(one.weapon.profile_of) and one.weapon.profile_of == other.weapon.profile_of
    return same and not fire_together(wielder, one.bearers[0], one.weapon, other.weapon)
