"""Squads, missions and results with the group's creations, as those are edited and withdrawn."""

from html import unescape
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.battles import history
from campaigns.crusade.lineups import career_mismatches
from campaigns.library.writes import delete_creation, save_creation, set_archived
from rosters.models.library import MAX_OFFERED
from rosters.squads import careers
from rosters.versions import RefusedError
from rules.crusade.content import profiles
from rules.crusade.content.equipment import MELTA_BOMB
from rules.crusade.content.skills import XENOS_HUNTER, HeldSkill
from rules.crusade.kits import Kit
from tests.archives import export_group, import_group, read_group
from tests.campaigns.crusade.table import (
    career,
    choice,
    correct,
    day,
    draft,
    filled,
    log_result,
    play,
    record,
    send,
    start,
    turn,
    url,
)
from tests.campaigns.library.shelf import row, stock
from tests.rules.crusade.homemade import CARBINE, LURKER, SPIT, VERMIN, WARDENS, WARY

CHAPTER = WARDENS.replace(equipment=(MELTA_BOMB, MELTA_BOMB), orders=())
RIFLE = CARBINE.replace(issued=True)
MEDIC = profiles.MARINE.replace(code="own-medic", name="Medic", gun=None, points=8)
CHAPLAIN = profiles.SERGEANT_PISTOL_AXE.replace(code="own-chaplain", name="Chaplain")
TRACKER = XENOS_HUNTER.replace(code="own-tracker", name="Tracker")
ALL = (VERMIN, SPIT, RIFLE, LURKER, MEDIC, CHAPLAIN, WARY, TRACKER, CHAPTER)


@pytest.fixture(autouse=True)
def _creations(referee):
    stock(referee, *ALL)


@pytest.fixture
def change(referee):
    return lambda declared, **new: save_creation(row(declared), declared.replace(**new), referee)


@pytest.fixture
def armed(ref, red):
    """Red, in the group's chapter, with a chaplain, a carbine and a medic."""
    assert send(ref, page("edit", red), {"chapter": CHAPTER.code}).status_code == 302
    kits = {"weapon_0": Kit.of(CHAPLAIN).code, "weapon_1": RIFLE.code, "weapon_2": "own-medic:"}
    assert send(ref, page("loadout", red), kits).status_code == 302
    red.refresh_from_db()
    return red


def page(name, squad, *more):
    return reverse(f"squads:{name}", args=[squad.pk, *more])


def leave_out(campaign, *declarations):
    campaign.left_out = [each.code for each in declarations]
    campaign.save()


def teach(ref, squad, **data):
    assert send(ref, page("reward", squad, 1), data).status_code == 302


def test_a_new_squad_starts_in_an_own_chapter_with_an_own_skill(ref, group):
    data = {"name": "Moss", "chapter": CHAPTER.code, "skill_1": "own-tracker:own-vermin"}
    assert send(ref, reverse("squads:create", args=[group.pk]), data).status_code == 302
    lineup = careers.lineup(group.squads.get())
    assert (lineup.chapter, lineup.troopers[1].skill) == (CHAPTER, HeldSkill(TRACKER, VERMIN))


def test_a_squad_changes_chapter_and_keeps_its_career_and_its_past_line_ups(ref, campaign, red):
    mission = play(campaign, 40, 20)
    before, muster = career(red), mission.muster
    send(ref, page("edit", red), {"chapter": CHAPTER.code})
    assert (career(red), red.chapter_label) == (before, "Moss Wardens")
    correct(ref, mission, {"notes": "Later"})
    assert mission.muster.squads == muster.squads


def test_one_of_two_copies_of_a_card_can_be_left_behind(ref, armed):
    assert [gear.card for gear in careers.lineup(armed).equipment] == [MELTA_BOMB] * 2
    send(ref, page("loadout", armed), {"equipment": ["melta-bomb/2"]})
    armed.refresh_from_db()
    assert [gear.card for gear in careers.lineup(armed).equipment] == [MELTA_BOMB]


def test_a_hand_saved_in_a_chapter_without_orders_leaves_the_next_chapter_its_orders(ref, armed):
    send(ref, page("edit", armed), {"chapter": "ultramarines"})
    armed.refresh_from_db()
    assert (len(careers.loadout(armed).equipment), len(careers.loadout(armed).orders)) == (4, 1)


def test_a_battle_freezes_the_current_version_and_keeps_it(campaign, armed, change):
    change(RIFLE, name="Long rifle")
    mission = start(campaign, refereed=True)
    change(RIFLE, name="Short rifle")
    mission.refresh_from_db()
    for muster in (mission.muster, history.start_of(mission.battle).muster):
        assert muster.squads[0].troopers[1].weapon is muster.content.weapon(RIFLE.code)
        assert muster.content.weapon(RIFLE.code).name == "Long rifle"
        assert LURKER in muster.content


def test_a_squad_still_brings_what_the_campaign_leaves_out_and_is_told(ref, campaign, armed, blue):
    leave_out(campaign, RIFLE, LURKER)
    set_archived(row(MEDIC), True)
    notice = "but the squad still plays with: Carbine, Medic."
    for address in (page("detail", armed), page("loadout", armed), url("new_mission", campaign)):
        assert notice in ref.get(address).text
    assert "Carbine" not in ref.get(page("loadout", blue)).text
    send(ref, page("loadout", armed))
    content = start(campaign).muster.content
    assert (RIFLE in content, MEDIC in content, LURKER in content) == (True, True, False)


def test_a_squad_is_told_of_a_weapon_that_it_can_no_longer_take(ref, armed, change):
    change(RIFLE, issued=False)
    assert "is back to standard arms: “Carbine”" in ref.get(page("detail", armed)).text


def test_each_hunting_skill_asks_for_its_own_race(ref, campaign, red):
    play(campaign, 40, 20)
    teach(ref, red, choice=TRACKER.code, **{"race-own-tracker": VERMIN.code})
    assert career(red).members[1].skill == HeldSkill(TRACKER, VERMIN)


def test_a_skill_that_the_campaign_leaves_out_is_not_learnt(ref, campaign, red):
    play(campaign, 40, 20)
    leave_out(campaign, WARY)
    assert "not on offer" in send(ref, page("reward", red, 1), {"choice": WARY.code}).text


def test_a_renamed_skill_is_the_same_skill(ref, campaign, red, change):
    first = play(campaign, 40, 20)
    correct(ref, first, choice(red, career(red).members[1], WARY.code))
    second = play(campaign, 40, 20)
    change(WARY, name="Sly")
    assert career(red).members[1].skill.label == "Sly"
    assert "own-wary" not in ref.get(page("reward", red, 1)).text
    third = play(campaign, 40, 20)
    correct(ref, second, turn(2, adjustment=25))
    names = [one.muster.squads[0].troopers[1].skill.label for one in (second, third)]
    assert (names, career_mismatches(second)) == (["Wary", "Sly"], [])
    stats = ref.get(reverse("stats:campaign", args=["crusade", campaign.pk])).text
    assert ("Sly" in stats, "Wary" in stats) == (True, False)


def test_a_typed_result_keeps_its_figures_at_the_values_of_its_day(ref, campaign, armed, change):
    facts = turn(1, own_lurker_1=2, lost_2="on", primary="on")
    mission = log_result(ref, campaign, day(3, 1), facts)
    assert mission.debrief.awards[armed.key].score == 30 + 2 * 7 - 8
    before = (mission.muster, mission.debrief, career(armed))
    change(LURKER, name="Stalker", points=50)
    change(MEDIC, points=1)
    set_archived(row(LURKER), True)
    correct(ref, mission, {"notes": "Later"})
    assert (mission.muster, mission.debrief, career(armed)) == before
    with pytest.raises(RefusedError):
        delete_creation(row(LURKER))


def test_a_correction_counts_a_figure_that_was_made_after_the_mission(ref, referee, campaign, red):
    mission = play(campaign, 40, 20)
    brute = LURKER.replace(code="own-brute", name="Brute", points=9)
    stock(referee, VERMIN, SPIT, brute)
    correct(ref, mission, turn(1, own_brute=1))
    assert (mission.debrief.awards[red.key].score, brute in mission.muster.content) == (49, True)


@pytest.mark.slow
def test_a_result_is_logged_with_a_library_full_of_aliens(ref, referee, campaign, red):
    horde = (LURKER.replace(code=f"own-{n}", name=f"N{n}") for n in range(MAX_OFFERED - len(ALL)))
    stock(referee, VERMIN, SPIT, *horde)
    mission = log_result(ref, campaign, day(3, 1), turn(1, own_80_1=1))
    assert mission.debrief.awards[red.key].score == LURKER.points


def test_kills_of_a_figure_archived_meanwhile_are_not_dropped_in_silence(ref, campaign):
    address = url("log_result", campaign)
    data = draft(ref, address, turn(1, own_lurker_1=2))
    set_archived(row(LURKER), True)
    refused = ref.post(address, data)
    assert "is no longer on offer" in refused.text
    assert not campaign.missions.exists()
    assert "s1-own-lurker-1" not in filled(refused)


def test_every_page_tells_of_them_and_the_group_is_exported_whole(
    ref, group, campaign, armed, organiser
):
    mission = record(start(campaign), 40, 20)
    correct(
        ref, mission, turn(1, own_lurker_1=2) | choice(armed, career(armed).members[1], WARY.code)
    )
    wanted = {
        url("mission", mission): ("Chaplain", "Medic", "Carbine", "Lurker"),
        page("detail", armed): ("Moss Wardens", "Chaplain", "Medic", "Wary", "Lurker"),
        reverse("chronicle:timeline", args=["crusade", campaign.pk]): ("Wary",),
    }
    for address, words in wanted.items():
        text = unescape(ref.get(address).text)
        assert [word for word in words if word not in text] == []
    assert ref.get(reverse("sheets:book_pdf", args=["crusade", campaign.pk])).status_code == 200
    exported = export_group(group)
    assert export_group(import_group(read_group(BytesIO(exported), 1), organiser.user)) == exported


def test_pages_take_no_more_queries_with_more_creations(ref, referee, campaign, armed):
    mission = play(campaign, 40, 20)
    addresses = [
        *(page(name, armed) for name in ("detail", "loadout", "edit", "correct_start")),
        page("reward", armed, 1),
        *(url(name, campaign) for name in ("campaign", "new_mission", "log_result")),
        *(url(name, mission) for name in ("mission", "debrief")),
    ]

    def counts():
        found = {}
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                assert ref.get(address).status_code == 200
            found[address] = len(queries)
        return found

    few = counts()
    stock(referee, *(WARY.replace(code=f"own-{n}", name=f"Skill {n}") for n in range(10)))
    assert counts() == few
    assert {address: count for address, count in few.items() if count > 12} == {}
