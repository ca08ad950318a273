"""A keypad of what a unit may lose, and the panel that marks it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.battles.klaisus import forecasts, panels, turn
from campaigns.battles.klaisus.effects import GiveEffectForm
from campaigns.battles.klaisus.forces import Button, opens, play
from campaigns.battles.klaisus.light.rows import attack_links, attack_rows, joint_row, usual_kinds
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.light.losses import line_of, wounds_left
from rules.klaisus.battle.light.marks import may_be_heard
from rules.klaisus.battle.psychic import casts_left
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit, Figure
from rules.klaisus.phases import Phase

MAX_KEYS = 60
"""A greater loss is marked in two goes."""


class Key(NamedTuple):
    wounds: int
    label: str
    note: str = ""


def counts_models(line: Sequence[Figure]) -> bool:
    return all(model.wounds == 1 for model in line)


def forecast(line: Sequence[Figure], wounds: float, *, estimated: bool) -> str:
    """In the keypad's own measure: models, or wounds."""
    text = _("≈ %(count)s slain") if counts_models(line) else _("≈ %(count)s W lost")
    return forecasts.qualified(text % {"count": forecasts.figure(wounds)}, estimated=estimated)


def keys(line: Sequence[Figure]) -> list[Key]:
    """Each loss from one wound up. A bare number of models, if each has one wound."""
    losses = range(1, min(MAX_KEYS, sum(model.wounds for model in line)) + 1)
    return [Key(n, str(n)) if counts_models(line) else _worded(line, n) for n in losses]


def _worded(line: Sequence[Figure], wounds: int) -> Key:
    slain = list(wounds_left(line, wounds).values()).count(0)
    rest = wounds - sum(model.wounds for model in line[:slain])
    parts = [_slain(slain)] * bool(slain) + [_wounds(rest)] * bool(rest)
    return Key(wounds, *parts)


def _slain(count: int) -> str:
    return ngettext("%(count)d slain", "%(count)d slain", count) % {"count": count}


def _wounds(count: int) -> str:
    return _("−%(count)d W") % {"count": count}


def distinct(state: BattleState, line: Sequence[Figure]) -> list[tuple[Figure, str]]:
    """One model of each sort, with its name. None if they are all alike."""
    sorts: dict[tuple[int, str], tuple[Figure, str]] = {}
    for model in line:
        profile = state.unit_of(model.id).profile(model)
        words = [profile.name]
        if model.wounds < profile.wounds:
            words.append(_("%(left)d/%(full)d W") % {"left": model.wounds, "full": profile.wounds})
        if model.id == state.carrier:
            words.append(_("Has the Cache"))
        name = " · ".join(words)
        if sum(other.name == profile.name for other in state.unit_of(model.id).sheet.models) > 1:
            name += f" ({', '.join(weapon.name for weapon in profile.weapons)})"
        sorts.setdefault((model.kind, name), (model, name))
    return list(sorts.values()) if len(sorts) > 1 else []


def panel(state: BattleState, unit: BattleUnit) -> dict[str, Any]:
    line = line_of(state, unit)
    causes: list[tuple[str, bool | None]] = [("", None)]
    if may_be_heard(state, unit):
        causes = [
            (_("By a shot or a power, which raises the alarm"), True),
            (_("In close combat, or otherwise"), False),
        ]
    usual = usual_kinds(state, unit)
    psychic = turn.actions(state, unit, Phase.PSYCHIC) if casts_left(unit) else []
    return panels.unit_panel(state, unit) | {
        "victim": joint_row(state, unit),
        "counts_models": counts_models(line),
        "keypads": [(cause, _keypad(unit, line, loud)) for cause, loud in causes],
        "named": _named(state, unit, line),
        "attacks": attack_rows(state, unit),
        "actions": [
            *attack_links(state, unit, *(k for k in AttackKind if k not in usual)),
            *(psychic if unit.side is state.side and state.phase is not Phase.PSYCHIC else ()),
            opens(str(GiveEffectForm.title), "abilities", unit=unit.id),
            opens(_("Mortal wounds"), "mortal", unit=unit.id),
        ],
        "out_of_turn": [],
    }


def _keypad(unit: BattleUnit, line: Sequence[Figure], loud: bool | None) -> list[Button]:
    return [
        play(key.label, cmd.MarkLosses(unit.id, cmd.Losses(key.wounds), loud), note=key.note)
        for key in keys(line)
    ]


def _named(state: BattleState, unit: BattleUnit, line: Sequence[Figure]) -> list[Button]:
    return [
        play(
            name,
            cmd.MarkLosses(unit.id, cmd.Losses(wounds, (model.id,))),
            note=_slain(1) if wounds == model.wounds else _wounds(wounds),
        )
        for model, name in distinct(state, line)
        for wounds in sorted({1, model.wounds})
    ]
