import pytest

from tests.campaigns.writes.world import World


@pytest.fixture
def world(organiser):
    return World(organiser)


@pytest.fixture
def boss(signed_in, organiser):
    return signed_in(organiser)
