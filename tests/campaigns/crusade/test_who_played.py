"""Correcting who played a mission, typed or refereed."""

from io import BytesIO

import pytest
from django.urls import reverse

from campaigns.battles import log
from rules.crusade.battle.commands import EndMission
from tests.archives import export_group, import_group, read_group
from tests.campaigns.crusade.table import career, correct, play, record, send, start, turn, url


@pytest.fixture(params=["typed", "refereed"])
def played(request, campaign):
    """Gives these squads these scores, in a new mission."""

    def mission_of(squads, *points):
        mission = start(campaign, squads, refereed=request.param == "refereed")
        if mission.battle:
            log.submit(mission.battle, EndMission())
        return record(mission, *points)

    return mission_of


@pytest.fixture
def assert_whole(ref, group, campaign, organiser):
    """Every page that tells of the mission opens, and the group's file is imported as it is."""

    def check(mission):
        pages = [
            url("mission", mission),
            url("debrief", mission),
            url("campaign", campaign),
            reverse("sheets:mission_pdf", args=[mission.pk]),
            reverse("chronicle:timeline", args=["crusade", campaign.pk]),
            reverse("stats:campaign", args=["crusade", campaign.pk]),
            reverse("sheets:book_pdf", args=["crusade", campaign.pk]),
        ]
        if mission.battle:
            pages += [
                reverse(name, args=[mission.battle_id]) for name in ("battles:log", "replay:battle")
            ]
        assert [page for page in pages if ref.get(page).status_code != 200] == []
        exported = export_group(group)
        copy = import_group(read_group(BytesIO(exported), 1), organiser.user)
        assert export_group(copy) == exported

    return check


def test_a_squad_left_out_by_mistake_gets_the_mission_in_its_place(
    ref, campaign, red, blue, played, assert_whole
):
    first, second = played([red], 40), play(campaign, 20, 50)
    preview = correct(ref, first, {"squad-2": blue.key} | turn(2, adjustment=15))
    assert "Blue played after all, and scored 15." in preview
    assert list(career(blue).titles) == [first.reference, second.reference]
    assert [lineup.rank for lineup in first.muster.squads] == [0, 0]
    assert_whole(first)


def test_a_squad_that_did_not_play_loses_the_mission(ref, red, blue, played, assert_whole):
    mission = played([red, blue], 40, 20)
    assert f"{red.name} did not play after all." in correct(ref, mission, {"squad-1": ""})
    assert (career(red).missions, career(red).rank) == ((), 0)
    assert (career(blue).missions[0].result.score, career(blue).badges) == (20, 1)
    assert_whole(mission)


def test_another_squad_is_credited_with_what_a_turn_achieved(ref, red, blue, played, assert_whole):
    mission = played([red], 40)
    correct(ref, mission, {"squad-1": blue.key})
    assert (career(red).missions, career(blue).rank, career(blue).badges) == ((), 1, 2)
    assert (mission.squad_keys, mission.muster.squads[0].player) == ([blue.key], blue.player.name)
    assert_whole(mission)


def test_the_leader_and_the_alien_player_are_corrected(ref, red, blue, played, assert_whole):
    mission = played([red, blue], 40, 20)
    changes = {f"s1-leader-{red.key}": "Xeno", "alien_player": "Referee"}
    preview = correct(ref, mission, changes)
    assert f"Player of {red.name}: Player → Xeno" in preview
    assert "Player of Aliens: Xeno → Referee" in preview
    assert (mission.muster.squads[0].player, mission.muster.alien.player) == ("Xeno", "Referee")
    assert_whole(mission)


def test_a_group_whose_waiting_battle_followed_a_correction_is_whole(ref, campaign, assert_whole):
    first = play(campaign, 40, 20)
    start(campaign, refereed=True)
    assert "It has not begun" in correct(ref, first, turn(1, lost_1="on"))
    assert_whole(first)


def test_a_correction_keeps_at_least_one_squad_and_none_twice(ref, campaign, red):
    address = url("debrief", play(campaign, 40, 20))
    assert "Pick one, two or three" in send(ref, address, {"squad-1": "", "squad-2": ""}).text
    assert "picked twice" in send(ref, address, {"squad-2": red.key}).text
    assert len(campaign.missions.get().squad_keys) == 2


def test_adding_a_squad_renames_no_other_squads_replacements(ref, campaign, red, blue):
    mission = start(campaign, [red])
    send(ref, url("debrief", mission), turn(1, lost_1="on", lost_2="on", lost_3="on"))
    names = [marine.name for marine in career(red).members]
    correct(ref, mission, {"squad-2": blue.key})
    assert len(mission.muster.squads) == 2
    assert [marine.name for marine in career(red).members] == names
