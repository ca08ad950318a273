"""The turns that each mission gave to a Space Crusade career, by the mission's reference."""

from collections import defaultdict

from django.utils.translation import gettext as _

from campaigns.chronicle.entries import Happening, Turn
from rules.crusade.careers.alien import AlienCareer, AlienMission
from rules.crusade.careers.records import BuyRank, KeepSkill, NameReplacement
from rules.crusade.careers.state import Career
from rules.crusade.careers.wording import describe
from rules.crusade.ranks import alien_rank_label, marine_rank_label
from rules.crusade.report import Fate


def squad_happenings(career: Career) -> dict[str, list[Happening]]:
    """A choice belongs to the mission that it followed. One that is not earned is left out."""
    found: dict[str, list[Happening]] = defaultdict(list)
    for outcome in career.missions:
        rank, happenings = marine_rank_label(outcome.rank), found[outcome.result.reference]
        if outcome.lost_rank:
            happenings.append(_demotion(rank))
        elif outcome.was_reset:
            text = _("Stays at the rank of %(rank)s, with no honour badges.") % {"rank": rank}
            happenings.append(Happening(Turn.DEMOTION, text))
        elif outcome.result.promoted:
            happenings.append(_promotion(rank))
    for marine in career.fallen:
        tour = marine.tours[-1]
        found[tour.reference].append(_loss(marine.name, tour.fate))
    for made in career.choices:
        if made.follows and not made.objection and not isinstance(made.choice, KeepSkill):
            kinds: dict[type, Turn] = {BuyRank: Turn.PROMOTION, NameReplacement: Turn.RECRUIT}
            kind = kinds.get(type(made.choice), Turn.SKILL)
            found[made.follows].append(Happening(kind, describe(made.choice, made.who)))
    return found


def alien_happenings(career: AlienCareer) -> dict[str, list[Happening]]:
    found: dict[str, list[Happening]] = defaultdict(list)
    for step in career.steps:
        record, happenings, rank = step.record, found[step.follows], step.after.rank
        label = alien_rank_label(rank)
        if isinstance(record, AlienMission):
            if record.reset and rank < step.before.rank:
                happenings.append(_demotion(label))
            elif record.reset:
                text = _("Stays at the rank of %(rank)s, with no Marks of Chaos.") % {"rank": label}
                happenings.append(Happening(Turn.DEMOTION, text))
            elif record.promoted:
                happenings.append(_promotion(label))
        elif rank > step.before.rank:
            text = _("Marks of Chaos buy the rank of %(rank)s.") % {"rank": label}
            happenings.append(Happening(Turn.PROMOTION, text))
    return found


def _promotion(rank: str) -> Happening:
    return Happening(Turn.PROMOTION, _("Victory earns the rank of %(rank)s.") % {"rank": rank})


def _demotion(rank: str) -> Happening:
    text = _("Starts again from the rank of %(rank)s.") % {"rank": rank}
    return Happening(Turn.DEMOTION, text)


def _loss(name: str, fate: Fate) -> Happening:
    text = {
        Fate.KILLED: _("%(name)s falls in battle."),
        Fate.LEFT_BEHIND: _("%(name)s is left behind."),
        Fate.LURED: _("%(name)s is lured away by Chaos."),
    }[fate]
    return Happening(Turn.DEATH, text % {"name": name})
