import pytest


@pytest.fixture
def author(player, signed_in):
    return signed_in(player)
