"""The dice of a planned attack, in words. Every figure comes from its ``Strike``."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.battles.klaisus.attack_effects import rule_of
from rules.klaisus.amounts import Amount
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.attacks import Need
from rules.klaisus.battle.light.attacks import Plan
from rules.klaisus.battle.strikes import Pool, Strike
from rules.klaisus.battle.weapons import weapon_name
from rules.klaisus.effects.showing import Shown
from rules.klaisus.instructions import faces_shown
from rules.klaisus.volleys import NOTHING, ONE, Blow, OnHit, Target, Throw, save_against


class Cell(NamedTuple):
    figure: str
    notes: tuple[str, ...] = ()

    def noting(self, notes: Iterable[str]) -> "Cell":
        return Cell(self.figure, (*self.notes, *notes))


class Figures(NamedTuple):
    weapon: str
    rule: Shown | None
    cells: tuple[Cell, ...]
    """Dice, hit, wound, save and damage."""


_NO_ROLL = Cell("—")


def pools(plan: Plan) -> list[Pool]:
    return [pool for groups in plan.groups.values() for pool in plan.strike.pools(groups)]


def figures(plan: Plan) -> list[Figures]:
    found: list[Figures] = []
    for pool in pools(plan):
        weapon = pool.parts[0][0].weapon
        rule = rule_of(weapon)
        said = any(one.rule == rule for one in found)
        found.append(Figures(_heading(weapon), None if said else rule, _cells(plan.strike, pool)))
    return found


def ignoring(plan: Plan) -> list[str]:
    lost = _("%(models)s: each lost wound is ignored on a %(need)d+.")
    mortal = _("%(models)s: each mortal wound is ignored on a %(need)d+.")
    notes, everyone = [], {plan.strike.target.profile(m).name for m in plan.strike.kinds.values()}
    for pool in pools(plan):
        usual = _kinds_by(plan.strike, pool, Target.ignoring)
        special = _kinds_by(plan.strike, pool, lambda target: target.ignoring(mortal=True))
        notes += [(lost, need, names) for need, names in usual.items()]
        if pool.deals_mortal_wounds and special != usual:
            notes += [(mortal, need, names) for need, names in special.items()]

    def named(names: list[str]) -> str:
        return plan.strike.target.name if set(names) == everyone else ", ".join(names)

    worded = (
        text % {"models": named(names), "need": need.face}
        for text, need, names in notes
        if not need.impossible
    )
    return list(dict.fromkeys(worded))


def _cells(strike: Strike, pool: Pool) -> tuple[Cell, ...]:
    """A figure that some faces change has a note for those faces."""
    volley = pool.volley
    dice = _throw(volley.shots, volley.weapons)
    if volley.hit_rolls != ONE:
        dice = Cell(f"{dice.figure} ×{_amount(volley.hit_rolls)}", dice.notes)
    hit = _need(volley.hit).noting(_on(band.faces, _bonus(band)) for band in volley.on_hit)
    wound = (
        _wound(pool.wound_needs, volley.strength) if volley.blow or volley.on_wound else _NO_ROLL
    )
    save, damage = plain = _blow(strike, pool, volley.blow)
    for band in volley.on_wound:
        faces = range(max(band.faces.start, pool.wound_needs[0].face), band.faces.stop)
        other = _blow(strike, pool, band.blow)
        if faces and band.mortal_wounds != NOTHING:
            wound = wound.noting([_on(faces, _mortal(band.mortal_wounds))])
        if faces and other[0] != plain[0]:
            save = save.noting([_on(faces, " ".join((other[0].figure, *other[0].notes)))])
        if faces and other[1] != plain[1]:
            damage = damage.noting([_on(faces, other[1].figure)])
    return dice, hit, wound, save, damage


def _blow(strike: Strike, pool: Pool, blow: Blow | None) -> tuple[Cell, Cell]:
    """Its save and its damage."""
    if blow is None:
        return _NO_ROLL, _NO_ROLL

    def saves(ap: int) -> Cell:
        def need(target: Target) -> Need:
            return save_against(pool.volley, target.facing(blow), ap).need

        return _by_kind(_kinds_by(strike, pool, need))

    save, worst = saves(blow.ap.lowest), saves(blow.ap.highest)
    if save != worst:
        rolled = _("AP -%(amount)s") % {"amount": _amount(blow.ap.amount)}
        save = Cell(f"{save.figure}…{worst.figure}", (rolled, *save.notes))
    taken = {
        target.facing(blow).damage_taken(blow.damage.lowest) for target in pool.targets.values()
    }
    fixed = not blow.damage.dice and len(taken) == 1
    return save, Cell(str(taken.pop())) if fixed else _throw(blow.damage)


def _bonus(band: OnHit) -> str:
    parts = (
        band.harms_bearer and _("harms the bearer"),
        band.extra_hits != NOTHING and _("hits +%(n)s") % {"n": _amount(band.extra_hits)},
        band.further_attacks and _("attacks +%(n)s") % {"n": band.further_attacks},
        band.auto_wound and _("wounds with no roll"),
        band.mortal_wounds != NOTHING and _mortal(band.mortal_wounds),
        band.ends and _("no wound roll"),
    )
    return ", ".join(str(part) for part in parts if part)


def _mortal(amount: Amount) -> str:
    return _("mortal +%(n)s") % {"n": _amount(amount)}


def _on(faces: range, what: str) -> str:
    return _("on %(faces)s: %(what)s") % {"faces": faces_shown(faces[0], faces[-1]), "what": what}


def _kinds_by(strike: Strike, pool: Pool, need: Callable[[Target], Need]) -> dict[Need, list[str]]:
    kinds: dict[Need, list[str]] = {}
    for kind, model in strike.kinds.items():
        kinds.setdefault(need(pool.targets[kind]), []).append(strike.target.profile(model).name)
    return {roll: list(dict.fromkeys(names)) for roll, names in kinds.items()}


def _heading(weapon: Weapon) -> str:
    name = weapon_name(weapon.name)
    return name if weapon.type is WeaponType.MELEE else f"{name} · {weapon.range}″"


def _throw(throw: Throw, times: int = 1) -> Cell:
    notes = (
        throw.better and _("better of two"),
        throw.least and _("at least %(n)s") % {"n": throw.least},
        throw.most and _("at most %(n)s") % {"n": throw.most},
    )
    if times > 1 and any(notes):
        return Cell(f"{times}×{_amount(throw.amount)}", tuple(str(n) for n in notes if n))
    return Cell(_amount(throw.amount, times), tuple(str(note) for note in notes if note))


def _amount(amount: Amount, times: int = 1) -> str:
    counts = {die: amount.dice.count(die) * times for die in amount.dice}
    parts = [f"{count if count > 1 else ''}{die.name.upper()}" for die, count in counts.items()]
    plus = amount.plus * times
    return "+".join(parts) + (f"{plus:+}" if plus else "") if parts else str(plus)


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
