import pytest

from campaigns.crusade.campaigns import Charter, create_campaign
from rosters.squads import careers
from rules.crusade.cards import Chapter


@pytest.fixture
def red(player):
    return careers.create_squad(player, "Red <Rex> & co", Chapter.BLOOD_ANGELS)


@pytest.fixture
def blue(group):
    return careers.create_squad(group.players.create(name="Łukasz"), "Blue", Chapter.ULTRAMARINES)


@pytest.fixture
def xeno(group, add_member):
    return add_member(group, "Xeno")


@pytest.fixture
def campaign(group, red, blue, xeno):
    return create_campaign(group, Charter("The hulk", [red, blue], xeno))


@pytest.fixture
def ref(signed_in, referee):
    """The referee's browser."""
    return signed_in(referee)
