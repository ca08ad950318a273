"""Who may use each route, and how many queries each page takes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rosters.groups import membership
from rosters.models import Role

# Route, what it names after the group, method, and the lowest role that may use it.
ROUTES = [
    ("members", None, "get", Role.PLAYER),
    ("members", None, "post", Role.REFEREE),
    ("invite", None, "post", Role.ORGANISER),
    ("invitation", "invitation", "get", Role.ORGANISER),
    ("revoke", "invitation", "post", Role.ORGANISER),
    ("restore", "player", "post", Role.ORGANISER),
    ("invite_player", "player", "post", Role.ORGANISER),
    *(
        (name, target, method, Role.ORGANISER)
        for name, target in [
            ("settings", None),
            ("delete", None),
            ("player", "player"),
            ("archive", "player"),
            ("remove", "player"),
        ]
        for method in ("get", "post")
    ),
]


@pytest.fixture
def ids(group, guest):
    return {None: [], "player": [guest.pk], "invitation": [membership.invite(group, guest).pk]}


@pytest.mark.parametrize(("name", "target", "method", "lowest"), ROUTES)
def test_a_groups_routes(
    name,
    target,
    method,
    lowest,
    ids,
    group,
    player,
    referee,
    organiser,
    outsider,
    signed_in,
    client,
):
    def status(member, group_id=group.pk, method=method):
        path = reverse(f"groups:{name}", args=[group_id, *ids[target]])
        return getattr(signed_in(member) if member else client, method)(path)

    assert status(None).url.startswith("/sign-in/?next=")
    assert status(outsider).status_code == 404
    assert status(organiser, group_id=10**30).status_code == 404
    assert status(organiser, method="put").status_code == 405
    if (name, target, "get", lowest) not in ROUTES and name != "members":
        assert status(organiser, method="get").status_code == 405
    for member in (player, referee, organiser):
        assert status(member).status_code in ((200, 302) if member.role >= lowest else (403,))


@pytest.mark.parametrize(("name", "target", "method", "lowest"), [r for r in ROUTES if r[1]])
def test_another_groups_things_are_out_of_reach(
    name, target, method, lowest, ids, group, outsider, signed_in
):
    for thing in (*ids[target], 999_999):
        path = reverse(f"groups:{name}", args=[outsider.group_id, thing])
        # Revoking what is not there succeeds, so that a double tap is harmless.
        expected = 302 if name == "revoke" else 404
        assert getattr(signed_in(outsider), method)(path).status_code == expected
    assert group.invitations.exists()


def test_only_the_sites_owner_has_its_pages(owner, outsider, player, signed_in, client):
    for path in (reverse("groups:site"), reverse("groups:reset_link", args=[player.user_id])):
        assert client.get(path).status_code == 302
        assert signed_in(player).get(path).status_code == 403
        assert signed_in(outsider).get(path).status_code == 403
        assert signed_in(owner).get(path).status_code == 200
        assert signed_in(owner).put(path).status_code == 405
    assert signed_in(outsider).post("/site/", {"address": "club.local"}).status_code == 403
    assert signed_in(owner).get(reverse("groups:reset_link", args=[10**30])).status_code == 404


@pytest.mark.parametrize("name", ["account", "password", "new"])
def test_my_own_pages_need_only_an_account(name, player, signed_in, client):
    path = reverse(f"groups:{name}")
    assert client.get(path).url.startswith("/sign-in/")
    assert signed_in(player).get(path).status_code == 200
    assert signed_in(player).put(path).status_code == 405


@pytest.mark.parametrize("path", ["/", "/sign-in/", "/join/code/", "/reset/a/b/"])
def test_open_pages_refuse_other_methods(path, player, client):
    assert client.put(path).status_code == 405


def test_queries_are_few_and_level(group, owner, ids, add_member, signed_in):
    client = signed_in(owner)
    paths = ["/", "/account/", "/site/"] + [
        reverse(f"groups:{name}", args=[group.pk, *ids[target]])
        for name, target, method, _ in ROUTES
        if method == "get"
    ]

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        return len(captured)

    before = list(map(queries, paths))
    for number in range(10):
        add_member(group, f"Member{number}")
        membership.found_group(owner.user, f"Group {number}", "Me")
    assert list(map(queries, paths)) == before
    assert max(before) <= 12
