"""A psyker's powers, as buttons."""

from django.utils.translation import gettext as _

from campaigns.battles.klaisus.forces import Button, opens, play
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import psychic
from rules.klaisus.battle.giving import reaches_anyone
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects.rules import Power


def power_buttons(state: BattleState, unit: BattleUnit) -> list[Button]:
    """Smite and its own powers, less those that it has tried, then a way to type another."""
    note = _terms(psychic.SMITE_CHARGE, psychic.smite_range(state, unit))
    smite = play(_("Smite"), cmd.Cast(unit.id), note=note)
    return [
        *([] if psychic.has_tried(unit, "") else [smite]),
        *(_own(state, unit, p) for p in unit.sheet.powers if not psychic.has_tried(unit, p.name)),
        opens(_("Other power"), "power", unit=unit.id),
    ]


def _own(state: BattleState, unit: BattleUnit, power: Power) -> Button:
    command, effects = cmd.Cast(unit.id, power.name), psychic.effects_within_range(power)
    if effects and power.applied and not reaches_anyone(state, unit, effects):
        return play(power.name, command, "irregular", _("No target"))
    return play(power.name, command, note=_terms(power.warp_charge, power.range))


def _terms(charge: int, inches: int) -> str:
    return f"{charge}+ · {inches}″" if inches else f"{charge}+"
