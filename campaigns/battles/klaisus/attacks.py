"""Picking a target: one tap attacks it with the usual weapons."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.battles.klaisus.attack_effects import reminders, rule_of
from campaigns.battles.klaisus.forces import Button, Row, opens, play, row
from campaigns.battles.klaisus.forecasts import losses
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import overview
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit
from rules.klaisus.battle.table import overview as measured
from rules.klaisus.battle.weapons import loaded
from rules.klaisus.battle.wielding import Wielder


def shoot(state: BattleState, unit: BattleUnit) -> dict[str, Any]:
    return {
        "heading": _("%(unit)s shoots at…") % {"unit": unit.name},
        "advice": _("Averages with the usual weapons, at long range and in the open."),
        "targets": _attacks(state, unit, cmd.Shoot),
        **_rules(state, unit, AttackKind.SHOOTING),
    }


def fight(state: BattleState, unit: BattleUnit) -> dict[str, Any]:
    pile_in = play(_("Only pile in and consolidate"), cmd.Fight(unit.id))
    return {
        "heading": _("%(unit)s fights…") % {"unit": unit.name},
        "advice": _("Averages with each model's best weapon, if all of them can fight."),
        "targets": _attacks(state, unit, cmd.Fight),
        "choices": [] if overview.targets(state, unit) else [pile_in],
        **_rules(state, unit, AttackKind.FIGHT),
    }


def _rules(state: BattleState, unit: BattleUnit, kind: AttackKind) -> dict[str, Any]:
    weapons = loaded(Wielder(state, unit), melee=kind is AttackKind.FIGHT)
    return {
        "weapon_rules": [rule for arm in weapons if (rule := rule_of(arm.weapon))],
        "attack_reminders": reminders(state, unit, overview.targets(state, unit), kind),
    }


def charge(state: BattleState, unit: BattleUnit) -> dict[str, Any]:
    enemies, label = state.on_table(unit.side.other), _("Declare")
    return {
        "heading": _("%(unit)s charges…") % {"unit": unit.name},
        "advice": _("A target must be within 12″. It fires Overwatch first."),
        "targets": [
            row(state, foe, play(label, cmd.Charge(unit.id, (foe.id,))), tappable=False)
            for foe in enemies
        ],
        "choices": [opens(_("Charge several units"), "charges", unit=unit.id)],
    }


def attack_buttons(
    state: BattleState, command: cmd.Shoot | cmd.Fight, *, allowed: bool = True
) -> list[Button]:
    """The way to the attack's form, then the attack itself with its expected casualties."""
    melee = isinstance(command, cmd.Fight)
    label, form = (_("Strike"), "blows") if melee else (_("Fire"), "volleys")
    options = opens(_("Options"), form, "quiet", unit=command.unit, target=command.target or "")
    if not allowed:
        return [options, play(label, command, "irregular")]
    forecast = measured.expected(state, command)
    note = "".join(losses(state.units[key], expected) for key, expected in forecast.items())
    return [options, play(label, command, "primary", note)]


def _attacks(state: BattleState, unit: BattleUnit, kind: type[cmd.Shoot | cmd.Fight]) -> list[Row]:
    """Those that the rules allow come first. The others need the referee's leave."""
    allowed = {foe.id for foe in overview.targets(state, unit)}
    return [
        row(
            state,
            foe,
            *attack_buttons(state, kind(unit.id, foe.id), allowed=foe.id in allowed),
            tappable=False,
        )
        for foe in sorted(state.on_table(unit.side.other), key=lambda foe: foe.id not in allowed)
    ]
