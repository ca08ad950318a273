"""Figures for the tests of the combat arithmetic."""

from rules.crusade.cards import Equipment, Gear
from rules.crusade.fighters import Fighter
from rules.crusade.profiles import Kind, Weapon
from rules.crusade.skills import Skill


def figure(kind, skill=None, cards=(), weapon=None, targeter=None):
    gear = [Gear(Equipment(card)) for card in cards]
    if targeter:
        gear.append(Gear(Equipment.TARGETER, Weapon(targeter)))
    return Fighter(Kind(kind), weapon and Weapon(weapon), skill and Skill.parse(skill), tuple(gear))


MARINE = figure("marine")
GRETCHIN = figure("gretchin")
ORK = figure("ork")
ANDROID = figure("android")
DREADNOUGHT = figure("dreadnought")
