"""Figures for the tests of the combat arithmetic."""

from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import TARGETER, Gear
from rules.crusade.fighters import Fighter


def figure(kind, skill=None, cards=(), weapon=None, targeter=None):
    gear = [Gear(BUILT_IN.card(card)) for card in cards]
    if targeter:
        gear.append(Gear(TARGETER, BUILT_IN.weapon(targeter)))
    return Fighter(
        BUILT_IN.profile(kind),
        weapon and BUILT_IN.weapon(weapon),
        skill and BUILT_IN.held_skill(skill),
        tuple(gear),
    )


MARINE = figure("marine")
GRETCHIN = figure("gretchin")
ORK = figure("ork")
ANDROID = figure("android")
DREADNOUGHT = figure("dreadnought")
