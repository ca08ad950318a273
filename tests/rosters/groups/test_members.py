import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.urls import reverse

from rosters.groups import membership
from rosters.models import Group, Player, Role
from tests.campaigns.writes.pages import post_fresh


def url(name, player):
    return reverse(f"groups:{name}", args=[player.group_id, player.pk])


def test_a_player_needs_only_a_name_and_is_added_once(group, referee, signed_in):
    client, members = signed_in(referee), reverse("groups:members", args=[group.pk])
    client.post(members, {"name": " Émile \n <Rex> "})
    again = client.post(members, {"name": "e\u0301mile <rex>"})
    assert [player.name for player in group.players.filter(user=None)] == ["Émile <Rex>"]
    assert "already has a player called émile &lt;rex&gt;" in again.text


@pytest.mark.parametrize("name", ["", " \0 ", "x" * 41])
def test_a_blank_or_overlong_name_is_refused(group, organiser, signed_in, name):
    page = signed_in(organiser).post(reverse("groups:members", args=[group.pk]), {"name": name})
    assert "name" in page.context["form"].errors


def test_a_full_group_says_so(group, organiser, signed_in, monkeypatch):
    monkeypatch.setattr(membership, "MAX_PLAYERS", 1)
    page = signed_in(organiser).post(reverse("groups:members", args=[group.pk]), {"name": "Ann"})
    assert "at most 1 players" in page.text


def test_an_organiser_renames_and_promotes(organiser, player, signed_in):
    post_fresh(signed_in(organiser), url("player", player), {"name": "Ann", "role": Role.REFEREE})
    player.refresh_from_db()
    assert (player.name, player.role) == ("Ann", Role.REFEREE)


def test_a_player_may_change_their_own_name_but_not_their_role(player, signed_in):
    post_fresh(signed_in(player), url("player", player), {"name": "Ann", "role": Role.ORGANISER})
    player.refresh_from_db()
    assert (player.name, player.role) == ("Ann", Role.PLAYER)


@pytest.mark.parametrize("action", ["player", "archive", "remove"])
def test_the_last_organiser_with_an_account_stays(group, organiser, referee, signed_in, action):
    group.players.create(name="No account", role=Role.ORGANISER)
    client, form = signed_in(organiser), {"name": "Organiser", "role": Role.PLAYER}
    assert "needs an organiser" in post_fresh(client, url(action, organiser), form).text
    membership.change_player(referee, referee.name, Role.ORGANISER)
    assert post_fresh(client, url(action, organiser), form).status_code == 302
    assert not group.players.filter(pk=organiser.pk, role=Role.ORGANISER, archived=False).exists()


def test_an_archived_player_is_an_outsider_until_brought_back(group, organiser, player, signed_in):
    members = reverse("groups:members", args=[group.pk])
    for action, status in (("archive", 404), ("archive", 404), ("restore", 200), ("restore", 200)):
        signed_in(organiser).post(url(action, player))
        assert signed_in(player).get(members).status_code == status


@pytest.mark.parametrize("action", ["archive", "remove"])
@pytest.mark.parametrize(("answer", "status"), [({}, 404), ({"keep_links": "on"}, 200)])
def test_the_open_link_is_replaced_unless_the_organiser_keeps_it(
    group, organiser, player, signed_in, client, action, answer, status
):
    old = membership.invite(group).get_absolute_url()
    assert "Keep the current invitation links" in signed_in(organiser).get(url(action, player)).text
    post_fresh(signed_in(organiser), url(action, player), answer)
    assert client.get(old).status_code == status
    assert client.get(group.invitations.get().get_absolute_url()).status_code == 200


def test_a_player_who_leaves_cannot_keep_the_link(group, player, signed_in, client):
    old = membership.invite(group).get_absolute_url()
    signed_in(player).post(url("archive", player), {"keep_links": "on"})
    assert client.get(old).status_code == 404


@pytest.mark.parametrize(("role", "status"), [(Role.REFEREE, 200), (Role.ORGANISER, 404)])
def test_personal_links_are_replaced_when_an_organiser_goes(
    group, organiser, guest, add_member, client, role, status
):
    old = membership.invite(group, guest).get_absolute_url()
    membership.archive_player(add_member(group, "Leaver", role))
    assert client.get(old).status_code == status


def test_archiving_twice_replaces_the_link_once(group, player):
    membership.archive_player(player)
    new = membership.invite(group).code
    membership.archive_player(player)
    assert membership.invite(group).code == new


def test_a_link_replaced_during_a_join_lets_nobody_in(group, player):
    old = membership.invite(group)
    membership.archive_player(player)
    with pytest.raises(ValidationError, match="no longer works"):
        membership.accept(old, User(username="again"), "Again")


def test_someone_who_never_played_can_be_removed(group, organiser, guest, signed_in):
    membership.invite(group, guest)
    post_fresh(signed_in(organiser), url("remove", guest))
    assert list(Player.objects.all()) == [organiser]


def test_founding_a_group_twice_makes_one(player, signed_in):
    for _ in range(2):
        signed_in(player).post(reverse("groups:new"), {"group_name": "Sunday club"})
    assert Group.objects.get(name="Sunday club").players.get(user=player.user).organises


def test_a_group_is_renamed(group, organiser, signed_in):
    typed = {"group_name": "Friday", "time_zone": "UTC"}
    post_fresh(signed_in(organiser), reverse("groups:settings", args=[group.pk]), typed)
    assert Group.objects.get().name == "Friday"


def test_deleting_a_group_takes_its_name_and_leaves_the_accounts(group, organiser, signed_in):
    client, delete = signed_in(organiser), reverse("groups:delete", args=[group.pk])
    assert "not the name" in post_fresh(client, delete, {"group_name": "Friday club"}).text
    assert (
        "in no group"
        in post_fresh(client, delete, {"group_name": "thursday club"}, follow=True).text
    )
    assert not Group.objects.exists()


def test_players_are_listed_alphabetically(group, organiser, signed_in):
    for name in ("Zoé", "émile"):
        group.players.create(name=name)
    page = signed_in(organiser).get(reverse("groups:members", args=[group.pk]))
    assert [player.name for player in page.context["players"]] == ["émile", "Organiser", "Zoé"]


def test_someone_with_a_squad_cannot_be_removed(group, organiser, signed_in, sample_campaign):
    veteran = group.squads.exclude(player=organiser).first().player
    assert (
        "Archive this player instead"
        in post_fresh(signed_in(organiser), url("remove", veteran)).text
    )
    assert veteran.squads.exists()


def test_a_group_is_deleted_with_its_squads_campaigns_and_battles(
    group, organiser, signed_in, sample_campaign
):
    assert group.battles.exists()
    post_fresh(
        signed_in(organiser), reverse("groups:delete", args=[group.pk]), {"group_name": group.name}
    )
    ours = [
        model
        for model in apps.get_models()
        if model.__module__.startswith(("rosters", "campaigns"))
    ]
    assert [model for model in ours if model.objects.exists()] == []
