import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from rosters.groups import throttle
from rosters.models import Group
from tests.conftest import PASSWORD

FORM = {
    "group_name": "Les Vétérans",
    "name": "Zoé",
    "username": "zoe",
    "password1": PASSWORD,
    "password2": PASSWORD,
}


@pytest.fixture
def _open(settings, owner):
    settings.OPEN_SIGN_UP = True


def test_sign_up_is_by_invitation_unless_it_is_opened(owner, client):
    assert client.post("/sign-up/", FORM).status_code == 404
    assert "/sign-up/" not in client.get("/sign-in/").text


@pytest.mark.usefixtures("_open")
def test_a_visitor_starts_a_group_of_their_own_and_sees_no_other(client, group):
    assert "/sign-up/" in client.get("/sign-in/").text
    client.post("/sign-up/", FORM)
    user = get_user(client)
    assert user.players.get(name="Zoé", group__name="Les Vétérans").organises
    assert not user.is_superuser
    assert client.get(group.get_absolute_url()).status_code == 404


@pytest.mark.usefixtures("_open")
def test_signing_up_twice_makes_one_account_and_one_group(client):
    assert client.post("/sign-up/", FORM).status_code == 302
    assert client.post("/sign-up/", FORM).status_code == 302
    namesake = FORM | {"password1": "three other words", "password2": "three other words"}
    assert "This username is taken" in Client().post("/sign-up/", namesake).text
    assert (User.objects.count(), Group.objects.count()) == (2, 2)
    assert client.put("/sign-up/").status_code == 405


def test_open_sign_up_does_not_get_round_the_set_up_code(db, settings, client):
    settings.OPEN_SIGN_UP = True
    assert client.post("/sign-up/", FORM).url == "/"
    assert not User.objects.exists()


@pytest.mark.usefixtures("_open")
def test_one_address_makes_only_so_many_accounts():
    for number in range(throttle.SIGN_UPS):
        assert Client().post("/sign-up/", FORM | {"username": f"u{number}"}).status_code == 302
    refused = Client().post("/sign-up/", FORM).text
    assert "Too many accounts" in refused
    assert 'value="Les Vétérans"' in refused
    assert Client().post("/sign-up/", FORM, REMOTE_ADDR="192.0.2.7").status_code == 302
