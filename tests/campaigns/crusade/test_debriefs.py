import pytest
from django.utils.html import escape

from campaigns.battles import log
from campaigns.battles.models import Status
from rosters.squads import careers
from rules.crusade.battle.commands import AdjustPoints, EndMission
from rules.crusade.careers.records import BuySkill
from rules.crusade.content.profiles import ORK
from rules.crusade.content.skills import CALM, HeldSkill
from rules.crusade.report import Fate, Kills
from rules.engine.responders import likely_answer
from tests.campaigns.crusade.table import (
    career,
    confirm,
    correct,
    filled,
    play,
    send,
    standing,
    start,
    turn,
    url,
)


def test_a_typed_debrief_scores_the_mission_and_advances_every_career(ref, campaign, red, blue):
    mission = start(campaign)
    facts = turn(1, primary="on", ork=4, lost_1="on", how_1="lured") | turn(2, android=2)
    page = ref.get(send(ref, url("debrief", mission), facts).url)
    assert [side.score.total for side in page.context["results"]] == [37, 20, 5]
    assert (career(red).rank, career(red).badges, career(blue).badges) == (1, 2, 1)
    assert career(red).fallen[0].lost_in.fate is Fate.LURED
    assert "Victory for Red &lt;Rex&gt; &amp; co" in page.text


def test_finishing_a_mission_twice_changes_nothing_more(ref, campaign, red):
    address = url("debrief", start(campaign))
    data = filled(ref.get(address), turn(1, primary="on"))
    first = ref.post(address, data)
    once = (career(red), red.version, campaign.missions.get().version)
    assert ref.post(address, data).url == first.url
    assert (career(red), red.version, campaign.missions.get().version) == once
    assert standing(campaign, "Aliens").missions == 1


def test_a_rival_debrief_is_told_and_becomes_a_correction_that_keeps_both(ref, campaign, red):
    address = url("debrief", start(campaign))
    rival = filled(ref.get(address), turn(1, ork=7))
    send(ref, address, turn(1, primary="on"))
    told = ref.post(address, rival)
    assert "Somebody changed this" in told.text
    assert ": 30 → 51" in ref.post(address, filled(told)).text
    assert standing(campaign, red.name).points == 30


def test_the_preview_scores_the_form_and_stores_nothing(ref, campaign, red):
    address = url("debrief", start(campaign))
    data = filled(ref.get(address), turn(1, dreadnought=1))
    preview = ref.post(address, data, headers={"HX-Request": "true"})
    assert "+25" in preview.text
    assert "<html" not in preview.text
    assert campaign.missions.get().open


@pytest.mark.parametrize(
    "bad", [{"ork": -1}, {"ork": 401}, {"ork": "x"}, {"adjustment": 10**30}, {"how_1": "survived"}]
)
def test_a_bad_debrief_is_refused_and_what_was_typed_stays(ref, campaign, red, bad):
    response = send(ref, url("debrief", start(campaign)), turn(1, gretchin=9, **bad))
    assert "Nothing was saved" in response.text
    assert filled(response)["s1-gretchin"] == "9"
    assert campaign.missions.get().open


def test_the_referee_overrules_the_reset_for_a_commanders_death(ref, campaign, red):
    mission = start(campaign)
    send(ref, url("debrief", mission), turn(1, primary="on", lost_0="on", reset="False", honours=3))
    assert (career(red).rank, career(red).badges, len(career(red).fallen)) == (1, 3, 1)
    assert "Overruled by the referee" in ref.get(url("mission", mission)).text
    assert "No score and no career changes" in correct(ref, mission)
    assert career(red).badges == 3


def test_a_commanders_death_resets_a_winning_squad(ref, campaign, red):
    send(ref, url("debrief", start(campaign)), turn(1, primary="on", lost_0="on"))
    assert (career(red).rank, career(red).badges) == (0, 0)


def test_a_refereed_battle_fills_in_the_debrief_and_is_closed_by_it(ref, fought, red):
    address = ref.get(url("battle_debrief", fought.battle)).url
    send(ref, address, turn(1, ork=2))
    fought.refresh_from_db()
    assert fought.battle.status == Status.FINISHED
    assert fought.debrief.report.squads[0].kills == (Kills(ORK, 1, 1), Kills(ORK, 2))
    assert fought.debrief.awards[red.key].score == 29
    assert ref.get(url("battle_debrief", fought.battle)).url == url("mission", fought)


def test_a_battle_still_being_fought_has_no_debrief_yet(ref, campaign):
    mission = start(campaign, refereed=True)
    assert ref.get(url("debrief", mission)).url == mission.battle.get_absolute_url()


def test_a_player_in_the_battle_finishes_it_but_neither_overrules_nor_corrects(
    signed_in, player, fought, red
):
    client, address = signed_in(player), url("debrief", fought)
    data = filled(client.get(address), turn(1, honours=9, adjustment=500))
    client.post(address, data)
    client.post(address, data | turn(1, ork=9) | {"version": 1})
    assert (standing(fought.campaign, red.name).points, career(red).badges) == (23, 1)


def test_a_correction_shows_its_effect_first_and_flags_what_was_spent(ref, campaign, red):
    first = play(campaign, 60, 20)
    calm = BuySkill(HeldSkill(CALM), marine=career(red).commander.id, after=first.reference)
    careers.record_choice(red, calm)
    second = play(campaign, 40, 20)
    review = send(ref, url("debrief", first), turn(1, adjustment=-15))
    assert f"Score of {escape(red.name)}: 60 → 15" in review.text
    assert "No longer earned" in review.text
    assert not career(red).flagged

    for _ in range(2):
        saved = confirm(ref, url("debrief", first), review)
        assert saved.url == url("mission", first)
    second.refresh_from_db()
    assert [made.choice for made in career(red).flagged] == [calm]
    assert (career(red).rank, career(red).badges) == (1, 3)
    assert second.muster.squads[0].troopers[0].skill is None


def test_going_back_from_the_review_keeps_the_correction_in_the_form(ref, campaign, red):
    address = url("debrief", play(campaign, 40, 20))
    review = send(ref, address, turn(1, lost_2="on", primary=None) | {"notes": "Two\nlines"})
    form = filled(ref.post(address, filled(review, {"edit": ""})))
    assert (form["s1-lost-2"], form["notes"]) == (["on"], "Two\nlines")
    assert "s1-primary" not in form
    assert not career(red).fallen


def test_a_correction_renames_the_mission_in_every_career(ref, campaign, red):
    correct(ref, play(campaign, 40, 20), {"title": "Renamed"})
    campaign.refresh_from_db()
    assert career(red).missions[0].result.title == campaign.alien_history[0].title == "Renamed"


def test_a_correction_is_scored_with_the_options_of_its_day(ref, campaign, red):
    mission = play(campaign, 40, 20)
    send(ref, url("settings", campaign), {"low_score_resets": None})
    correct(ref, mission, turn(1, adjustment=-25))
    assert mission.debrief.awards[red.key].reset


def test_removing_a_result_shows_that_the_campaign_loses_its_winner(ref, campaign, red):
    first, *_later = (play(campaign, 40, 20, alien=30) for _ in range(4))
    page = ref.get(url("remove_mission", first))
    assert "Winner of the campaign: Red &lt;Rex&gt; &amp; co → nobody yet" in page.text
    assert career(red).rank == 4
    ref.post(url("remove_mission", first), filled(page))
    assert (career(red).rank, standing(campaign, "Aliens").honours) == (3, 3)


def test_a_debrief_whose_battle_went_on_meanwhile_is_filled_in_again(ref, fought, red):
    address = url("debrief", fought)
    data = filled(ref.get(address), {"notes": "Kept notes"})
    log.undo(fought.battle)
    assert "The battle is being played again" in ref.post(address, data).text
    for command in (AdjustPoints(red.key, 7, reason="More heroics"), EndMission()):
        assert log.submit(fought.battle, command, responders=(likely_answer,)).done
    told = ref.post(address, data)
    assert "The battle has changed since" in told.text
    assert not career(red).missions
    ref.post(address, filled(told))
    fought.refresh_from_db()
    assert (fought.debrief.awards[red.key].score, fought.notes) == (30, "Kept notes")


def test_overruling_badges_does_not_cancel_the_reset_for_a_dead_commander(ref, campaign, red):
    send(ref, url("debrief", start(campaign)), turn(1, primary="on", lost_0="on", honours=3))
    assert (career(red).rank, career(red).badges) == (0, 0)
