"""Effects that players enter by hand: modifiers, mortal wounds, command points, the re-roll."""

from msgspec import structs

from rules.engine.words import gettext as _
from rules.klaisus.amounts import amount
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, known_unit, present, reason
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.wounds import mortal_wounds
from rules.klaisus.muster import Side


def set_modifiers(act: Act, command: cmd.SetModifiers) -> None:
    check_modifiers(act, command.modifiers)
    act.emit(ev.ModifiersSet(known_unit(act, command.unit).id, command.modifiers))


def check_modifiers(act: Act, modifiers: Modifiers) -> None:
    if any(isinstance(v, int) and abs(v) > cmd.MAX_MODIFIER for v in structs.astuple(modifiers)):
        text = _("A modifier is from -%(limit)s to +%(limit)s.") % {"limit": cmd.MAX_MODIFIER}
        act.impossible("modifier", text, "abilities")
    rolls = (modifiers.invulnerable, modifiers.ignore_wounds)
    if any(roll is not None and not 2 <= roll <= 6 for roll in rolls):
        act.impossible("modifier", _("A roll to save or to ignore is from 2+ to 6+."), "abilities")


def inflict(act: Act, command: cmd.MortalWounds) -> None:
    unit = present(act, command.unit)
    try:
        wounds = amount(command.amount)
    except ValueError:
        act.impossible("amount", _("Give a number or a roll, such as 2, D3 or 2D6."), "abilities")
    mortal_wounds(act, unit, wounds, reason(act, command.reason))


def change_command_points(act: Act, command: cmd.ChangeCommandPoints) -> None:
    left = act.state.players[command.side].command_points + command.change
    if not 0 <= left <= cmd.MAX_COMMAND_POINTS:
        text = _("A side has from 0 to %(limit)s command points.")
        act.impossible("command-points", text % {"limit": cmd.MAX_COMMAND_POINTS}, "abilities")
    why = reason(act, command.reason)
    act.emit(ev.CommandPointsChanged(command.side, command.change, left, why))


def check_reroll(act: Act, side: Side) -> None:
    if act.state.players[side].reroll is CarryOver.NONE:
        act.impossible("no-reroll", _("That side has no re-roll left."), "campaign")


def offer_reroll(act: Act, command: cmd.OfferReroll) -> None:
    check_reroll(act, command.side)
    when = CarryOver.EVERY_ROLL if command.every_roll else CarryOver.KEY_ROLLS
    act.emit(ev.RerollOffered(command.side, when))
