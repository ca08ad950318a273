import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from rosters.groups import membership, throttle
from rosters.models import Role
from rules import qr
from tests.conftest import PASSWORD

NEWCOMER = {"name": "Ann", "username": "ann", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def link(group):
    return membership.invite(group).get_absolute_url()


@pytest.fixture
def personal_link(group, guest):
    return membership.invite(group, guest).get_absolute_url()


def test_a_group_has_one_link_shown_with_its_qr_code(group, organiser, signed_in):
    for _ in range(2):
        page = signed_in(organiser).post(reverse("groups:invite", args=[group.pk]), follow=True)
    address = "http://testserver" + group.invitations.get().get_absolute_url()
    assert address in page.text
    assert qr.as_svg(address) in page.text


def test_a_link_for_this_computer_alone_has_no_qr_code(group, organiser, signed_in):
    page = signed_in(organiser).get(
        reverse("groups:invitation", args=[group.pk, membership.invite(group).pk]),
        HTTP_HOST="localhost",
    )
    assert page.context["link"].code is None
    assert "--lan" in page.text


def test_a_newcomer_joins_as_a_player_once(group, link, client):
    for _ in range(2):
        assert client.post(link, {**NEWCOMER, "role": 3}).url == group.get_absolute_url()
    ann = group.players.get()
    assert (ann.name, ann.role, ann.user) == ("Ann", Role.PLAYER, get_user(client))
    assert not ann.user.is_superuser


def test_someone_with_an_account_joins_only_on_confirming(group, link, outsider, signed_in):
    client = signed_in(outsider)
    assert client.get(link).status_code == 200
    assert not group.players.exists()
    client.post(link, {"name": "Out"})
    assert group.players.get(user=outsider.user).role == Role.PLAYER


def test_a_listed_name_points_to_the_personal_link_and_makes_no_account(link, guest, client):
    assert "your personal link" in client.post(link, {**NEWCOMER, "name": "guest"}).text
    assert not User.objects.exists()


def test_a_username_is_taken_whatever_its_capitals(link, player, client):
    typed = {
        "username": "PLAYER",
        "password1": "three other words",
        "password2": "three other words",
    }
    assert "is taken" in client.post(link, NEWCOMER | typed).text


def test_a_username_taken_a_moment_ago_is_refused(group, player):
    with pytest.raises(ValidationError, match="is taken"):
        membership.accept(membership.invite(group), User(username="player"), "Ann")


def test_a_revoked_link_is_dead_and_the_next_is_different(
    group, link, organiser, signed_in, client
):
    invitation = group.invitations.get()
    signed_in(organiser).post(reverse("groups:revoke", args=[group.pk, invitation.pk]))
    assert client.post(link, NEWCOMER).status_code == 404
    with pytest.raises(ValidationError, match="no longer works"):
        membership.accept(invitation, User(username="ann"), "Ann")
    assert membership.invite(group).get_absolute_url() != link


def test_a_personal_link_gives_the_player_an_account_once(guest, personal_link, client):
    client.post(personal_link, NEWCOMER)
    assert Client().post(personal_link, {**NEWCOMER, "username": "bob"}).status_code == 404
    guest.refresh_from_db()
    assert (guest.name, guest.user) == ("Guest", get_user(client))


def test_a_personal_link_takes_an_existing_account(guest, personal_link, outsider, signed_in):
    signed_in(outsider).post(personal_link)
    guest.refresh_from_db()
    assert guest.user == outsider.user


def test_an_organiser_trying_a_personal_link_does_not_use_it_up(
    personal_link, organiser, signed_in, client
):
    signed_in(organiser).post(personal_link)
    assert client.get(personal_link).status_code == 200


def test_archiving_a_player_revokes_their_link(guest, personal_link, client):
    membership.archive_player(guest)
    assert client.get(personal_link).status_code == 404


def test_a_player_with_an_account_gets_no_personal_link(group, organiser, player, signed_in):
    signed_in(organiser).post(reverse("groups:invite_player", args=[group.pk, player.pk]))
    assert not group.invitations.exists()


def test_an_archived_player_cannot_come_back_by_the_link(link, player, signed_in):
    membership.archive_player(player, keep_links=True)
    assert signed_in(player).post(link, {"name": "Again"}).status_code == 403


def test_guessing_links_is_throttled_by_address(link, client):
    for guess in range(throttle.GUESSES):
        assert client.get(f"/join/{guess}/").status_code == 404
    assert client.get(link).status_code == 429
    assert client.get(link, REMOTE_ADDR="192.168.1.31").status_code == 200
