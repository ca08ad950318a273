import pytest
from django.urls import reverse

from rosters.squads import careers
from rules.crusade.content.chapters import BLOOD_ANGELS
from tests.rules.crusade.careers.histories import FRESH


@pytest.fixture
def squad(player):
    return careers.create_squad(player, "The Iron Vigil", BLOOD_ANGELS, FRESH)


@pytest.fixture
def owner(player, signed_in):
    return signed_in(player)


@pytest.fixture
def post(owner, squad):
    """Posts to one of the squad's pages at its current version, and reloads the squad."""

    def send(page, *args, client=owner, query=None, **data):
        url = reverse(f"squads:{page}", args=[squad.pk, *args], query=query)
        response = client.post(url, {"version": squad.version, **data}, follow=True)
        squad.refresh_from_db()
        return response

    return send
