"""Shorthand for writing a squad's history."""

from rules.crusade.careers.fold import career_of
from rules.crusade.careers.records import MissionServed, Start
from rules.crusade.profiles import Race
from rules.crusade.report import Fate
from rules.crusade.skills import Skill, Talent

NAMES = ("Varro", "Remus", "Cato", "Silas", "Orso")
FRESH = Start.fresh(NAMES)
CALM = Skill(Talent.CALM)
CAUTIOUS = Skill(Talent.CAUTIOUS)
ORK_HUNTER = Skill(Talent.XENOS_HUNTER, Race.ORK)


def mission(number=1, *, lost=(), fate=Fate.KILLED, **awards):
    fates = tuple(fate if slot in lost else Fate.SURVIVED for slot in range(5))
    return MissionServed(reference=f"m{number}", title=f"Mission {number}", fates=fates, **awards)


def after(*history, rank=0, badges=0):
    return career_of(Start(FRESH.members, rank, badges), history)
