from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError

from campaigns.battles.models import Battle
from campaigns.klaisus import campaigns, missions
from campaigns.klaisus.standings import standing_of
from campaigns.models import KlaisusCampaign, KlaisusMission
from rosters.armies.writes import add_sample_armies
from rosters.groups.membership import delete_group, remove_player
from rules.klaisus.campaign import Options
from rules.klaisus.muster import Attempt, Result, Side
from tests.campaigns.klaisus.table import armies, play, set_up, url
from tests.campaigns.writes.pages import post_fresh


def form_data(*names, **more):
    seats = (f"{rival}-{row}" for row in range(6) for rival in ("first", "second"))
    return {"name": "Winter", "token": uuid4(), **dict(zip(seats, names, strict=False)), **more}


def test_pairs_are_made_of_known_and_new_players_once(as_referee, group, player):
    data = form_data("player", "Bea", "Cy", "Referee", keep_attacker="on")
    assert (
        as_referee.post(url("new", group), data).url == as_referee.post(url("new", group), data).url
    )
    campaign = KlaisusCampaign.objects.get()
    assert list(map(str, campaign.pairs.all())) == ["Player against Bea", "Cy against Referee"]
    assert campaign.options == Options(carry_over=False, keep_attacker=True)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ((), "from 1 to 12 pairs"),
        (("Al",), "needs two players"),
        (("Al", "al"), "somebody else"),
        (("Al", "Bea", "Bea", "Al"), "already a pair"),
    ],
)
def test_a_bad_pairing_stores_nothing(as_referee, group, names, cause):
    assert cause in as_referee.post(url("new", group), form_data(*names)).text
    assert (KlaisusCampaign.objects.count(), group.players.count()) == (0, 1)


def test_one_table_shows_every_pair_and_the_third_mission_names_the_winner(as_referee, campaign):
    campaigns.amend_campaign(campaign, campaigns.CampaignSettings("Moon", [("<b>Cy</b>", "Di")]))
    first, second = campaign.pairs.all()
    play(first, Side.ATTACKER, Side.DEFENDER, Side.ATTACKER)
    missions.decline_attempt(play(second, Side.ATTACKER, Side.ATTACKER, None), declined=True)
    page = as_referee.get(campaign.get_absolute_url()).text
    assert "Player wins the campaign" in page
    assert "The campaign is drawn" in page
    assert "Replay Hold Fast" in page
    assert "<b>Cy" not in page


def test_settings_rename_and_swap_a_pair_once(as_referee, campaign, pair):
    data = form_data("Cy", "Di", version=0, leaving=pair.pk)
    for _ in range(2):
        assert as_referee.post(url("settings", campaign), data).url == campaign.get_absolute_url()
    campaign.refresh_from_db()
    assert (campaign.name, str(campaign.pairs.get())) == ("Winter", "Cy against Di")


def test_an_archived_campaign_plays_no_mission_until_it_is_reopened(as_referee, campaign, pair):
    as_referee.post(url("archive", campaign), {"version": 0})
    assert "Reopen the campaign" in as_referee.post(url("next_mission", pair), armies()).text
    as_referee.post(url("archive", campaign), {"version": 1, "reopen": ""})
    assert as_referee.post(url("next_mission", pair), armies()).status_code == 302


def test_a_player_is_kept_until_the_campaign_and_its_battles_go(signed_in, organiser, pair):
    missions.start_battle(set_up(pair))
    with pytest.raises(ValidationError):
        remove_player(pair.second)
    post_fresh(signed_in(organiser), url("delete", pair.campaign))
    remove_player(pair.second)
    assert not Battle.objects.exists()


def test_deleting_the_group_takes_everything(group, pair, player):
    missions.start_battle(set_up(pair))
    missions.try_the_samples(player, uuid4())
    delete_group(group)
    assert not KlaisusMission.objects.exists()


def test_a_win_between_typed_attempts_is_not_yet_final(pair):
    hold_fast = play(pair, Side.ATTACKER, Side.ATTACKER, Side.ATTACKER)
    assert standing_of(pair).summary.endswith("unless the Defender tries again")
    missions.record_result(hold_fast, Result((Attempt(winner=Side.ATTACKER),) * 3))
    assert standing_of(pair).summary == "Player wins the campaign"


def test_a_campaign_outlives_an_army_that_it_fielded(as_referee, pair):
    wardens, _reavers = add_sample_armies(pair.first.group, pair.first)
    as_referee.post(url("next_mission", pair), armies(first=wardens.pk))
    mission = pair.missions.get()
    wardens.delete()
    assert "Crater Wardens" in as_referee.get(mission.get_absolute_url()).text
    battle = as_referee.post(url("start_battle", mission), {"dice": "app"}, follow=True)
    assert "Dawn patrol" in battle.text
    mission.refresh_from_db()
    missions.record_result(mission, Result((Attempt(winner=Side.ATTACKER),)))
    assert "On to the briefing" in as_referee.get(url("next_mission", pair)).text
