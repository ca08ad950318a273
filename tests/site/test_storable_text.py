"""NUL characters, which PostgreSQL refuses, never reach it."""

import pytest
from django.urls import reverse

from tests.campaigns.writes.pages import post_fresh

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/%00/", "/join/a%00b/", "/rules/%00/", "/static/%00"])
def test_a_path_with_a_nul_names_nothing(client, path):
    assert client.get(path).status_code == 404


def test_a_reset_link_that_decodes_to_a_nul_does_not_work(client):
    assert "does not work" in client.get("/reset/AA/a-b/").text


def test_a_nul_is_dropped_from_posted_text_and_the_rest_is_kept(group, organiser, signed_in):
    typed = {"group_name": "Cl\0ub", "time_zone": "UTC"}
    post_fresh(signed_in(organiser), reverse("groups:settings", args=[group.pk]), typed)
    group.refresh_from_db()
    assert group.name == "Club"


def test_a_failed_sign_in_is_recorded_without_its_nuls(player, client):
    page = client.post("/sign-in/?next=%00&%00=1", {"username": "a\0", "password": "b", "\0": "\0"})
    assert "do not match" in page.text


def test_a_session_cookie_with_a_nul_is_no_session(client):
    response = client.get("/account/", HTTP_COOKIE=r'sessionid="abcdefgh\000ijkl"')
    assert response.url.startswith("/sign-in/")
