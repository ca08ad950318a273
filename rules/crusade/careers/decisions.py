"""What a squad's player has to decide before the next mission, and what else is on offer."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.careers.choices import objection_to
from rules.crusade.careers.records import (
    BecomeTerminator,
    BuyArmour,
    BuyRank,
    BuySkill,
    KeepSkill,
    Purchase,
    Reward,
    TakeSkill,
)
from rules.crusade.careers.state import Career, Marine
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.options import Options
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
    marine: str = ""

    @property
    def required(self) -> bool:
        return self.topic in (Topic.REWARD, Topic.FLAGGED)


def rewards_for(career: Career, marine: Marine, content: Content = BUILT_IN) -> tuple[Reward, ...]:
    """What he may choose for the career's last mission, the likeliest first."""
    who, after = marine.id, career.latest
    offers: list[Reward] = [
        KeepSkill(marine=who, after=after),
        BecomeTerminator(marine=who, after=after),
        *(
            TakeSkill(skill, marine=who, after=after)
            for skill in content.held_skills
            if not marine.knows(skill)
        ),
    ]
    return tuple(offer for offer in offers if objection_to(career, offer) is None)


def all_purchases(commander: str, after: str, options: Options, content: Content) -> list[Purchase]:
    """Affordable or not. Without veterans, badges buy only a rank."""
    offers: list[Purchase] = [BuyRank(marine=commander, after=after)]
    if options.veterans:
        offers.append(BuyArmour(marine=commander, after=after))
        offers += [BuySkill(skill, marine=commander, after=after) for skill in content.held_skills]
    return offers


def purchases_for(
    career: Career, options: Options, content: Content = BUILT_IN
) -> tuple[Purchase, ...]:
    """What the badges can buy, under the options of the next mission."""
    offers = all_purchases(career.commander.id, career.latest, options, content)
    return tuple(offer for offer in offers if objection_to(career, offer) is None)


def decisions(career: Career, options: Options) -> tuple[Decision, ...]:
    """Worded in the reader's language, those that are required first.

    Rewards wait while veterans are switched off.
    """
    found = []
    if count := len(career.flagged):
        text = ngettext(
            "Settle %(count)d choice that is no longer earned.",
            "Settle %(count)d choices that are no longer earned.",
            count,
        )
        found.append(Decision(Topic.FLAGGED, text % {"count": count}))
    if options.veterans:
        found += [Decision(Topic.REWARD, _reward(one), one.id) for one in career.undecided]
    for marine in career.members:
        if marine.unnamed and not marine.tours:
            text = _("%(name)s replaces %(fallen)s. Keep his name or give him another.")
            text %= {"name": marine.name, "fallen": marine.replaces}
            found.append(Decision(Topic.NAME, text, marine.id))
    if purchases_for(career, options):
        text = _("Spend some of your %(count)d honour badges, or save them.")
        found.append(Decision(Topic.BADGES, text % {"count": career.badges}))
    return tuple(found)


def _reward(marine: Marine) -> str:
    if len(marine.rewards_due) > 1:
        text = _("%(name)s has %(count)d rewards to choose.")
    elif marine.skill_owed and not marine.fought_as_veteran:
        text = _("Choose a skill for %(name)s.")
    elif marine.tours and marine.rewards_due[0] != marine.tours[-1].reference:
        text = _("%(name)s has a reward to choose for an earlier mission.")
    elif marine.terminator:
        text = _("%(name)s keeps his skill or swaps it.")
    else:
        text = _("%(name)s keeps his skill, swaps it or becomes a Terminator.")
    return text % {"name": marine.name, "count": len(marine.rewards_due)}
