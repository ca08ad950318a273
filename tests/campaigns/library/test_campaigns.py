"""Which creations a campaign uses."""

import pytest
from django.urls import reverse

from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.library import writes
from rosters.squads import careers
from rules.crusade.content.chapters import BLOOD_ANGELS
from tests.campaigns.library.shelf import row, stock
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
