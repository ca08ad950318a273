"""Weapons that harm their bearers: which models rolled low, and what they suffer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.questions import Number
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.amounts import Amount
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import grounds
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.events.attack_effects import Backfired
from rules.klaisus.battle.state import BattleUnit, Figure
from rules.klaisus.battle.strikes import Pool
from rules.klaisus.battle.weapons import weapon_name
from rules.klaisus.battle.wounds import after_losses, expendable_first, mortal_wounds
from rules.klaisus.effects.effect import Step
from rules.klaisus.effects.selection import added
from rules.klaisus.instructions import faces_shown
from rules.klaisus.rolling import Rolled
from rules.klaisus.volleys import NOTHING, OnHit


class HitDice(NamedTuple):
    rolled: Rolled
    owners: list[Figure]
    """Whose each die is. Empty if that is not known."""


class Backfire(NamedTuple):
    model: str
    weapon: str
    slain: bool
    wounds: Amount


def backfires(
    act: Act, unit: BattleUnit, pool: Pool, dice: Sequence[HitDice] = ()
) -> list[Backfire]:
    """With no ``dice``, the whole attack was rolled at the table."""
    low: dict[str, list[OnHit]] = {}
    for band in pool.volley.on_hit:
        if band.harms_bearer:
            for model, count in _low_dice(act, unit, pool, band, dice).items():
                low.setdefault(model, []).extend([band] * count)
    found = []
    for model, bands in low.items():
        once = [band.bearer_wounds_once for band in bands if band.bearer_wounds_once != NOTHING]
        wounds = added(*once[:1], *(band.bearer_wounds for band in bands))
        found.append(Backfire(model, pool.name, any(band.bearer_slain for band in bands), wounds))
    return found


def suffer(act: Act, harm: Sequence[Backfire]) -> None:
    """No save and no roll to ignore keeps alive a model that its weapon slays."""
    for key, weapon, slain, wounds in harm:
        unit, model = act.state.unit_of(key), act.state.model(key)
        if not model.wounds:
            continue
        act.emit(Backfired(key, weapon))
        if slain:
            act.emit(ev.Damaged(unit.id, {key: 0}))
            after_losses(act, unit.id)
        else:
            mortal_wounds(act, unit, wounds, first=[model], roller=unit.side)


def _low_dice(
    act: Act, unit: BattleUnit, pool: Pool, band: OnHit, dice: Sequence[HitDice]
) -> Counter[str]:
    """How many of each model's dice are in the band. One stands for any, if more do no more."""
    if dice and all(len(one.owners) == len(one.rolled.faces) == one.rolled.size for one in dice):
        shown = (pair for one in dice for pair in zip(one.owners, one.rolled.faces, strict=True))
        return Counter(model.id for model, face in shown if face in band.faces)
    volley = pool.volley
    each = volley.per_bearer * volley.shots.highest * volley.hit_rolls.highest
    each *= 1 + volley.hit_rolls.highest * max(one.further_attacks for one in volley.on_hit)
    left, missed = each * len(pool.models), band.faces[-1] < volley.hit.face
    if dice:
        left = sum(one.rolled.failures if missed else one.rolled.size for one in dice)
    certain = bool(dice) and band.faces == range(1, volley.hit.face)
    counts_dice = band.bearer_wounds != NOTHING and not band.bearer_slain and each > 1
    sorts = _sorts(act, unit, pool.models, apart=counts_dice)
    found: Counter[str] = Counter()
    for place, alike in enumerate(sorts, 1):
        owed = 0
        if certain and len(sorts) == place:
            unexplained = left if counts_dice else left - (each - 1) * found.total()
            owed = max(0, unexplained if counts_dice else -(-unexplained // each))
        most = min(left, each if counts_dice else len(alike))
        count = act.number(
            Number(
                key=f"backfire:{alike[0].id}:{band.faces[0]}",
                player=unit.side.value,
                prompt=_prompt(act, unit, pool, band, alike, counts_dice=counts_dice),
                hint=grounds.causes(pool, Step.HIT, band.causes, low=True),
                rule="abilities",
                about=(unit.id,),
                lowest=min(owed, most),
                highest=most,
                likely=min(owed, most),
            )
        )
        found.update([alike[0].id] * count if counts_dice else [m.id for m in alike[:count]])
        left -= count
    return found


def _sorts(
    act: Act, unit: BattleUnit, models: Sequence[Figure], *, apart: bool
) -> list[list[Figure]]:
    """Models that could stand in for each other go together, the most expendable first."""
    sorts: dict[object, list[Figure]] = {}
    for model in expendable_first(act.state, unit):
        if model in models:
            alone = apart or model.id == act.state.carrier
            sorts.setdefault(model.id if alone else (model.kind, model.wounds), []).append(model)
    return list(sorts.values())


def _prompt(
    act: Act, unit: BattleUnit, pool: Pool, band: OnHit, alike: list[Figure], *, counts_dice: bool
) -> str:
    who = act.state.model_name(alike[0].id) if len(alike) == 1 else unit.profile(alike[0]).name
    text = ngettext(
        "%(weapon)s: does a hit roll of %(model)s show %(faces)s? Tap 1 if so, or else 0.",
        "%(weapon)s: how many of the %(count)d × %(model)s have a hit roll that shows %(faces)s?",
        len(alike),
    )
    if counts_dice:
        text = _("%(weapon)s: how many hit rolls of %(model)s show %(faces)s?")
    faces = faces_shown(band.faces[0], band.faces[-1])
    return text % {
        "weapon": weapon_name(pool.name),
        "model": who,
        "count": len(alike),
        "faces": faces,
    }
