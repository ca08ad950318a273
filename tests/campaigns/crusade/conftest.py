import pytest

from campaigns.battles import log
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from rosters.squads import careers
from rules.crusade.arcs import Arc
from rules.crusade.battle.commands import AdjustPoints, EndMission, Fire
from rules.crusade.battle.state import marine_id
from rules.crusade.content.chapters import BLOOD_ANGELS, ULTRAMARINES
from rules.engine.questions import Roll
from rules.engine.responders import likely_answer
from tests.campaigns.crusade.table import start


@pytest.fixture
def red(player):
    return careers.create_squad(player, "Red <Rex> & co", BLOOD_ANGELS)


@pytest.fixture
def blue(group):
    return careers.create_squad(group.players.create(name="Łukasz"), "Blue", ULTRAMARINES)


@pytest.fixture
def xeno(group, add_member):
    return add_member(group, "Xeno")


@pytest.fixture
def campaign(group, red, blue, xeno):
    return create_campaign(group, CampaignSettings("The hulk", [red, blue], xeno))


@pytest.fixture
def ref(signed_in, referee):
    """The referee's browser."""
    return signed_in(referee)


def best_dice(question):
    return tuple(max(die.faces) for die in question.dice) if isinstance(question, Roll) else None


@pytest.fixture
def fought(campaign, red):
    """A refereed mission in which the first marine shot an ork, and the referee added 20."""
    mission = start(campaign, refereed=True)
    for command in (
        Fire(marine_id(red.key, 1), "ork", Arc.SIDE),
        AdjustPoints(red.key, 20, reason="Heroics"),
        EndMission(),
    ):
        assert log.submit(mission.battle, command, responders=(best_dice, likely_answer)).done
    return mission
