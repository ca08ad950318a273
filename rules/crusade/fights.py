"""The arithmetic of one hand-to-hand fight, for the battle engine and the odds alike."""

from typing import NamedTuple

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.content import effects as fx
from rules.crusade.content.effects import Roll
from rules.crusade.dice import RED, WHITE, pool
from rules.crusade.facing import weigh_arc
from rules.crusade.fighters import Fighter
from rules.crusade.options import Options
from rules.crusade.reasons import ATTACKER_REROLLS, TARGET_REROLLS, Note, Why, notes_of
from rules.crusade.shots import dodge_notes
from rules.engine.dice import Die
from rules.engine.words import gettext_noop as _

_OUTFLANKING = (Arc.SIDE, Arc.REAR)


class Losses(NamedTuple):
    attacker: int
    defender: int


class Hand(Struct, frozen=True, kw_only=True):
    """What one of the two figures brings to a fight."""

    dice: tuple[Die, ...]
    rerolls: int = 0
    wounds_on_tie: bool = False
    dodges: int = 0
    """On how many of the red die's six sides."""
    life: int | None = None
    """The LP that it has left, if known: no re-roll is spent on taking more."""
    why: Why = Why()


class Fight(Struct, frozen=True, kw_only=True):
    attacker: Hand
    defender: Hand
    arc: Arc | None = None
    """The arc that the attack counts as, if arcs play a part."""
    why: Why = Why()

    def losses(self, attack: int, defence: int) -> Losses:
        """The LP that these totals cost each figure, before any dodge."""
        if attack > defence:
            return Losses(0, attack - defence)
        if attack < defence:
            return Losses(0 if self.arc is Arc.REAR else defence - attack, 0)
        return Losses(int(self.defender.wounds_on_tie), int(self.attacker.wounds_on_tie))


def plan_fight(attacker: Fighter, defender: Fighter, arc: Arc | None, options: Options) -> Fight:
    notes: list[Note] = []
    arc = weigh_arc(defender, arc, options, notes)
    attack = _hand(attacker, defender, Roll.ATTACK, arc)
    defence = _hand(defender, attacker, Roll.DEFENCE, arc)
    words = _("The lower total loses the difference in LP. Armour does not count.")
    notes.append(Note(words, "hand-to-hand"))
    notes += notes_of(attack.why.dice, _("%(source)s changes the attacker's dice."))
    notes += notes_of(defence.why.dice, _("%(source)s changes the target's dice."))
    if arc in _OUTFLANKING:
        notes.append(Note(_("A tie costs the target 1 LP."), "facing"))
    notes += notes_of(attack.why.tie, _("%(source)s: a tie costs the target 1 LP."))
    notes += notes_of(defence.why.tie, _("%(source)s: a tie costs the attacker 1 LP."))
    if arc is Arc.REAR:
        notes.append(Note(_("From the rear, the attacker cannot be hurt."), "facing"))
    notes += notes_of(attack.why.rerolls, ATTACKER_REROLLS)
    notes += notes_of(defence.why.rerolls, TARGET_REROLLS)
    notes += dodge_notes(attacker)
    if defender.dodge != attacker.dodge:
        notes += dodge_notes(defender)
    reminders = tuple(dict.fromkeys(attacker.reminders + defender.reminders))
    why = Why(notes=tuple(notes), reminders=reminders)
    return Fight(attacker=attack, defender=defence, arc=arc, why=why)


def _hand(figure: Fighter, opponent: Fighter, roll: Roll, arc: Arc | None) -> Hand:
    attacks = roll is Roll.ATTACK
    gained = [
        each
        for each in figure.grants(fx.ExtraMeleeDice)
        if attacks or not each.effect.attacking_only
    ]
    lost = [
        each
        for each in opponent.grants(fx.OpponentLosesDie)
        if not (each.effect.attacking_only and attacks)
        and not (each.effect.aliens_only and figure.is_marine)
    ]
    strongest_first = pool(
        red=figure.kind.melee.count(RED) + sum(each.effect.red for each in gained),
        white=figure.kind.melee.count(WHITE) + sum(each.effect.white for each in gained),
    )
    outflanks = attacks and arc in _OUTFLANKING
    arc_settles_tie = outflanks if attacks else arc is Arc.REAR
    tie = None if arc_settles_tie else figure.source_of(fx.WoundsOnTie)
    rerolls = tuple(each.source for each in figure.rerolls(roll, opponent))
    changed_by = [each.source for each in gained] + [each.source for each in lost]
    return Hand(
        dice=strongest_first[len(lost) :],
        rerolls=len(rerolls),
        wounds_on_tie=outflanks or tie is not None,
        dodges=figure.dodges,
        why=Why(rerolls=rerolls, dice=tuple(dict.fromkeys(changed_by)), tie=(tie,) if tie else ()),
    )
