"""Expected damage from the exact odds, as a fraction of the target: 1 is a certain kill."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.content import effects as fx
from rules.crusade.content.equipment import Equipment
from rules.crusade.dice import RED
from rules.crusade.fighters import Fighter
from rules.crusade.fights import plan_fight
from rules.crusade.odds import odds_of
from rules.crusade.options import Options
from rules.crusade.shots import Shot, plan_shot
from rules.engine.dice import Die

_WOUNDS_ALONE = 0.75
"""A figure fights as well with one LP as with six, so lost LP count for less than its death."""


class Combatant(NamedTuple):
    fighter: Fighter
    life: int


class FightDamage(NamedTuple):
    dealt: float
    suffered: float


@lru_cache(maxsize=4096)
def shot_damage(
    firer: Fighter, target: Combatant, options: Options, aimed: bool = False, partners: int = 0
) -> Mapping[Arc, float]:
    joined_by = [firer] * partners
    return {
        arc: damage_of(
            plan_shot(firer, target.fighter, arc, options, aimed=aimed, joined_by=joined_by),
            target.life,
        )
        for arc in Arc
    }


def damage_of(shot: Shot, life: int) -> float:
    return _share(odds_of(shot).target_loses, life)


@lru_cache(maxsize=4096)
def fight_damage(
    attacker: Combatant,
    defender: Combatant,
    arc: Arc,
    options: Options,
    card: Equipment | None = None,
) -> FightDamage:
    fight = plan_fight(attacker.fighter.spending(card), defender.fighter, arc, options)
    if card and card.first(fx.ExtraMeleeDice):
        # Re-rolls add little to so many dice, and would take longer to solve than a whole turn.
        fight = replace(fight, attacker=replace(fight.attacker, rerolls=0))
    odds = odds_of(fight)
    return FightDamage(
        _share(odds.target_loses, defender.life), _share(odds.attacker_loses, attacker.life)
    )


@lru_cache(maxsize=256)
def hazard_damage(dice: tuple[Die, ...], armour: int, life: int) -> float:
    """The damage of dice with no re-roll: a card's attack, or a beam on its way."""
    return damage_of(Shot(dice=dice, armour=armour), life)


@lru_cache(maxsize=256)
def blast_damage(dice: tuple[Die, ...], armour: int, life: int) -> float:
    """The damage beside a blast's square, where the highest die counts."""
    at_most = [
        prod(Fraction(sum(face <= top for face in die.faces), len(die.faces)) for die in dice)
        for top in range(armour, max(RED.faces) + 1)
    ]
    return _share([Fraction(high - low) for low, high in pairwise([0, *at_most])], life)


@lru_cache(maxsize=256)
def halting_chance(watcher: Fighter) -> float:
    """The chance that a snap shot totals 1 or more, before any re-roll."""
    return damage_of(Shot(dice=watcher.gun.dice, armour=0), 1) if watcher.gun else 0.0


def _share(loses: Sequence[Fraction], life: int) -> float:
    return sum(
        float(chance) * (1 if lost >= life else _WOUNDS_ALONE * lost / life)
        for lost, chance in enumerate(loses)
    )
