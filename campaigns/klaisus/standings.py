"""Where each pair stands, worked out from its missions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from campaigns.models import KlaisusCampaign, KlaisusMission, KlaisusPair
from campaigns.models.shared import App
from rosters.models import Player
from rules.klaisus.campaign import MISSIONS, Progress
from rules.klaisus.muster import Scenario


@dataclass(frozen=True)
class Standing:
    pair: KlaisusPair
    missions: Sequence[KlaisusMission]
    """In the order in which they were set up."""

    @cached_property
    def progress(self) -> Progress:
        played = (one.played(result) for one in self.missions if (result := one.result))
        return Progress(tuple(played), self.pair.campaign.options)

    @property
    def under_way(self) -> KlaisusMission | None:
        return next((one for one in self.missions if one.open), None)

    @property
    def winner(self) -> Player | App | None:
        return self.pair.player(self.progress.winner) if self.progress.winner else None

    @property
    def may_try_again(self) -> bool:
        return any(one.may_try_again for one in self.missions[-1:])

    @property
    def by_scenario(self) -> list[tuple[Scenario, list[KlaisusMission]]]:
        """Hold Fast has more than one mission if it was replayed."""
        return [(each, [one for one in self.missions if one.scenario is each]) for each in MISSIONS]

    @property
    def summary(self) -> str:
        progress = self.progress
        if self.winner and self.may_try_again:
            text = _("%(name)s wins the campaign, unless the Defender tries again")
            return text % {"name": self.winner.name}
        if self.winner:
            return _("%(name)s wins the campaign") % {"name": self.winner.name}
        if progress.drawn:
            return _("The campaign is drawn")
        assert progress.next_scenario is not None
        return _("Mission %(number)s of 3") % {"number": MISSIONS.index(progress.next_scenario) + 1}


def standing_of(pair: KlaisusPair) -> Standing:
    return Standing(pair, list(pair.missions.for_lists()))


def standings(campaign: KlaisusCampaign) -> list[Standing]:
    missions = KlaisusMission.objects.filter(pair__campaign=campaign).for_lists()
    return standings_among(campaign.pairs.select_related("first", "second"), list(missions))


def standings_among(
    pairs: Iterable[KlaisusPair], missions: Sequence[KlaisusMission]
) -> list[Standing]:
    return [Standing(pair, [one for one in missions if one.pair_id == pair.pk]) for pair in pairs]
