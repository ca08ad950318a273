"""Shorthand for writing a squad's history.

Missions go by number, and 0 is the start. A marine is a founder's slot, or a ``recruit``.
"""

from rules.crusade.careers.fold import career_of
from rules.crusade.careers.records import (
    START,
    BecomeTerminator,
    BuyArmour,
    BuyRank,
    BuySkill,
    KeepSkill,
    MissionServed,
    NameReplacement,
    Start,
    TakeSkill,
    marine_id,
)
from rules.crusade.content import races, skills
from rules.crusade.content.skills import XENOS_HUNTER, HeldSkill
from rules.crusade.report import Fate

NAMES = ("Varro", "Remus", "Cato", "Silas", "Orso")
FRESH = Start.fresh(NAMES)
CALM = HeldSkill(skills.CALM)
CAUTIOUS = HeldSkill(skills.CAUTIOUS)
ORK_HUNTER = HeldSkill(XENOS_HUNTER, races.ORK)


def mission(number=1, *, lost=(), fate=Fate.KILLED, **awards):
    fates = tuple(fate if slot in lost else Fate.SURVIVED for slot in range(5))
    return MissionServed(reference=f"m{number}", title=f"Mission {number}", fates=fates, **awards)


def after(*history, rank=0, badges=0):
    return career_of(Start(FRESH.members, rank, badges), history)


def recruit(slot, number):
    """The man who replaces the one lost in that mission."""
    return marine_id(slot, f"m{number}")


def take(skill, number=1, marine=1, **allowed):
    return TakeSkill(skill, **_made(number, marine), **allowed)


def keep(number, marine=1, **allowed):
    return KeepSkill(**_made(number, marine), **allowed)


def terminator(number, marine=1, **allowed):
    return BecomeTerminator(**_made(number, marine), **allowed)


def named(name, number=1, slot=1, **allowed):
    return NameReplacement(name, **_made(number, recruit(slot, number)), **allowed)


def buy_skill(skill, number=0, marine=0, **allowed):
    return BuySkill(skill, **_made(number, marine), **allowed)


def buy_armour(number=0, marine=0, **allowed):
    return BuyArmour(**_made(number, marine), **allowed)


def buy_rank(number=0, marine=0, **allowed):
    return BuyRank(**_made(number, marine), **allowed)


def _made(number, marine):
    return {"marine": str(marine), "after": f"m{number}" if number else START}
