from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.site.catalogues import ROOT
from rosters.groups import throttle
from rosters.groups.ownership import claim_site, create_owners_group, setup_code
from rosters.models import Group, Role
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {
    "code": setup_code(),
    "group_name": "Les Vétérans",
    "name": "Zoé",
    "username": "Zoe",
    "password1": PASSWORD,
    "password2": PASSWORD,
}
HERE = {"HTTP_HOST": "127.0.0.1:8000"}
ELSEWHERE = {"HTTP_HOST": "192.168.1.20:8000", "REMOTE_ADDR": "192.168.1.31"}


def test_the_first_visit_creates_the_owner_and_a_group_and_signs_in(client):
    response = client.post("/", FORM, **HERE)
    me = Group.objects.get(name="Les Vétérans").players.get()
    assert (me.name, me.role, me.user.username) == ("Zoé", Role.ORGANISER, "zoe")
    assert me.user.is_superuser
    assert response.url == client.get("/", **HERE).url == me.group.get_absolute_url()


def test_sign_in_leads_to_the_first_run_while_there_is_no_account(client):
    assert client.get("/sign-in/").url == "/"


@pytest.mark.parametrize("origin", [HERE, ELSEWHERE])
def test_every_machine_needs_the_printed_code(client, origin):
    for code in ("", "AAAAA-AAAAA", "é"):
        assert "code" in client.post("/", {**FORM, "code": code}, **origin).context["form"].errors
    assert not User.objects.exists()
    client.post("/", {**FORM, "code": setup_code().lower().replace("-", " ")}, **origin)
    assert User.objects.count() == 1


def test_the_page_never_gives_the_code_away(client):
    assert setup_code() not in client.get("/", **HERE).text


def test_guessing_the_code_is_throttled(client):
    for _ in range(throttle.GUESSES):
        client.post("/", {**FORM, "code": "wrong"}, **ELSEWHERE)
    assert "Too many" in client.post("/", {**FORM, "code": setup_code()}, **ELSEWHERE).text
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
            claim_site(User(username=name), name)
            return name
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


def test_a_new_group_needs_a_name(client):
    assert list(client.post("/", FORM | {"group_name": ""}).context["form"].errors) == [
        "group_name"
    ]


@pytest.mark.parametrize("name", ["", "Typed first"])
def test_an_owner_who_will_import_gets_no_group_of_their_own(client, name):
    assert "Import a group instead" in client.get("/").text
    page = client.post("/", FORM | {"group_name": name, "import": ""}, follow=True)
    assert page.resolver_match.view_name == "archive:import"
    assert User.objects.get().is_superuser
    assert not Group.objects.exists()


@pytest.fixture
def imported():
    group = Group.objects.create(name="Old club", imported_from="checksum")
    group.players.create(name="Ann", role=Role.ORGANISER)
    group.players.create(name="Bob")
    return group


@pytest.mark.parametrize(("name", "likely"), [("Zoé", "Ann"), ("bob", "Bob")])
def test_the_first_account_takes_its_own_place_in_an_imported_group(client, imported, name, likely):
    assert "Old club" not in client.get("/").text
    asked = client.post("/", FORM | {"name": name}).url
    assert client.get(imported.get_absolute_url()).status_code == 404
    assert client.get("/").url == asked
    answer = {"player": client.get(asked).context["form"]["player"].initial}
    for _tap in range(2):
        page = client.post(asked, answer, follow=True)
        assert page.resolver_match.view_name == "group_home"
    me = User.objects.get().players.get()
    assert (me.name, me.organises) == (likely, True)
    assert (Group.objects.count(), imported.players.count()) == (1, 2)


def test_an_owner_who_was_not_in_the_imported_group_joins_it(client, imported):
    client.post(client.post("/", FORM).url, {"player": "new"})
    assert imported.players.get(user__username="zoe", name="Zoé").organises


def test_only_the_owner_takes_a_place_and_only_in_a_waiting_group(
    imported, owner, outsider, signed_in
):
    def take(member, group):
        address = reverse("groups:which_player", args=[group.pk])
        return signed_in(member).post(address, {"player": "new"}).status_code

    assert take(outsider, imported) == 404
    Group.objects.update(imported_from="checksum")
    assert take(owner, outsider.group) == 404


@pytest.mark.django_db(transaction=True)
def test_after_the_import_command_the_first_account_is_the_files_organiser(client):
    call_command("import_group", ROOT / "tests/stored/group-format-2.json.gz")
    players = Group.objects.get().players
    before, organiser = players.count(), players.get(role=Role.ORGANISER)
    asked = client.post("/", FORM).url
    client.post(asked, {"player": client.get(asked).context["form"]["player"].initial})
    assert (User.objects.get().players.get(), players.count()) == (organiser, before)
