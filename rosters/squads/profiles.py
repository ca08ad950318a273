"""A member of the squad as a page draws him, with what the squad's cards change."""

from typing import NamedTuple

from rules.crusade.content import standard
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon
from rules.crusade.fighters import Fighter
from rules.crusade.fights import plan_fight
from rules.crusade.lineup import Lineup, Trooper
from rules.crusade.options import Options
from rules.crusade.shots import can_rapid_fire
from rules.engine.dice import Die


class Stats(NamedTuple):
    move: int
    armour: int
    life: int
    weapon: Weapon | None
    melee: tuple[Die, ...]
    rapid_fire: bool


def stats_of(trooper: Trooper, lineup: Lineup, options: Options) -> Stats:
    return _stats(Fighter(trooper.kind, trooper.weapon, trooper.skill, lineup.equipment), options)


def usual_stats(kind: Profile, options: Options, weapon: Weapon | None = None) -> Stats:
    return _stats(Fighter(kind, weapon), options)


def _stats(figure: Fighter, options: Options) -> Stats:
    return Stats(
        move=figure.move,
        armour=figure.armour,
        life=figure.kind.life,
        weapon=figure.gun,
        melee=plan_fight(figure, Fighter(standard.LIGHT_TROOPER), None, options).attacker.dice,
        rapid_fire=can_rapid_fire(figure, options),
    )
