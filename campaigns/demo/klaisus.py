"""The sample's Klaisus campaign: one pair has a winner, and the other plays mission 2 on screen."""

from collections.abc import Sequence
from random import Random
from uuid import UUID

from django.utils.translation import gettext as _

from campaigns.battles import history, log
from campaigns.demo.raid import Raid
from campaigns.klaisus import campaigns, missions
from campaigns.klaisus.matchups import Entrant, Matchup
from campaigns.models import KlaisusMission, KlaisusPair
from rosters.models import Group, Player
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.battle import game
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.campaign import MISSIONS
from rules.klaisus.layout import Edge
from rules.klaisus.muster import Attempt, Result, Scenario, Side
from rules.klaisus.samples import sample_armies

_TYPED = (
    (Attempt(winner=Side.ATTACKER, rounds=6),),
    (Attempt(winner=Side.DEFENDER, rounds=5),),
    (
        Attempt(winner=Side.ATTACKER, rounds=3, edge=Edge.WEST),
        Attempt(winner=None, rounds=3, edge=Edge.EAST),
        Attempt(winner=Side.ATTACKER, rounds=3, edge=Edge.NORTH),
    ),
)
"""The attempts at each mission of the campaign."""


def add_klaisus_sample(group: Group, players: Sequence[Player], token: UUID) -> None:
    """Add the sample for four players, unless the group already has it."""
    if group.klaisus_campaigns.filter(token=token).exists():
        return
    names = [player.name for player in players]
    pairs = list(zip(names[::2], names[1::2], strict=True))
    settings = campaigns.CampaignSettings(_("Moon Base Klaisus (sample)"), pairs)
    finished, started = campaigns.create_campaign(group, settings, token).pairs.all()
    for scenario, attempts in zip(MISSIONS, _TYPED, strict=True):
        missions.record_result(_set_up(finished, scenario), Result(attempts))
    mission = _set_up(started, MISSIONS[0])
    missions.start_battle(mission)
    assert mission.battle is not None
    Raid(mission.battle, Random(1)).play()
    missions.record_result(mission, game.result(history.state_of(mission.battle)))
    _leave_a_map_to_try(started)


def remove_klaisus_sample(group: Group, token: UUID) -> None:
    for campaign in group.klaisus_campaigns.filter(token=token):
        campaigns.delete_campaign(campaign)


def _leave_a_map_to_try(pair: KlaisusPair) -> None:
    """Deployed, with the first move to make."""
    mission = _set_up(pair, MISSIONS[1])
    missions.start_battle(mission, on_map=True)
    assert mission.battle is not None
    responders = (app_dice(Random(1)), likely_answer)
    log.submit(mission.battle, Deploy(automatic=True), responders=responders)


def _set_up(pair: KlaisusPair, scenario: Scenario) -> KlaisusMission:
    first, second = map(Entrant, (pair.first, pair.second), sample_armies())
    return missions.set_up_next(pair, missions.SetUp(Matchup(scenario, first, second)))
