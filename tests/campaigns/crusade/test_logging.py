"""Logging a result that had no set-up."""

import pytest

from campaigns.crusade import campaigns
from campaigns.models import CrusadeCampaign
from rules.crusade.report import Fate
from tests.campaigns.crusade.table import (
    career,
    choice,
    confirm,
    correct,
    day,
    filled,
    log_result,
    send,
    standing,
    start,
    turn,
    url,
)
from tests.routes import query_counts
from tests.rules.crusade.careers.histories import CALM, ORK_HUNTER


def test_one_form_takes_fates_kills_rewards_and_purchases(ref, campaign, red, blue):
    commander, otho, *_others = career(red).members
    facts = turn(1, primary="on", android_1=2, ork_0=1, ork=1, lost_2="on", how_2="lured")
    facts |= choice(red, otho, ORK_HUNTER.code) | choice(red, commander, CALM.code)
    saved = send(ref, url("log_result", campaign), facts)
    mission, after = campaign.missions.get(), career(red)
    assert (saved.url, mission.title) == (url("mission", mission), "Mission 1")
    assert mission.debrief.awards[red.key].score == 51
    assert [marine.kill_count for marine in after.members] == [1, 2, 0, 0, 0]
    assert (after.commander.skill, after.members[1].skill, after.badges) == (CALM, ORK_HUNTER, 0)
    assert after.fallen[0].lost_in.fate is Fate.LURED


def test_the_alien_buys_a_rank_with_the_result(ref, campaign):
    log_result(ref, campaign, day(11, 1), {"alien-adjustment": 90})
    log_result(ref, campaign, day(11, 2), {"alien-adjustment": 90, "alien-buys-0": "rank"})
    assert (standing(campaign, "Aliens").rank, standing(campaign, "Aliens").honours) == (3, 2)


def test_a_purchase_that_the_badges_do_not_cover_is_refused_and_the_form_stays(ref, campaign, red):
    facts = turn(1, primary="on", ork_3=2) | choice(red, career(red).commander, "armour")
    told = send(ref, url("log_result", campaign), facts)
    assert "does not have enough honour badges" in told.text
    assert filled(told)["s1-ork-3"] == "2"
    assert not campaign.missions.exists()
    assert not career(red).choices


def test_a_marine_who_was_lost_takes_no_reward(ref, campaign, red):
    otho = career(red).members[1]
    log_result(ref, campaign, day(11, 1), turn(1, lost_1="on") | choice(red, otho, CALM.code))
    assert (career(red).choices, career(red).members[1].skill) == ((), None)


def test_rewards_not_yet_chosen_block_no_result(ref, campaign, red):
    for number in (1, 2, 3):
        log_result(ref, campaign, day(11, number))
    assert [len(marine.rewards_due) for marine in career(red).members] == [0, 3, 3, 3, 3]


@pytest.mark.parametrize("who", ["player", "xeno"])
def test_a_player_who_took_part_logs_a_result_but_neither_overrules_nor_corrects(
    request, signed_in, campaign, red, who
):
    member = request.getfixturevalue(who)
    client = signed_in(member)
    mission = log_result(client, campaign, day(11, 1), turn(1, ork=4, honours=9, adjustment=99))
    assert f"Logged by {member.name}" in client.get(url("mission", mission)).text
    assert client.post(url("debrief", mission), {"version": mission.version}).url == url(
        "mission", mission
    )
    assert (standing(campaign, red.name).points, career(red).badges) == (12, 1)


def test_a_correction_does_not_change_who_logged_the_result(signed_in, player, ref, campaign):
    mission = log_result(signed_in(player), campaign, day(11, 1))
    correct(ref, mission, turn(1, ork=1))
    assert mission.logged_by == player


def test_a_player_who_took_no_part_cannot_log_it(signed_in, add_member, group, campaign):
    told = send(signed_in(add_member(group, "Onlooker")), url("log_result", campaign))
    assert "Only a referee, or a player who took part" in told.text
    assert not campaign.missions.exists()


def test_only_a_referee_adds_to_a_finished_campaign(signed_in, player, campaign):
    campaigns.change_status(campaign, CrusadeCampaign.Status.FINISHED)
    assert signed_in(player).get(url("log_result", campaign)).status_code == 403


def test_a_one_off_result_is_logged_and_corrected_and_changes_no_career(
    ref, signed_in, player, group, red, xeno
):
    facts = {"alien_player": xeno.name} | turn(1, primary="on", lost_1="on")
    saved = send(signed_in(player), url("log_one_off", group), facts)
    mission = group.crusade_missions.get()
    assert (saved.url, mission.title, mission.campaign) == (
        url("mission", mission),
        "One-off battle",
        None,
    )
    assert f"Score of {red.name}: 25 → 28" in correct(ref, mission, turn(1, ork=1))
    assert not career(red).missions


def test_a_double_tap_logs_one_mission(ref, campaign, red):
    address = url("log_result", campaign)
    data = filled(ref.get(address), turn(1, ork=1))
    assert ref.post(address, data).url == ref.post(address, data).url
    assert len(career(red).missions) == campaign.missions.count() == 1


def test_a_double_tap_on_a_preview_inserts_one_mission(ref, campaign, red):
    log_result(ref, campaign, day(12, 1))
    address = url("log_result", campaign)
    review = send(ref, address, {"played_on": day(11, 1)})
    assert confirm(ref, address, review).url == confirm(ref, address, review).url
    assert len(career(red).missions) == campaign.missions.count() == 2


def test_a_used_form_with_other_contents_asks_before_it_logs_another_mission(ref, campaign, red):
    address = url("log_result", campaign)
    data = filled(ref.get(address), turn(1, ork=1))
    ref.post(address, data)
    told = ref.post(address, data | turn(1, ork=2))
    assert "This form has already logged “Mission 1”" in told.text
    assert campaign.missions.count() == 1
    ref.post(address, filled(told))
    assert [one.result.score for one in career(red).missions] == [3, 6]


def test_a_result_is_logged_while_another_mission_waits(ref, campaign, red):
    waiting = start(campaign)
    log_result(ref, campaign, day(11, 1), turn(1, primary="on"))
    waiting.refresh_from_db()
    assert (waiting.open, waiting.muster.squads[0].rank) == (True, 1)


@pytest.mark.parametrize("refereed", [False, True])
def test_a_waiting_missions_pages_take_few_queries(request, signed_in, player, campaign, refereed):
    mission = request.getfixturevalue("fought") if refereed else start(campaign)
    pages = [url("debrief", mission), url("mission", mission), url("campaign", campaign)]
    pages.append(url("log_result", campaign))
    assert max(query_counts(signed_in(player), pages).values()) <= 12
