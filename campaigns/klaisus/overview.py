"""All that a group plays of Klaisus, in three queries."""

from dataclasses import dataclass

from django.db.models import Prefetch

from campaigns.klaisus.standings import Standing, standings_among
from campaigns.models import KlaisusCampaign, KlaisusMission, KlaisusPair
from rosters.models import Group


@dataclass(frozen=True)
class Overview:
    campaigns: list[tuple[KlaisusCampaign, list[Standing]]]
    archived: list[KlaisusCampaign]
    under_way: list[KlaisusMission]
    singles: list[KlaisusMission]
    """Those that are over, the latest first."""
    untried: bool


def overview(group: Group) -> Overview:
    pairs = Prefetch("pairs", KlaisusPair.objects.select_related("first", "second"))
    campaigns = list(group.klaisus_campaigns.prefetch_related(pairs))
    missions = list(group.klaisus_missions.for_lists().exclude(pair__campaign__archived=True))
    under_way = [one for one in reversed(missions) if one.open and not one.abandoned]
    by_day = sorted(missions, key=lambda one: (one.played_on, one.pk), reverse=True)
    return Overview(
        campaigns=[
            (one, standings_among(one.pairs.all(), missions))
            for one in campaigns
            if not one.archived
        ],
        archived=[one for one in campaigns if one.archived],
        under_way=under_way,
        singles=[one for one in by_day if not (one.pair_id or one in under_way)],
        untried=all(one.pair_id for one in missions),
    )
