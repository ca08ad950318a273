"""Correcting who died: choices stay with their marine, and later missions follow."""

import pytest
from django.urls import reverse

from campaigns.battles import history, log
from campaigns.chronicle.timeline import timeline
from rosters.squads import careers
from rules.crusade.battle.commands import AdjustPoints
from rules.crusade.careers.records import TakeSkill
from rules.crusade.content.profiles import TERMINATOR
from rules.crusade.content.skills import VETERAN_BOUNTY
from rules.crusade.lineup import ALIEN
from tests.campaigns.crusade.table import (
    career,
    choice,
    confirm,
    correct,
    day,
    filled,
    log_result,
    play,
    record,
    send,
    standing,
    start,
    turn,
    url,
)
from tests.rules.crusade.careers.histories import CALM, ORK_HUNTER
from tests.rules.sheets.samples import text_of

WON = turn(1, primary="on")


@pytest.fixture
def otho(red):
    return career(red).members[1]


@pytest.fixture
def decorated(ref, campaign, red, otho):
    """Three missions, after which Otho took a skill, the armour and another skill."""
    return [
        log_result(ref, campaign, day(11, number), WON | choice(red, otho, code))
        for number, code in enumerate((CALM.code, "terminator", ORK_HUNTER.code), 1)
    ]


def test_a_dead_marines_later_choices_are_void_and_his_replacement_is_owed_his_own(
    ref, red, otho, decorated
):
    preview = correct(ref, decorated[0], turn(1, lost_1="on"))
    heir = career(red).members[1]
    assert (heir.replaces, heir.skill, heir.terminator) == (otho.name, None, False)
    assert heir.rewards_due == (decorated[1].reference, decorated[2].reference)
    assert not career(red).flagged
    assert f"{otho.name} now dies in “Mission 1”, and joins the roll of honour." in preview
    assert f"{heir.name} replaces {otho.name} after “Mission 1”." in preview
    assert f"Void: {otho.name} becomes a Terminator." in preview
    assert f"Void: {otho.name} takes the skill {ORK_HUNTER.label}." in preview


def test_void_choices_come_back_when_the_correction_is_undone(ref, campaign, red, otho, decorated):
    before = career(red).members, [one.muster for one in campaign.missions.all()]
    correct(ref, decorated[0], turn(1, lost_1="on"))
    preview = correct(ref, decorated[0], turn(1, lost_1=None))
    assert f"Counts again: {otho.name} becomes a Terminator." in preview
    assert (career(red).members, [one.muster for one in campaign.missions.all()]) == before
    assert (career(red).members[1].skill, career(red).members[1].terminator) == (ORK_HUNTER, True)


def test_a_marine_brought_back_to_life_keeps_his_own_skill(ref, campaign, red, otho):
    log_result(ref, campaign, day(11, 1), choice(red, otho, CALM.code))
    fatal = log_result(ref, campaign, day(11, 2), turn(1, lost_1="on"))
    heir = career(red).members[1]
    log_result(ref, campaign, day(11, 3), choice(red, heir, ORK_HUNTER.code))
    assert career(red).members[1].skill == ORK_HUNTER
    preview = correct(ref, fatal, turn(1, lost_1=None))
    assert (career(red).members[1].name, career(red).members[1].skill) == (otho.name, CALM)
    assert f"{otho.name} no longer dies in “Mission 2”" in preview
    assert f"{heir.name} never joins the squad." in preview


def test_moving_a_death_says_who_dies_when_and_who_serves_in_between(ref, campaign, red, otho):
    first, *_between = (log_result(ref, campaign, day(11, number)) for number in (1, 2, 3))
    fourth = log_result(ref, campaign, day(11, 4), turn(1, lost_1="on"))
    preview = correct(ref, first, turn(1, lost_1="on"))
    heir = career(red).fallen[1].name
    assert f"{otho.name} now dies in “Mission 1”, and no longer in “Mission 4”." in preview
    assert f"Now serving in “Mission 2”, “Mission 3”, “Mission 4”: {heir}." in preview
    assert f"{heir} now dies in “Mission 4”" in preview
    assert f"{heir} no longer dies in “Mission 4”" in correct(ref, fourth, turn(1, lost_1=None))
    assert [marine.name for marine in career(red).fallen] == [otho.name]
    assert career(red).members[1].name == heir


def test_pages_chronicle_roll_of_honour_and_sheets_agree_afterwards(
    ref, campaign, red, otho, decorated
):
    correct(ref, decorated[0], turn(1, lost_1="on"))
    heir = career(red).members[1].name
    for mission, served in zip(decorated, (otho.name, heir, heir), strict=True):
        _lineup, men = ref.get(url("mission", mission)).context["lineups"][0]
        assert (men[1].trooper.name, bool(men[1].loss)) == (served, served == otho.name)
        assert men[1].trooper.kind is not TERMINATOR
        assert served in text_of(ref.get(reverse("sheets:mission_pdf", args=[mission.pk])).content)
    campaign.refresh_from_db()
    told = [
        one.text
        for episode in timeline(campaign).episodes
        for one in episode.parts[0].career_events
    ]
    assert [text for text in told if otho.name in text] == [f"{otho.name} falls in battle."]
    roll = ref.get(red.get_absolute_url()).text.split("Roll of honour")[-1]
    assert otho.name in roll
    assert "Mission 1" in roll


def test_a_typed_result_is_worked_out_again_except_for_what_was_overruled(ref, campaign, red, blue):
    first = log_result(ref, campaign, day(11, 1))
    facts = turn(1, lost_1="on") | turn(2, primary="on", honours=3) | {"alien-adjustment": 22}
    second = log_result(ref, campaign, day(11, 2), facts)
    bounty = 27 + VETERAN_BOUNTY
    assert (second.debrief.awards[ALIEN].score, second.debrief.awards[ALIEN].promoted) == (
        bounty,
        True,
    )
    preview = correct(ref, first, turn(1, lost_1="on"))
    second.refresh_from_db()
    assert f"Score of Aliens: {bounty} → 27" in preview
    assert "Winner: Aliens → Blue" in preview
    assert (second.debrief.awards[ALIEN].score, second.debrief.awards[blue.key].honours) == (27, 3)
    assert (career(blue).rank, career(blue).badges) == (1, 3)


def test_a_refereed_battle_keeps_its_line_up_and_score_and_says_where_careers_differ(
    ref, campaign, otho, red
):
    first = play(campaign, 40, 20)
    battle = record(start(campaign, refereed=True), 40, 20)
    fought = battle.muster, battle.debrief
    assert "Where the careers now differ" not in ref.get(url("mission", battle)).text
    correct(ref, first, turn(1, lost_1="on"))
    battle.refresh_from_db()
    assert (battle.muster, battle.debrief) == fought
    ((lineup, lines),) = ref.get(url("mission", battle)).context["mismatches"]
    assert (lineup.key, len(lines)) == (red.key, 1)
    assert lines[0].startswith(otho.name)
    assert f"the careers now have {career(red).members[1].name}" in lines[0]
    correct(ref, battle, {"notes": "Only a note"})
    assert (battle.muster, battle.debrief.awards) == (fought[0], fought[1].awards)


@pytest.mark.parametrize("refereed", [False, True])
def test_a_mission_that_has_not_begun_follows_the_correction(ref, campaign, red, refereed):
    first, waiting = play(campaign, 40, 20), start(campaign, refereed=refereed)
    assert "It has not begun" in correct(ref, first, turn(1, lost_1="on"))
    waiting = campaign.missions.get(pk=waiting.pk)
    trooper = waiting.muster.squads[0].troopers[1]
    assert (trooper.name, trooper.skill) == (career(red).members[1].name, None)
    if refereed:
        assert history.state_of(waiting.battle).muster == waiting.muster
        assert log.submit(waiting.battle, AdjustPoints(red.key, 1, reason="Bonus")).done
        for address in (
            waiting.battle.get_absolute_url(),
            reverse("battles:log", args=[waiting.battle_id]),
        ):
            assert ref.get(address).status_code == 200


def test_a_battle_that_has_begun_keeps_its_line_up(ref, campaign, red):
    first, begun = play(campaign, 40, 20), start(campaign, refereed=True)
    log.submit(begun.battle, AdjustPoints(red.key, 1, reason="Bonus"))
    assert "It has not begun" not in correct(ref, first, turn(1, lost_1="on"))
    now = campaign.missions.get(pk=begun.pk)
    assert now.muster == history.state_of(now.battle).muster == begun.muster
    assert "Where the careers now differ" in ref.get(url("mission", now)).text


def test_a_reward_chosen_elsewhere_survives_a_correction_form_that_was_open(
    ref, campaign, red, otho
):
    mission = play(campaign, 40, 20)
    address = url("debrief", mission)
    data = filled(ref.get(address), turn(2, ork=1))
    careers.record_choice(red, TakeSkill(CALM, marine=otho.id, after=mission.reference))
    back = ref.post(address, filled(ref.post(address, data), {"edit": ""}))
    assert confirm(ref, address, ref.post(address, filled(back))).status_code == 302
    assert (career(red).members[1].skill, standing(campaign, "Blue").points) == (CALM, 23)


def test_a_preview_that_the_record_has_outdated_is_shown_again(ref, campaign, red, otho):
    first, second = (log_result(ref, campaign, day(11, number)) for number in (1, 2))
    address = url("debrief", first)
    review = send(ref, address, turn(1, lost_1="on"))
    correct(ref, second, choice(red, otho, "terminator"))
    again = confirm(ref, address, review)
    assert "The record changed while you were reading" in again.text
    assert not career(red).fallen
    confirm(ref, address, again)
    assert len(career(red).fallen) == 1
