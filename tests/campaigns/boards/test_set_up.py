from uuid import uuid4

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.boards import writes
from campaigns.boards.blank import blank_mission
from campaigns.boards.library import own_listing, ready_listing
from campaigns.crusade.missions import on_board
from campaigns.models import CrusadeCampaign, CrusadeMission
from rosters.versions import RefusedError
from rules.crusade.board.mission import goal_text
from rules.crusade.board.missions import READY
from rules.crusade.options import Options
from tests.campaigns.battles.table import MUSTER
from tests.campaigns.crusade.table import filled, record, send, start, url
from tests.rules.crusade.battle.board.test_readiness import HALL


def test_the_groups_own_box_stays_the_default_and_needs_a_title(ref, campaign):
    assert filled(ref.get(url("new_mission", campaign)))["board"] == ""
    assert "required" in send(ref, url("new_mission", campaign), {"title": ""}).text
    send(ref, url("new_mission", campaign))
    assert CrusadeMission.objects.get().muster.mission is None


def test_a_ready_mission_gives_its_title_objectives_and_board(ref, campaign):
    send(ref, url("new_mission", campaign), {"board": "dead-air", "title": ""})
    muster, ready = CrusadeMission.objects.get().muster, READY["dead-air"]()
    assert (muster.mission, muster.title) == (ready, ready.name)
    assert (muster.primary, muster.secondary) == tuple(
        map(goal_text, (ready.primary, ready.secondary))
    )


def test_the_ready_campaign_suggests_each_mission_in_turn(ref, group, red, blue, xeno):
    send(ref, reverse("crusade:new", args=[group.pk]) + "?ready", {"name": "Ready"})
    campaign = CrusadeCampaign.objects.get()
    for key in READY:
        assert filled(ref.get(url("new_mission", campaign)))["board"] == key
        mission = start(campaign, board=ready_listing(key))
        record(mission, 10, 10)
    assert filled(ref.get(url("new_mission", campaign)))["board"] == ""


def test_too_many_squads_a_draft_and_a_deleted_mission_are_each_refused(ref, campaign, own):
    def set_up():
        return send(ref, url("new_mission", campaign), {"board": own.key}).text

    assert "has room for 1 squad." in set_up()
    writes.save_mission(own, blank_mission("Bare", 1))
    assert own.key not in ref.get(url("new_mission", campaign)).text
    assert "cannot be played yet" in set_up()
    writes.delete_mission(own)
    assert "no longer in the library" in set_up()
    assert not CrusadeMission.objects.exists()


def test_a_battle_keeps_its_map_when_the_mission_is_deleted(ref, group, red, xeno, own):
    drawn = own.mission
    send(ref, reverse("crusade:one_off", args=[group.pk]) + f"?board={own.key}")
    writes.delete_mission(own)
    mission = CrusadeMission.objects.get()
    assert mission.muster.mission == drawn
    assert "Map of “Our &lt;hulk&gt;”" in ref.get(mission.get_absolute_url()).text


def test_a_map_that_hides_no_blip_under_the_battles_options_is_not_put_on_the_screen(referee):
    own = writes.add_mission(referee, HALL, uuid4())
    assert own.playable
    listing, all_round = own_listing(own), replace(MUSTER, options=Options(facing=False))
    assert on_board(MUSTER, listing, refereed=True).mission == HALL
    assert on_board(all_round, listing, refereed=False).title == HALL.name
    with pytest.raises(RefusedError, match="No blip can be laid"):
        on_board(all_round, listing, refereed=True)
