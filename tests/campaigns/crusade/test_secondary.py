"""A typed result cannot score a secondary mission that its map does not have."""

import pytest
from msgspec.structs import replace

from campaigns.boards.library import own_listing
from campaigns.models import BoardMission
from rules.crusade.board.missions import READY
from tests.campaigns.crusade.table import career, send, start, turn, url

REFUSED = "This mission has no secondary mission"


@pytest.fixture
def board(group):
    own = BoardMission(group=group, playable=True)
    own.mission = replace(READY["cold-welcome"](), secondary=None)
    own.save()
    return own_listing(own)


@pytest.mark.parametrize("facts", [{"secondary_announced": "on"}, turn(1, secondary="on")])
def test_a_result_cannot_invent_a_secondary(ref, campaign, red, board, facts):
    assert REFUSED in send(ref, url("log_result", campaign), facts | {"board": board.key}).text
    mission = start(campaign, board=board, refereed=False)
    assert REFUSED in send(ref, url("debrief", mission), facts).text
    assert not career(red).missions


def test_a_mission_from_the_box_may_have_a_secondary_that_was_not_typed(ref, campaign):
    send(ref, url("log_result", campaign), {"secondary_announced": "on"})
    assert campaign.missions.get().debrief.report.secondary_announced
