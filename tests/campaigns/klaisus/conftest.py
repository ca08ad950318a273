import pytest

from campaigns.klaisus import campaigns


@pytest.fixture
def campaign(group, player):
    return campaigns.create_campaign(group, campaigns.CampaignSettings("Moon", [("Player", "Bea")]))


@pytest.fixture
def pair(campaign):
    return campaign.pairs.get()


@pytest.fixture
def as_referee(signed_in, referee):
    return signed_in(referee)
