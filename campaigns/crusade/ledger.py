"""A group's Space Crusade record in memory: its squads, its campaigns, its missions in order."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from django.db.models import Q

from campaigns.models import CrusadeCampaign, CrusadeMission
from rosters.models import Squad
from rosters.squads import careers
from rules.crusade.careers.alien import AlienCareer, AlienStart
from rules.crusade.careers.fold import career_before
from rules.crusade.careers.records import START, without_missions
from rules.crusade.careers.state import Career


@dataclass
class Ledger:
    squads: dict[str, Squad]
    """By key."""
    campaigns: dict[int, CrusadeCampaign]
    missions: dict[str, CrusadeMission]
    """By reference, with or without a result."""
    order: list[str]
    """The references of the campaigns' results, earliest first. Every career follows it."""
    _careers: dict[str, tuple[object, Career]] = field(default_factory=dict)
    _aliens: dict[int, tuple[object, AlienCareer]] = field(default_factory=dict)

    @classmethod
    def load(cls, group_id: int, one_off: int | None = None) -> Self:
        """Read the record in three queries. Of the one-offs, only the one asked for is read."""
        rows = CrusadeMission.objects.with_battle_status().filter(group_id=group_id)
        missions = list(rows.filter(Q(campaign__isnull=False) | Q(pk=one_off)))
        squads = Squad.objects.filter(group_id=group_id).select_related("player")
        campaigns = CrusadeCampaign.objects.filter(group_id=group_id)
        return cls(
            squads={squad.key: squad for squad in squads},
            campaigns={one.pk: one for one in campaigns.select_related("alien_player")},
            missions={mission.reference: mission for mission in missions},
            order=[one.reference for one in missions if one.campaign_id and not one.open],
        )

    def copy(self) -> "Ledger":
        """One whose rows can be changed without touching these."""
        return Ledger(
            squads={key: copy(squad) for key, squad in self.squads.items()},
            campaigns={pk: copy(campaign) for pk, campaign in self.campaigns.items()},
            missions={reference: copy(one) for reference, one in self.missions.items()},
            order=list(self.order),
        )

    def stored_career(self, key: str) -> tuple[object, ...]:
        """What a squad's career is computed from."""
        return self.squads[key].start_data, self.squads[key].history_data

    def career(self, key: str) -> Career:
        """A squad's career, cached until its start or history changes."""
        stored = self.stored_career(key)
        if key not in self._careers or self._careers[key][0] != stored:
            self._careers[key] = (stored, careers.career(self.squads[key]))
        return self._careers[key][1]

    def alien_career(self, campaign_id: int) -> AlienCareer:
        campaign = self.campaigns[campaign_id]
        stored = (campaign.alien_start_data, campaign.alien_history_data)
        if campaign_id not in self._aliens or self._aliens[campaign_id][0] != stored:
            self._aliens[campaign_id] = (stored, campaign.alien_career)
        return self._aliens[campaign_id][1]

    def fielded(self, key: str, mission: CrusadeMission) -> Career:
        """A squad as it went into a mission. One with no result yet finds it as it is now."""
        return self.career(key).on_the_eve_of(mission.reference)

    def alien_fielded(self, mission: CrusadeMission) -> AlienStart:
        assert mission.campaign_id is not None
        career = self.alien_career(mission.campaign_id)
        step = career.missions.get(mission.reference)
        return step.before if step else AlienStart(career.rank, career.marks)

    def results_of(self, campaign_id: int | None) -> list[CrusadeMission]:
        missions = (self.missions[reference] for reference in self.order)
        return [mission for mission in missions if mission.campaign_id == campaign_id]

    def numbers(self) -> dict[str, int]:
        """Each mission's number in its campaign, by reference. One with no result comes next."""
        counts, numbers = dict.fromkeys(self.campaigns, 0), {}
        for mission in (self.missions[reference] for reference in self.order):
            assert mission.campaign_id is not None
            counts[mission.campaign_id] += 1
            numbers[mission.reference] = counts[mission.campaign_id]
        for mission in self.missions.values():
            if mission.campaign_id and mission.open:
                numbers[mission.reference] = counts[mission.campaign_id] + 1
        return numbers

    def places(self, mission: CrusadeMission, day: date) -> list[str]:
        """The missions of its campaign that it can follow if played that day, the likeliest first.

        Missions of one day can go in any order. A result keeps its place while it keeps its date,
        even among others whose dates are out of order.
        """
        results = self.results_of(mission.campaign_id)
        others = [one for one in results if one.reference != mission.reference]
        previous = [START, *(one.reference for one in others)]
        index = _after_last_played(others, day)
        found = [previous[index]]
        while index and others[index - 1].played_on == day:
            index -= 1
            found.append(previous[index])
        for index, one in enumerate(results):
            if one.reference == mission.reference and one.played_on == day:
                found.insert(0, previous[index])
        return list(dict.fromkeys(found))

    def order_with(self, mission: CrusadeMission, day: date, follows: str) -> list[str]:
        """The order once it follows that mission. Among other campaigns' it goes by its date."""
        reference = mission.reference
        others = [one for one in self.order if one != reference]
        first = others.index(follows) + 1 if follows else 0
        between: list[CrusadeMission] = []
        for one in (self.missions[other] for other in others[first:]):
            if one.campaign_id == mission.campaign_id:
                break
            between.append(one)
        same_day = reference in self.order and self.missions[reference].played_on == day
        if same_day and first <= self.order.index(reference) <= first + len(between):
            return list(self.order)
        index = first + _after_last_played(between, day)
        return [*others[:index], reference, *others[index:]]

    def squad_before(self, key: str, reference: str, order: Sequence[str]) -> Career:
        """A squad as it would go into this mission, if the missions were in this order."""
        squad = self.squads[key]
        history = without_missions(squad.history, {reference})
        return career_before(squad.start, history, set(order[order.index(reference) :]))


def _after_last_played(missions: Sequence[CrusadeMission], day: date) -> int:
    """The index that follows the last of these missions played by that day."""
    return max((i for i, one in enumerate(missions, 1) if one.played_on <= day), default=0)
