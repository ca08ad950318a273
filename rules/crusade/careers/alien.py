"""The alien player's career: a rank and marks of Chaos."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.careers.choices import RANK_PRICE, can_buy_rank_above
from rules.crusade.careers.records import BuyRank, Result
from rules.crusade.careers.state import Objection
from rules.crusade.careers.wording import change
from rules.crusade.lineup import AlienLineup
from rules.crusade.ranks import TOP_RANK, alien_rank_label, extra_reinforcements, held_event_cards
from rules.engine.words import gettext as _


class AlienStart(Struct, frozen=True, omit_defaults=True):
    rank: int = 0
    marks: int = 0


class AlienMission(Result, frozen=True, kw_only=True, tag="alien-mission"):
    marks: int = 0


AlienRecord = AlienMission | BuyRank


class AlienFlag(Struct, frozen=True):
    """A rank that was bought and is no longer earned."""

    place: int
    objection: Objection


class AlienCareer(Struct, frozen=True, kw_only=True):
    rank: int = 0
    marks: int = 0
    top_rank_missions: tuple[str, ...] = ()
    """The references of the victories that reached the top rank, checked before any reset."""
    flagged: tuple[AlienFlag, ...] = ()

    @property
    def rank_label(self) -> str:
        return alien_rank_label(self.rank)

    @property
    def objection_to_buying_rank(self) -> Objection | None:
        if not can_buy_rank_above(self.rank):
            return Objection.TOP_RANK
        return Objection.TOO_FEW_MARKS if self.marks < RANK_PRICE else None

    @property
    def can_buy_rank(self) -> bool:
        return self.objection_to_buying_rank is None

    def lineup(self, player: str) -> AlienLineup:
        return AlienLineup(player=player, rank=self.rank, marks=self.marks)


def alien_career_of(start: AlienStart, history: Iterable[AlienRecord] = ()) -> AlienCareer:
    career = AlienCareer(rank=start.rank, marks=start.marks)
    for place, record in enumerate(history):
        if isinstance(record, AlienMission):
            career = _serve(career, record)
        elif not record.allowed and (objection := career.objection_to_buying_rank):
            career = replace(career, flagged=(*career.flagged, AlienFlag(place, objection)))
        else:
            career = _buy_rank(career)
    return career


def alien_differences(before: AlienCareer, after: AlienCareer) -> tuple[str, ...]:
    lines = [
        *change(_("Rank"), before.rank_label, after.rank_label),
        *change(_("Marks of Chaos"), before.marks, after.marks),
        *change(_("Event cards held"), held_event_cards(before.rank), held_event_cards(after.rank)),
        *change(
            _("Extra reinforcements"),
            extra_reinforcements(before.marks),
            extra_reinforcements(after.marks),
        ),
    ]
    if len(after.flagged) > len(before.flagged):
        lines.append(_("A rank bought with marks of Chaos is no longer earned."))
    return tuple(lines)


def effects_of_buying_rank(career: AlienCareer) -> tuple[str, ...]:
    return alien_differences(career, _buy_rank(career))


def _buy_rank(career: AlienCareer) -> AlienCareer:
    rank = career.rank + can_buy_rank_above(career.rank)
    return replace(career, rank=rank, marks=max(career.marks - RANK_PRICE, 0))


def _serve(career: AlienCareer, result: AlienMission) -> AlienCareer:
    rank = min(career.rank + result.promoted, TOP_RANK)
    if result.promoted and rank == TOP_RANK:
        career = replace(career, top_rank_missions=(*career.top_rank_missions, result.reference))
    if result.reset:
        return replace(career, rank=0, marks=0)
    return replace(career, rank=rank, marks=career.marks + result.marks)
