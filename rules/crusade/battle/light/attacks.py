"""An attack on request: rolled by the usual rules, or settled by the outcome that the table had."""

from rules.crusade.battle import commands as cmd
from rules.crusade.battle import events as ev
from rules.crusade.battle import firing, melee
from rules.crusade.battle.checks import Act, distinct_figures, within
from rules.crusade.battle.volley import trigger_of
from rules.crusade.battle.wounds import lose_life
from rules.crusade.content.equipment import Gear
from rules.engine.words import gettext as _


def roll_attack(act: Act, command: cmd.RollAttack) -> None:
    if isinstance(command.attack, cmd.Fire):
        firing.fire(act, command.attack)
    else:
        melee.fight(act, command.attack)


def mark_attack(act: Act, command: cmd.MarkAttack) -> None:
    """The outcome is final: the table has already rolled its re-rolls and dodges."""
    attack = command.attack
    if attack.target is None:
        act.impossible("no-target", _("An outcome needs a target."), "firing")
    attacker, target = distinct_figures(act, (attack.figure, attack.target))
    within(act, command.target_loses, 0, target.life)
    within(act, command.attacker_loses, 0, attacker.life if isinstance(attack, cmd.Fight) else 0)
    harmless = not (command.target_loses or command.attacker_loses)
    if isinstance(attack, cmd.Fire):
        if attack.back:
            firing.declare_return_shot(act, attack)
        weapon = firing.weapon_fired(act, attacker, attack.weapon)
        act.emit(ev.AttackMarked(attacker.id, target.id, weapon, harmless, trigger_of(attack)))
    else:
        act.emit(ev.AttackMarked(attacker.id, target.id, None, harmless))
        if card := attack.spends:
            melee.check_card(act, attacker, card)
            act.emit(ev.EquipmentUsed(attacker.side, Gear(card)))
    if command.target_loses:
        lose_life(act, target, command.target_loses, attacker)
    if command.attacker_loses:
        lose_life(act, attacker, command.attacker_loses, target)
