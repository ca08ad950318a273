"""Overwatch. It comes in the middle of another player's command, so it asks as little as it can."""

from collections.abc import Sequence

from rules.engine.questions import Choice, Option, Pick
from rules.engine.words import gettext as _
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle.abilities import offence
from rules.klaisus.battle.checks import Act, is_unalerted_sentry
from rules.klaisus.battle.commands import Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.shooting import aim, fire
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.table.reach import app_measures, in_range
from rules.klaisus.battle.weapons import Arm, Order, arms, assign, usual
from rules.klaisus.muster import Side

USUAL, COVER, OTHERWISE, HOLD = "usual", "cover", "otherwise", "hold"


def overwatch(act: Act, unit: BattleUnit, charger: BattleUnit) -> None:
    state = act.state
    if state.foes_of(unit) or is_unalerted_sentry(state, unit):
        return
    available = [arm for arm in arms(unit, melee=False) if in_range(state, unit, charger, [arm])]
    if not available:
        return
    strike, chosen = (
        Strike(unit, charger, offence(unit.modifiers), overwatch=True),
        usual(available),
    )
    if not state.on_map:
        groups = [_close(group) for order in _orders(act, strike, chosen) for group in order.groups]
        answer = _ask_once(act, strike, chosen, groups)
        if answer in (USUAL, COVER):
            fire(act, [(strike, [group._replace(cover=answer == COVER) for group in groups])])
        if answer != OTHERWISE:
            return
    spare = [arm for arm in available if arm not in chosen]
    if _noisy(state, unit) or any(_may_do_more(state, strike, arm, chosen) for arm in spare):
        chosen = _ask_weapons(act, unit, available, chosen)
    orders = _orders(act, strike, chosen)
    fire(act, aim(act, unit, orders, strike.modifiers, None, overwatch=True))


def _noisy(state: BattleState, unit: BattleUnit) -> bool:
    return state.quiet and unit.side is Side.ATTACKER


def _close(group: Group) -> Group:
    return group._replace(half_range=group.weapon.type is WeaponType.RAPID_FIRE)


def _orders(act: Act, strike: Strike, chosen: Sequence[Arm]) -> list[Order]:
    volleys = [Volley(arm.key, strike.target.id) for arm in chosen]
    return assign(act, strike.unit, volleys, strike.modifiers, melee=False)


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


def _may_do_more(state: BattleState, strike: Strike, spare: Arm, chosen: Sequence[Arm]) -> bool:
    """Whether a model would on average do more with the spare weapon. Only the app can tell."""
    if not app_measures(state):
        return True
    table = MeasuredGeometry(state)

    def harm(model: Figure, fired: Sequence[Arm]) -> float:
        groups = [Group(arm.weapon, (model,)) for arm in fired if model in arm.bearers]
        return strike.expected(state, table.in_range(strike.unit, strike.target, groups)).wounds

    return any(harm(model, [spare]) > harm(model, chosen) for model in spare.bearers)


def _ask_weapons(
    act: Act, unit: BattleUnit, available: Sequence[Arm], likely: Sequence[Arm]
) -> list[Arm]:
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
    switched = {arm.weapon.profile_of for arm in picked if arm not in likely} - {""}
    return [arm for arm in picked if arm not in likely or arm.weapon.profile_of not in switched]
