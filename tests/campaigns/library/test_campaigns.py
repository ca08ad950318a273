"""Which creations a campaign uses."""

import pytest
from django.urls import reverse

from campaigns.battles import history
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.library import writes
from campaigns.models import CrusadeMission
from rosters.models.library import MAX_OFFERED
from rosters.squads import careers
from rosters.versions import RefusedError
from rules.crusade.careers.records import Founder, Start
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.skills import HeldSkill
from tests.archives import editable, imported
from tests.campaigns.crusade.table import day, log_result, start
from tests.campaigns.library.shelf import edit, row, stock
from tests.campaigns.writes.pages import form_of, post_fresh
from tests.rules.crusade.homemade import CARBINE, LURKER, SPIT, VERMIN, WARY


@pytest.fixture
def campaign(group, player, referee):
    squad = careers.create_squad(player, "Red", BLOOD_ANGELS)
    return create_campaign(group, CampaignSettings("Hulk", [squad], referee))


@pytest.fixture
def address(campaign):
    return reverse("crusade:settings", args=[campaign.pk])


def used(campaign):
    return set(type(campaign).objects.get(pk=campaign.pk).content)


def test_it_uses_everything_until_it_is_told_otherwise(campaign, address, referee, signed_in):
    stock(referee)
    post_fresh(signed_in(referee), address)
    assert used(campaign) == {VERMIN, SPIT, LURKER, CARBINE, WARY}
    post_fresh(signed_in(referee), address, {"uses": [LURKER.code]})
    assert used(campaign) == {VERMIN, SPIT, LURKER}
    post_fresh(signed_in(referee), address, {"uses": [WARY.code]})
    assert used(campaign) == {WARY}


def test_settings_that_were_open_meanwhile_leave_out_nothing_new(
    campaign, address, referee, signed_in
):
    stock(referee, WARY, SPIT)
    client = signed_in(referee)
    sent = form_of(client.get(address), address)
    stock(referee, CARBINE)
    writes.delete_creation(row(SPIT))
    assert client.post(address, sent).status_code == 302
    assert used(campaign) == {WARY, CARBINE}


def test_a_battle_keeps_what_it_froze_and_that_is_then_in_use(campaign, referee, signed_in):
    stock(referee)
    mission = start(campaign, refereed=True)
    edit(signed_in(referee), SPIT, red="3")
    assert row(LURKER).declared is not LURKER
    mission.battle.refresh_from_db()
    assert LURKER in history.state_of(mission.battle).muster.content
    with pytest.raises(RefusedError, match="archived but not deleted"):
        writes.delete_creation(row(LURKER))


def test_a_played_mission_uses_only_what_it_names(campaign, referee, signed_in):
    stock(referee)
    client = signed_in(referee)
    mission = log_result(client, campaign, day(1, 1), {f"s1-{LURKER.code}": "1"})
    with pytest.raises(RefusedError, match="archived but not deleted"):
        writes.delete_creation(row(LURKER))
    writes.delete_creation(row(WARY))
    mission.refresh_from_db()
    assert WARY in mission.muster.content
    assert client.get(mission.get_absolute_url()).status_code == 200
    imported(editable(campaign.group))
    assert CrusadeMission.objects.latest("pk").muster == mission.muster
    assert CrusadeMission.objects.count() == 2


def test_a_skill_that_a_marine_has_cannot_start_naming_a_race(player, author):
    stock(player, WARY)
    founders = (Founder("Varro", HeldSkill(WARY)), *map(Founder, "ABCD"))
    careers.create_squad(player, "Vigil", BLOOD_ANGELS, Start(founders))
    assert "A marine of Vigil" in edit(author, WARY, **{"rerolls-against-race": "on"}).text
    assert row(WARY).declared is WARY


def test_a_battle_with_the_most_weapons_survives_the_groups_export(campaign, group, referee):
    stock(referee, *(SPIT.replace(code=f"own-{n}", name=f"W{n}") for n in range(MAX_OFFERED)))
    frozen = start(campaign, refereed=True).muster.content
    imported(editable(group))
    copy = type(group).objects.latest("pk")
    assert copy != group
    assert history.state_of(copy.battles.get()).muster.content == frozen
    assert len(frozen.weapons) == MAX_OFFERED
