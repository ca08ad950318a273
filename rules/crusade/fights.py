"""The arithmetic of one hand-to-hand fight, for the battle engine and the odds alike."""

from typing import NamedTuple

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.content.equipment import (
    BIONIC_ARM,
    BOLT_PISTOLS,
    CLOSE_ASSAULT_BLADES,
    DIGITAL_WEAPONS,
)
from rules.crusade.content.skills import COUNTER_ATTACK, LIGHTNING_REFLEXES
from rules.crusade.dice import RED, WHITE, pool
from rules.crusade.facing import effective_arc
from rules.crusade.fighters import Fighter, Reroll
from rules.crusade.options import Options
from rules.engine.dice import Die


class Losses(NamedTuple):
    attacker: int
    defender: int


class Hand(Struct, frozen=True, kw_only=True):
    """What one of the two figures brings to a fight."""

    dice: tuple[Die, ...]
    rerolls: tuple[Reroll, ...] = ()
    wounds_on_tie: bool = False
    dodges: bool = False
    life: int | None = None
    """The LP that it has left, if known: no re-roll is spent on taking more."""


class Fight(Struct, frozen=True, kw_only=True):
    attacker: Hand
    defender: Hand
    arc: Arc | None = None
    """The arc that the attack counts as, if arcs play a part."""

    def losses(self, attack: int, defence: int) -> Losses:
        """The LP that these totals cost each figure, before any dodge."""
        if attack > defence:
            return Losses(0, attack - defence)
        if attack < defence:
            return Losses(0 if self.arc is Arc.REAR else defence - attack, 0)
        return Losses(int(self.defender.wounds_on_tie), int(self.attacker.wounds_on_tie))


def plan_fight(
    attacker: Fighter,
    defender: Fighter,
    arc: Arc | None,
    options: Options,
    *,
    melta_bomb: bool = False,
    photon_grenades: bool = False,
) -> Fight:
    """``melta_bomb`` spends that card on this attack; ``photon_grenades`` is the order in play."""
    arc = effective_arc(defender, arc, options)
    dazzled = photon_grenades and attacker.is_marine and not attacker.is_commander
    granted = {
        Reroll.BIONIC_ARM: attacker.commands_with(BIONIC_ARM),
        Reroll.DIGITAL_WEAPONS: attacker.commands_with(DIGITAL_WEAPONS),
        Reroll.XENOS_HUNTER: attacker.hunts(defender, options),
    }
    outflanks = arc in (Arc.SIDE, Arc.REAR)
    return Fight(
        attacker=Hand(
            dice=_dice(attacker, defender, extra_red=2 if melta_bomb else 0),
            rerolls=tuple(source for source, applies in granted.items() if applies),
            wounds_on_tie=outflanks or attacker.has(COUNTER_ATTACK, options),
            dodges=attacker.has(LIGHTNING_REFLEXES, options),
        ),
        defender=Hand(
            dice=_dice(defender, attacker, fewer=int(dazzled and not defender.is_marine)),
            rerolls=(Reroll.XENOS_HUNTER,) if defender.hunts(attacker, options) else (),
            wounds_on_tie=arc is not Arc.REAR and defender.has(COUNTER_ATTACK, options),
            dodges=defender.has(LIGHTNING_REFLEXES, options),
        ),
        arc=arc,
    )


def has_blades(figure: Fighter) -> bool:
    return figure.is_bolter_marine and figure.carries(CLOSE_ASSAULT_BLADES)


def _dice(
    figure: Fighter, opponent: Fighter, *, extra_red: int = 0, fewer: int = 0
) -> tuple[Die, ...]:
    usual = figure.kind.melee
    pistol = figure.is_bolter_marine and figure.carries(BOLT_PISTOLS)
    strongest_first = pool(red=usual.count(RED) + extra_red, white=usual.count(WHITE) + pistol)
    return strongest_first[fewer + has_blades(opponent) :]
