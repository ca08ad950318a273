"""Correcting who took part in a mission whose result was typed in."""

from collections.abc import Collection, Sequence
from copy import copy
from itertools import takewhile

from msgspec.structs import replace

from campaigns.models import CrusadeMission
from rosters.models import Squad
from rosters.squads import careers
from rules.crusade.careers.records import Result
from rules.crusade.lineup import Lineup, Muster


def absentees(mission: CrusadeMission) -> list[Squad]:
    """The squads that could have played it, and are not recorded as having done so."""
    squads = Squad.objects.filter(group_id=mission.group_id).select_related("player")
    if mission.campaign_id:
        squads = squads.filter(enlistments__campaign_id=mission.campaign_id)
    else:
        squads = squads.filter(archived=False)
    return list(squads.exclude(key__in=[lineup.key for lineup in mission.muster.squads]))


def later_than(mission: CrusadeMission) -> set[str]:
    """The references of the group's missions that follow it in any career."""
    later = CrusadeMission.objects.filter(group_id=mission.group_id, pk__gt=mission.pk)
    return {token.hex for token in later.values_list("token", flat=True)}


def recast(
    mission: CrusadeMission, staying: Collection[str], joining: Sequence[Squad], alien_player: str
) -> Muster:
    """Its muster with the squads of these keys, then those who join, as they stood on the day."""
    muster = mission.muster
    later = later_than(mission) if joining else set()
    squads = (
        *(lineup for lineup in muster.squads if lineup.key in staying),
        *(_as_it_stood(squad, muster, later) for squad in joining),
    )
    return replace(muster, squads=squads, alien=replace(muster.alien, player=alien_player))


def _as_it_stood(squad: Squad, muster: Muster, later: Collection[str]) -> Lineup:
    then = copy(squad)
    then.history = tuple(
        takewhile(
            lambda record: not (isinstance(record, Result) and record.reference in later),
            squad.history,
        )
    )
    return careers.lineup(then, muster.options)
