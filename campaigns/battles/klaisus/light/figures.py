"""The dice of a planned attack, in words. Every figure comes from its ``Strike``."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.klaisus.amounts import Amount
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.attacks import Need
from rules.klaisus.battle.light.attacks import Plan
from rules.klaisus.battle.weapons import weapon_name


class Cell(NamedTuple):
    figure: str
    notes: tuple[str, ...] = ()


class Figures(NamedTuple):
    weapon: str
    reminder: str
    cells: tuple[Cell, ...]
    """Dice, hit, wound, save and damage."""


def figures(plan: Plan) -> list[Figures]:
    return [
        Figures(
            _heading(groups[0].weapon),
            groups[0].weapon.notes,
            (
                Cell(_amount(rolls.volley.shots.amount, rolls.volley.weapons)),
                _need(rolls.volley.hit),
                _wound(rolls.wound, rolls.volley.strength),
                _by_kind(rolls.saves),
                Cell(_amount(rolls.volley.blows[0].damage.amount)),
            ),
        )
        for groups in plan.groups.values()
        for rolls in plan.strike.rolls(groups)
    ]


def ignoring(plan: Plan) -> list[str]:
    text = _("%(models)s: each lost wound is ignored on a %(need)d+.")
    return [
        text % {"models": ", ".join(names), "need": need.face}
        for need, names in plan.strike.ignoring().items()
        if not need.impossible
    ]


def _heading(weapon: Weapon) -> str:
    name = weapon_name(weapon.name)
    return name if weapon.type is WeaponType.MELEE else f"{name} · {weapon.range}″"


def _amount(amount: Amount, times: int = 1) -> str:
    count, plus = len(amount.dice) * times, amount.plus * times
    if not count:
        return str(plus)
    dice = f"{count if count > 1 else ''}{amount.dice[0].name.upper()}"
    return f"{dice}+{plus}" if plus else dice


def _need(need: Need) -> Cell:
    if need.automatic or need.impossible:
        return Cell(_("Auto") if need.automatic else "—")
    faces = "1" if need.reroll_up_to == 1 else f"1–{need.reroll_up_to}"
    again = (_("re-roll %(faces)s") % {"faces": faces},) if need.reroll_up_to else ()
    return Cell(f"{need.face}+", again)


def _wound(needs: Iterable[Need], strength: Amount) -> Cell:
    """A Strength that is rolled gives a range."""
    easiest, *others = map(_need, needs)
    if not others:
        return easiest
    rolled = _("Strength %(amount)s") % {"amount": _amount(strength)}
    return Cell(f"{easiest.figure}…{others[-1].figure}", (rolled, *easiest.notes))


def _by_kind(needs: Mapping[Need, list[str]]) -> Cell:
    """The roll of the commonest model, then those that differ."""
    (first, _names), *others = needs.items()
    cell = _need(first)
    apart = (f"{', '.join(names)} {_need(need).figure}" for need, names in others)
    return Cell(cell.figure, (*cell.notes, *apart))
