from datetime import datetime, timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from rosters.groups.ownership import password_reset_path
from tests.conftest import PASSWORD

NEW = {"new_password1": "bolter dice table", "new_password2": "bolter dice table"}


def sign_in(username, password=PASSWORD, **origin):
    return Client().post("/sign-in/", {"username": username, "password": password}, **origin)


def lock_out(username, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(username, "wrong")


def test_the_capital_that_a_phone_adds_does_not_matter(player):
    assert sign_in("Player").url == "/"


def test_an_account_made_with_capitals_elsewhere_can_sign_in(django_user_model):
    django_user_model.objects.create_superuser("Admin", password=PASSWORD)
    assert sign_in("Admin").url == "/"


def test_sign_in_returns_only_to_this_site(player):
    form = {"username": "player", "password": PASSWORD}
    assert Client().post("/sign-in/", {**form, "next": "/account/"}).url == "/account/"
    assert Client().post("/sign-in/", {**form, "next": "//elsewhere.example/"}).url == "/"


def test_wrong_passwords_lock_one_username_at_one_address_for_a_while(player, referee, settings):
    assert "do not match" in sign_in("player", "wrong").text
    lock_out("PLAYER", settings)
    refused = sign_in("player")
    assert refused.status_code == 429
    assert "Wait ten minutes" in refused.text
    assert sign_in("referee").status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in("player").status_code == 302


def test_a_lock_does_not_follow_the_player_to_another_address(player, settings):
    lock_out("player", settings)
    assert sign_in("player", REMOTE_ADDR="192.168.1.31").status_code == 302


def test_signing_out_takes_a_post(player, signed_in):
    client = signed_in(player)
    assert client.get("/sign-out/").status_code == 405
    assert client.post("/sign-out/").url == client.post("/sign-out/").url == "/sign-in/"
    assert not get_user(client).is_authenticated


def test_changing_my_password_needs_the_old_one_and_signs_out_other_devices(player, signed_in):
    here, there = signed_in(player), signed_in(player)
    assert here.post("/account/password/", {"old_password": "wrong", **NEW}).status_code == 200
    here.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert (here.get("/account/").status_code, there.get("/account/").status_code) == (200, 302)


def test_a_reset_link_works_once_and_lifts_a_lock(owner, player, signed_in, client, settings):
    lock_out("player", settings)
    link = signed_in(owner).get(reverse("groups:reset_link", args=[player.user_id])).context["link"]
    client.post(client.get(link.url).url, NEW)
    assert get_user(client) == player.user
    assert "does not work" in Client().get(link.url).text
    assert sign_in("player", NEW["new_password1"]).status_code == 302


def test_a_reset_link_expires_after_a_day(player, client, monkeypatch):
    path = password_reset_path(player.user)
    later = datetime.now().astimezone().replace(tzinfo=None) + timedelta(hours=25)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert "does not work" in client.get(path).text


@pytest.mark.parametrize("path", ["/reset/x/y/", "/reset/MQ/set-password/", "/reset/OTk5OQ/a-b/"])
def test_a_made_up_reset_link_changes_nothing(player, client, path):
    assert "does not work" in client.post(path, NEW).text


@pytest.mark.django_db(transaction=True)
def test_the_command_prints_a_link_for_the_owner_or_anyone_named(owner, player, client):
    for arguments, member in (([], owner), (["Player"], player)):
        out = StringIO()
        call_command("reset_password", *arguments, port=8123, stdout=out)
        link = out.getvalue().split()[-1]
        assert link.startswith("http://127.0.0.1:8123/reset/")
        assert client.get(link, follow=True).context["form"].user == member.user
    with pytest.raises(CommandError, match="nobody"):
        call_command("reset_password", "nobody")
