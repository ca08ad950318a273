import pytest
from msgspec.structs import replace

from rosters.models import Squad
from rosters.squads import careers
from rosters.versions import RefusedError, Seen, StaleError
from rules.crusade.content.chapters import ULTRAMARINES
from tests.rosters.squads.service import serve
from tests.rules.crusade.careers.histories import (
    CALM,
    FRESH,
    buy_skill,
    mission,
    recruit,
    take,
)


def test_careers_and_lineups_need_no_query_beyond_the_squads(squad, django_assert_num_queries):
    serve(squad, mission(badges=2))
    with django_assert_num_queries(1):
        squads = list(Squad.objects.select_related("player"))
        assert careers.careers(squads)[squad.pk].badges == 2
        lineup = careers.lineup(squads[0])
    assert (lineup.key, lineup.player, len(lineup.equipment)) == (squad.key, "Player", 6)


def test_recording_the_same_result_twice_changes_nothing_more(squad):
    serve(squad, mission(badges=2))
    serve(squad, mission(badges=2))
    assert (squad.version, careers.career(squad).badges) == (1, 2)


def test_a_result_recorded_through_an_old_copy_loses_no_choice(squad):
    serve(squad, mission(1))
    old_copy = Squad.objects.get()
    careers.record_choice(squad, take(CALM))
    serve(old_copy, mission(2))
    assert Squad.objects.get().history == (mission(1), take(CALM), mission(2))


def test_previewing_a_start_saves_nothing(squad):
    serve(squad, mission(badges=1))
    assert "Honour badges: 1 → 3" in careers.preview_start(squad, replace(FRESH, badges=2))
    assert (squad.start, Squad.objects.get().start) == (FRESH, FRESH)


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        (take(CALM, 2), "no longer has that mission"),
        (take(CALM, 1, marine=4), "not in the squad"),
        (take(CALM, 1, marine=recruit(4, 1)), "no reward to claim"),
    ],
)
def test_a_reward_needs_its_own_mission_and_its_own_marine(squad, choice, reason):
    serve(squad, mission(lost=[4]))
    with pytest.raises(RefusedError, match=reason):
        careers.record_choice(squad, choice)


def test_an_unearned_choice_is_refused_with_its_reason(squad):
    with pytest.raises(RefusedError, match="enough honour badges"):
        careers.record_choice(squad, buy_skill(CALM))


def test_a_choice_made_on_an_old_version_is_stale(squad):
    serve(squad, mission())
    with pytest.raises(StaleError):
        careers.record_choice(squad, take(CALM), Seen(0))


def test_two_squads_of_a_group_cannot_share_a_name(squad, player):
    with pytest.raises(RefusedError, match="already has a squad"):
        careers.create_squad(player, squad.name, ULTRAMARINES)
