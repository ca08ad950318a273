"""A member of the squad as a page draws him, with what the squad's cards change."""

from typing import NamedTuple

from rules.crusade.fighters import Fighter
from rules.crusade.fights import plan_fight
from rules.crusade.lineup import Lineup, Trooper
from rules.crusade.options import Options
from rules.crusade.profiles import Kind, Weapon
from rules.engine.dice import Die


class Stats(NamedTuple):
    move: int
    armour: int
    life: int
    weapon: Weapon | None
    melee: tuple[Die, ...]


def stats_of(trooper: Trooper, lineup: Lineup) -> Stats:
    figure = Fighter(trooper.kind, trooper.weapon, trooper.skill, lineup.equipment)
    melee = plan_fight(figure, Fighter(Kind.MARINE), None, Options()).attacker.dice
    return Stats(figure.move, figure.armour, trooper.kind.profile.life, figure.gun, melee)


def usual_stats(kind: Kind) -> Stats:
    profile = kind.profile
    return Stats(profile.move, profile.armour, profile.life, profile.weapon, profile.melee)
