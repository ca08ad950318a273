from uuid import uuid4

import pytest

from campaigns.books.writes import add_book
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from rosters.squads import careers
from rules.crusade.content.chapters import BLOOD_ANGELS
from tests.campaigns.books.shelf import BOOK


@pytest.fixture
def own(referee):
    return add_book(referee, BOOK, uuid4())


@pytest.fixture
def red(player):
    return careers.create_squad(player, "Red", BLOOD_ANGELS)


@pytest.fixture
def campaign(group, red, referee, own):
    return create_campaign(group, CampaignSettings("The hulk", [red], referee, book=own))


@pytest.fixture
def ref(signed_in, referee):
    return signed_in(referee)
