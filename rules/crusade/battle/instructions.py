"""The words that tell a player which dice to roll, what they must beat, and why."""

from collections.abc import Iterator, Sequence

from rules.crusade.arcs import Arc
from rules.crusade.battle.events import Colour, Face
from rules.crusade.battle.plans import armour
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.weapons import (
    Pattern,
    Weapon,
)
from rules.crusade.dice import RED, WHITE
from rules.crusade.fights import Fight
from rules.crusade.reasons import reminder
from rules.crusade.shots import Shot
from rules.engine.dice import Die
from rules.engine.words import gettext as _
from rules.engine.words import ngettext


def handful(dice: Sequence[Die]) -> str:
    red, white = dice.count(RED), dice.count(WHITE)
    reds = ngettext("%(count)d red die", "%(count)d red dice", red) % {"count": red}
    whites = ngettext("%(count)d white die", "%(count)d white dice", white) % {"count": white}
    if red and white:
        return _("%(red)s and %(white)s") % {"red": reds, "white": whites}
    return reds if red else whites


def roll(dice: Sequence[Die]) -> str:
    return _("Roll %(dice)s.") % {"dice": handful(dice)}


def roll_again(face: Face) -> str:
    if face.colour is Colour.RED:
        return _("Re-roll 1 red die: the %(face)d.") % {"face": face.value}
    return _("Re-roll 1 white die: the %(face)d.") % {"face": face.value}


def to_wound(against: int) -> str:
    return _("It takes a total of %(needed)d to wound.") % {"needed": against + 1}


def to_beat(total: int) -> str:
    return _("The total to beat is %(total)d.") % {"total": total}


def to_roll_face(face: int) -> str:
    if face < max(RED.faces):
        return _("It takes a %(face)d or more.") % {"face": face}
    return _("It takes a %(face)d.") % {"face": face}


def armour_of(target: Figure, against: int) -> str:
    text = _("%(figure)s has armour %(armour)d, and loses 1 LP for each point above it.")
    return text % {"figure": target.label, "armour": against}


def highest_die() -> str:
    return _("Those next to the explosion are wounded if the highest die beats their armour.")


def of_shot(state: BattleState, target: Figure, weapon: Weapon, shot: Shot) -> Iterator[str]:
    yield armour_of(target, shot.armour)
    if shot.armour < armour(state, target):
        yield _("From the rear, armour is 1 lower.")
    if shot.stops:
        yield _("Any total above 0 ends its move.")
    elif weapon.pattern is Pattern.BLAST:
        yield highest_die()
    elif weapon.pattern is Pattern.BEAM:
        yield _("The same total hits everyone in the beam.")
    elif weapon.pattern is Pattern.SHARED and shot.spills:
        yield _("The total may be shared between targets.")
    yield from map(reminder, shot.why.reminders)
    if shot.rerolls or shot.forced_reroll:
        yield _("Give the first roll: any re-roll comes next.")


def of_fight(fight: Fight) -> Iterator[str]:
    yield _("The lower total loses the difference in LP. Armour does not count.")
    if fight.attacker.wounds_on_tie:
        yield _("A tie costs the target 1 LP.")
    if fight.defender.wounds_on_tie:
        yield _("A tie costs the attacker 1 LP.")
    if fight.arc is Arc.REAR:
        yield _("From the rear, the attacker cannot be hurt.")
    yield from map(reminder, fight.why.reminders)
    if fight.attacker.rerolls or fight.defender.rerolls:
        yield _("Give the first roll: any re-roll comes next.")


def against_defence(defender: Figure, dice: Sequence[Die]) -> str:
    if not dice:
        return to_beat(0)
    return _("Beat %(figure)s, who will roll %(dice)s.") % {
        "figure": defender.label,
        "dice": handful(dice),
    }
