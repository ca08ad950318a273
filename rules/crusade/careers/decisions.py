"""What a squad's player has to decide before the next mission, and what else is on offer."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.careers.choices import objection_to
from rules.crusade.careers.records import (
    BecomeTerminator,
    BuyArmour,
    BuyRank,
    BuySkill,
    Choice,
    KeepSkill,
    TakeSkill,
)
from rules.crusade.careers.state import Career, Marine
from rules.crusade.skills import SKILLS
from rules.engine.words import gettext as _
from rules.engine.words import ngettext


class Topic(StrEnum):
    REWARD = "reward"
    FLAGGED = "flagged"
    NAME = "name"
    BADGES = "badges"


class Decision(Struct, frozen=True):
    topic: Topic
    text: str
    slot: int | None = None

    @property
    def required(self) -> bool:
        return self.topic in (Topic.REWARD, Topic.FLAGGED)


def rewards_for(career: Career, slot: int) -> tuple[Choice, ...]:
    """What a survivor may choose, the likeliest first."""
    held = career.members[slot].skill
    skills = (TakeSkill(slot, skill) for skill in SKILLS if skill != held)
    return _earned(career, KeepSkill(slot), BecomeTerminator(slot), *skills)


def purchases_for(career: Career) -> tuple[Choice, ...]:
    """What the badges can buy: only a rank, if the last mission was played without veterans."""
    if career.missions and not career.missions[-1].result.options.veterans:
        return _earned(career, BuyRank())
    return _earned(career, BuyRank(), BuyArmour(), *(BuySkill(skill) for skill in SKILLS))


def decisions(career: Career) -> tuple[Decision, ...]:
    """Worded in the reader's language, those that are required first."""
    found = []
    if count := len(career.flagged):
        text = ngettext(
            "Settle %(count)d choice that is no longer earned.",
            "Settle %(count)d choices that are no longer earned.",
            count,
        )
        found.append(Decision(Topic.FLAGGED, text % {"count": count}))
    found += [Decision(Topic.REWARD, _reward(marine), marine.slot) for marine in career.undecided]
    for marine in career.members:
        if marine.unnamed and not marine.tours:
            text = _("%(name)s replaces %(fallen)s. Keep his name or give him another.")
            text %= {"name": marine.name, "fallen": marine.replaces}
            found.append(Decision(Topic.NAME, text, marine.slot))
    if purchases_for(career):
        text = _("Spend some of your %(count)d honour badges, or save them.")
        found.append(Decision(Topic.BADGES, text % {"count": career.badges}))
    return tuple(found)


def _reward(marine: Marine) -> str:
    if marine.skill is None:
        text = _("Choose a skill for %(name)s.")
    elif marine.terminator:
        text = _("%(name)s keeps his skill or swaps it.")
    else:
        text = _("%(name)s keeps his skill, swaps it or becomes a Terminator.")
    return text % {"name": marine.name}


def _earned(career: Career, *choices: Choice) -> tuple[Choice, ...]:
    return tuple(choice for choice in choices if objection_to(career, choice) is None)
