"""A squad's own pages, while it serves in a campaign."""

import pytest
from django.urls import reverse

from campaigns.crusade import missions, recording
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from rules.crusade.careers.alien import AlienStart, alien_career_of
from rules.crusade.options import Options
from tests.campaigns.crusade.table import career, record, start
from tests.rules.sheets.samples import text_of


@pytest.fixture
def second_mission(campaign):
    """Red takes the field with four fresh skills and three badges."""
    first = start(campaign)
    record(first, 60, 20)
    return start(campaign)


def post(client, name, squad, *args, **data):
    squad.refresh_from_db()
    url = reverse(f"squads:{name}", args=[squad.pk, *args])
    return client.post(url, {"version": squad.version, **data}, follow=True)


def test_a_squads_page_leads_to_its_campaign(ref, red, campaign, django_assert_max_num_queries):
    with django_assert_max_num_queries(12):
        page = ref.get(red.get_absolute_url())
    assert f'href="{campaign.get_absolute_url()}"' in page.text


def test_no_reward_holds_up_a_squad_whose_campaign_has_no_veterans(ref, group, red, xeno):
    campaign = create_campaign(group, CampaignSettings("Plain", [red], xeno))
    mission = start(campaign)
    record(mission, 20)
    assert "Choose a skill" in ref.get(red.get_absolute_url()).text
    campaign.options = Options(veterans=False)
    campaign.save()
    page = ref.get(red.get_absolute_url()).text
    assert "Choose a skill" not in page
    assert "Ready for the next mission" in page


def test_a_choice_stands_while_a_mission_rests_on_it(ref, red, second_mission):
    last = career(red).choices[-1].place
    assert "cannot be taken back" in post(ref, "take_back", red, last).text
    recording.remove_mission(second_mission)
    assert "Choice taken back" in post(ref, "take_back", red, last).text


def test_badges_cannot_be_spent_to_dodge_the_missions_reset(ref, red, second_mission):
    assert "between missions" in post(ref, "spend_badges", red, choice="cautious").text
    assert career(red).badges == 3
    recording.remove_mission(second_mission)
    post(ref, "spend_badges", red, choice="cautious")
    assert career(red).badges == 0


def test_only_a_squad_that_sits_the_mission_out_can_be_archived(ref, campaign, red, blue):
    start(campaign, [red])
    assert "still under way" in post(ref, "archive", red).text
    assert "Squad archived" in post(ref, "archive", blue).text


def test_a_loadout_changed_during_a_mission_is_for_the_next(ref, red, second_mission):
    assert "count from the next mission" in ref.get(reverse("squads:loadout", args=[red.pk])).text


@pytest.mark.parametrize("name", ["sheets:mission", "sheets:mission_pdf"])
def test_only_the_group_prints_a_mission(
    name, campaign, client, signed_in, player, outsider, django_assert_max_num_queries
):
    url, member = reverse(name, args=[start(campaign).pk]), signed_in(player)
    with django_assert_max_num_queries(12):
        assert member.get(url).status_code == 200
    assert member.post(url).status_code == 405
    assert member.get(reverse(name, args=[10**20])).status_code == 404
    assert signed_in(outsider).get(url).status_code == 404
    assert client.get(url).url.startswith(reverse("groups:sign_in"))


def test_a_one_off_battle_prints_with_its_own_options(ref, group, red, xeno):
    briefing = missions.Briefing(title="Skirmish", squads=[red], alien_player=xeno)
    alien = alien_career_of(AlienStart(), ())
    mission = missions.start_one_off(group, briefing, Options(snap_fire=False), alien)
    text = text_of(ref.get(reverse("sheets:mission_pdf", args=[mission.pk])).content)
    assert all(words in text for words in ("Skirmish", red.name, "AIMED FIRE"))
    assert "SNAP FIRE" not in text
