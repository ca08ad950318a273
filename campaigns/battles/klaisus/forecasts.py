"""What an attack does on average, in words."""

from collections.abc import Iterable, Sequence
from math import isclose

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleUnit, Figure
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.odds import Expected


def losses(target: BattleUnit, expected: Expected) -> str:
    wounds, slain = figure(expected.wounds), figure(expected.slain)
    if all(model.wounds == 1 for model in target.living):
        text = _("≈ %(count)s slain") % {"count": slain}
    elif len(target.living) == 1:
        text = _("≈ %(count)s W lost") % {"count": wounds}
    else:
        text = _("≈ %(wounds)s W, %(slain)s slain") % {"wounds": wounds, "slain": slain}
    return qualified(text, estimated=expected.estimated)


def qualified(forecast: str, *, estimated: bool) -> str:
    return _("%(forecast)s (estimate)") % {"forecast": forecast} if estimated else forecast


def figure(mean: float) -> str:
    return number_format(round(mean, 1), 1)


def own_risk(aimed: Sequence[tuple[Strike, Sequence[Group]]]) -> list[str]:
    """A line on what overheating costs the attacker, if it can cost anything."""
    risks = [risk for strike, groups in aimed for risk in strike.risks(groups)]
    total = _together(risks)
    if not total.wounds:
        return []
    lost = losses(aimed[0][0].unit, total)
    if all(isclose(risk.wounds, risk.slain * model.wounds) for model, risk in risks):
        lost = _("≈ %(count)s slain") % {"count": figure(total.slain)}
    return [_("Risk to the bearers: %(losses)s") % {"losses": lost}]


def _together(risks: Iterable[tuple[Figure, Expected]]) -> Expected:
    """A model with several such weapons is slain only once."""
    each: dict[str, Expected] = {}
    for model, risk in risks:
        so_far = each.get(model.id, Expected(0.0, 0.0))
        alive = 1 - so_far.slain
        wounds = min(model.wounds, so_far.wounds + alive * risk.wounds)
        each[model.id] = Expected(so_far.slain + alive * risk.slain, wounds)
    return Expected(sum(r.slain for r in each.values()), sum(r.wounds for r in each.values()))
