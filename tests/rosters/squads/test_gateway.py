import pytest

from rosters.models import Squad
from rosters.squads import careers
from rosters.versions import RefusedError, Seen, StaleError
from rules.crusade.cards import Chapter
from rules.crusade.careers.records import BuySkill, TakeSkill
from tests.rules.crusade.careers.histories import CALM, mission


def test_careers_and_lineups_need_no_query_beyond_the_squads(squad, django_assert_num_queries):
    careers.record_result(squad, mission(badges=2))
    with django_assert_num_queries(1):
        squads = list(Squad.objects.select_related("player"))
        assert careers.careers(squads)[squad.pk].badges == 2
        lineup = careers.lineup(squads[0])
    assert (lineup.key, lineup.player, len(lineup.equipment)) == (squad.key, "Player", 6)


def test_recording_the_same_result_twice_changes_nothing_more(squad):
    careers.record_result(squad, mission(badges=2))
    careers.record_result(squad, mission(badges=2))
    assert (squad.version, careers.career(squad).badges) == (1, 2)


def test_a_result_recorded_through_an_old_copy_loses_no_choice(squad):
    careers.record_result(squad, mission(1))
    old_copy = Squad.objects.get()
    careers.record_choice(squad, TakeSkill(1, CALM))
    careers.record_result(old_copy, mission(2))
    assert Squad.objects.get().history == (mission(1), TakeSkill(1, CALM), mission(2))


def test_a_preview_saves_nothing_and_a_removal_keeps_the_choices(squad):
    careers.record_result(squad, mission(badges=3))
    careers.record_choice(squad, BuySkill(CALM))
    lost = "No longer earned: Varro spends 3 badges on the skill Calm."
    assert lost in careers.preview_result(squad, mission(badges=1)).differences
    assert lost in careers.preview_removal(squad, "m1").differences
    assert Squad.objects.get().version == 2
    careers.remove_result(squad, "m1")
    assert Squad.objects.get().history == (BuySkill(CALM),)


def test_an_unearned_choice_is_refused_with_its_reason(squad):
    with pytest.raises(RefusedError, match="enough honour badges"):
        careers.record_choice(squad, BuySkill(CALM))


def test_a_choice_made_on_an_old_version_is_stale(squad):
    careers.record_result(squad, mission())
    with pytest.raises(StaleError):
        careers.record_choice(squad, TakeSkill(1, CALM), Seen(0))


def test_two_squads_of_a_group_cannot_share_a_name(squad, player):
    with pytest.raises(RefusedError, match="already has a squad"):
        careers.create_squad(player, squad.name, Chapter.ULTRAMARINES)
