from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client

from rosters.groups import throttle
from rosters.groups.ownership import claim_site, create_owners_group, setup_code
from rosters.models import Group, Role
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {
    "group_name": "Les Vétérans",
    "name": "Zoé",
    "username": "Zoe",
    "password1": PASSWORD,
    "password2": PASSWORD,
}
HERE = {"HTTP_HOST": "127.0.0.1:8000"}
ELSEWHERE = [
    {"HTTP_HOST": "192.168.1.20:8000", "REMOTE_ADDR": "192.168.1.31"},
    {**HERE, "REMOTE_ADDR": "192.168.1.31"},
    {"HTTP_HOST": "club.local"},
    {**HERE, "HTTP_X_FORWARDED_FOR": "127.0.0.1"},
    {**HERE, "HTTP_FORWARDED": "for=192.168.1.31"},
    {**HERE, "HTTP_X_REAL_IP": "192.168.1.31"},
    {**HERE, "SERVER_PROTOCOL": "HTTP/1.0"},
]


def test_the_first_visit_creates_the_owner_and_a_group_and_signs_in(client):
    response = client.post("/", FORM, **HERE)
    me = Group.objects.get(name="Les Vétérans").players.get()
    assert (me.name, me.role, me.user.username) == ("Zoé", Role.ORGANISER, "zoe")
    assert me.user.is_superuser
    assert response.url == client.get("/", **HERE).url == me.group.get_absolute_url()


def test_sign_in_leads_to_the_first_run_while_there_is_no_account(client):
    assert client.get("/sign-in/").url == "/"


@pytest.mark.parametrize("origin", ELSEWHERE)
def test_another_machine_needs_the_printed_code(client, origin):
    for code in ("", "AAAAA-AAAAA", "é"):
        assert "code" in client.post("/", {**FORM, "code": code}, **origin).context["form"].errors
    assert not User.objects.exists()
    client.post("/", {**FORM, "code": setup_code().lower().replace("-", " ")}, **origin)
    assert User.objects.count() == 1


def test_a_site_with_a_public_address_always_needs_the_code(client, settings):
    settings.SITE_URL = "https://club.example.org"
    assert "code" in client.post("/", FORM, **HERE).context["form"].errors


def test_guessing_the_code_is_throttled(client):
    for _ in range(throttle.GUESSES):
        client.post("/", {**FORM, "code": "wrong"}, **ELSEWHERE[0])
    assert "Too many" in client.post("/", {**FORM, "code": setup_code()}, **ELSEWHERE[0]).text
    assert not User.objects.exists()


def test_the_site_is_claimed_once(client):
    client.post("/", FORM, **HERE)
    client.post("/", FORM, **HERE)
    assert Client().post("/", {**FORM, "username": "late"}, **HERE).url == "/sign-in/"
    assert (User.objects.count(), Group.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_of_several_claims_at_once_only_one_wins():
    together = Barrier(4)

    def claim(name):
        together.wait()
        try:
            return claim_site(User(username=name), name)
        except ValidationError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        winners = list(filter(None, pool.map(claim, "abcd")))
    assert (len(winners), User.objects.count(), Group.objects.count()) == (1, 1, 1)


@pytest.mark.parametrize("password", ["short", "password", "4815162342"])
def test_a_weak_password_is_refused_and_the_rest_of_the_form_kept(client, password):
    page = client.post("/", {**FORM, "password1": password, "password2": password}, **HERE)
    assert list(page.context["form"].errors) == ["password1"]
    assert 'value="Les Vétérans"' in page.text


def test_sample_groups_go_to_the_owner_whether_made_before_or_after(client):
    before = create_owners_group("Before")
    client.post("/", FORM, **HERE)
    after = create_owners_group("After")
    for group in (before, after):
        assert group.players.get(user__username="zoe", name="Zoé").organises
    assert client.get("/", **HERE).url == "/account/"
