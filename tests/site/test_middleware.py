import pytest
from django.test import Client
from django.urls import reverse

from rosters.groups.ownership import set_site_address

pytestmark = pytest.mark.django_db


def test_pages_carry_a_strict_content_security_policy(client):
    assert "default-src 'self'" in client.get("/")["Content-Security-Policy"]


def test_an_expired_session_sends_the_whole_page_to_sign_in(client):
    panel = {"HX-Request": "true", "HX-Current-URL": "http://testserver/groups/1/"}
    response = client.get("/account/", headers=panel)
    assert response["HX-Redirect"] == "/sign-in/?next=/groups/1/"
    assert "HX-Request" in response["Vary"]


@pytest.mark.parametrize(
    "host", ["localhost", "192.168.1.20:8000", "[fe80::1]", "club-pc", "club.local"]
)
def test_the_site_answers_to_any_address_and_to_local_names(client, host):
    assert client.get("/", HTTP_HOST=host).status_code == 200


def test_a_public_name_works_only_once_it_is_the_site_address(client):
    refused = client.get("/", HTTP_HOST="club.example.org")
    assert refused.status_code == 400
    assert "does not go by the name club.example.org" in refused.text
    set_site_address("https://club.example.org")
    assert client.get("/", HTTP_HOST="club.example.org").status_code == 200


@pytest.mark.parametrize(
    ("accepted", "shown"), [("fr-CA,fr;q=0.9", "Bienvenue"), ("de", "Welcome")]
)
def test_the_language_follows_the_browser(client, accepted, shown):
    assert shown in client.get("/", HTTP_ACCEPT_LANGUAGE=accepted).text


def test_the_switch_outranks_the_browser_and_stays_on_the_page(client):
    assert client.post("/language/", {"language": "fr", "next": "/?a=1"}).url == "/?a=1"
    assert '<html lang="fr">' in client.get("/", HTTP_ACCEPT_LANGUAGE="en").text


def test_a_refusal_shows_its_reason(group, player, signed_in):
    page = signed_in(player).get(reverse("groups:settings", args=[group.pk]))
    assert "Only an organiser of the group can do this." in page.text


def test_other_errors_have_pages_of_their_own(client):
    assert "Page not found" in client.get("/nowhere/").text
    assert "This form has expired" in Client(enforce_csrf_checks=True).post("/").text
    assert "Nothing was done" in client.get("/sign-out/").text
    assert "badly formed" in client.get("/", HTTP_HOST="no host").text


def test_a_crash_is_logged_and_explained_in_the_readers_language(monkeypatch, settings):
    monkeypatch.setattr("rosters.groups.views.first_run.is_claimed", lambda: 1 / 0)
    page = Client(raise_request_exception=False).get("/", HTTP_ACCEPT_LANGUAGE="fr")
    assert page.status_code == 500
    assert "Une erreur est survenue" in page.text
    assert "ZeroDivisionError" not in page.text
    assert "ZeroDivisionError" in (settings.DATA_FOLDER / "errors.log").read_text("utf-8")
