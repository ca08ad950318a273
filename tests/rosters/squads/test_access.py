"""Who may use each route, what a repeat does, and what a page costs."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rosters.models import Squad
from rosters.squads import careers, urls
from rosters.versions import fingerprint
from rules.crusade.careers.records import Founder, Start
from rules.crusade.content.chapters import ULTRAMARINES
from tests.rosters.squads.service import serve
from tests.rules.crusade.careers.histories import (
    CALM,
    buy_rank,
    mission,
    recruit,
    take,
)

NAMES = {f"name_{slot}": name for slot, name in enumerate("ABCDE")}
START = Start(tuple(map(Founder, NAMES.values())), badges=1)
WEAPONS = {"weapon_0": "sergeant-glove-sword", **{f"weapon_{n}": "bolter" for n in (1, 2, 3, 4)}}
READ, MANAGE, REFEREE = "read", "manage", "referee"

# name: (who, further arguments, answers GET, what to post)
ROUTES = {
    "list": (READ, [], True, None),
    "create": (READ, [], True, {"name": "New", "chapter": "ultramarines", **NAMES}),
    "detail": (READ, [], True, None),
    "loadout": (MANAGE, [], True, WEAPONS),
    "check_loadout": (MANAGE, [], True, None),
    "reward": (MANAGE, [1], True, {"choice": "calm"}),
    "name_replacement": (MANAGE, [recruit(4, 1)], True, {"name": "Rex"}),
    "spend_badges": (MANAGE, [], True, {"choice": "calm"}),
    "take_back": (MANAGE, [2], False, {}),
    "let_stand": (REFEREE, [0], False, {}),
    "edit": (MANAGE, [], True, {"name": "New", "chapter": "ultramarines", **NAMES}),
    "correct_start": (REFEREE, [], True, {"badges": 1, "reviewed": fingerprint(START), **NAMES}),
    "archive": (MANAGE, [], False, {}),
    "restore": (MANAGE, [], False, {}),
    "delete": (MANAGE, [], True, {}),
}
PAGES = [name for name, route in ROUTES.items() if route[2]]
POSTS = [name for name, route in ROUTES.items() if route[3] is not None]


@pytest.fixture(autouse=True)
def _with_something_to_do_everywhere(squad):
    squad.history = (buy_rank(), mission(lost=[4], badges=9), take(CALM, 1, 2))
    squad.save()


def url(name, squad, pk=None):
    own = squad.group_id if name in ("list", "create") else squad.pk
    return reverse(f"squads:{name}", args=[pk or own, *ROUTES[name][1]])


def use(client, name, squad, pk=None):
    if (data := ROUTES[name][3]) is None:
        return client.get(url(name, squad, pk))
    return client.post(url(name, squad, pk), {"version": 0, "player": squad.player_id, **data})


def stored():
    return list(Squad.objects.values())


def test_every_route_is_listed_here():
    *of_the_group, of_one_squad = urls.urlpatterns
    assert {route.name for route in (*of_the_group, *of_one_squad.url_patterns)} == set(ROUTES)


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize("who", ["player", "referee", "organiser"])
def test_its_player_referees_and_organisers_manage_a_squad(name, who, request, squad, signed_in):
    expected = 302 if name in POSTS else 200
    if ROUTES[name][0] == REFEREE and who == "player":
        expected = 403
    assert use(signed_in(request.getfixturevalue(who)), name, squad).status_code == expected


@pytest.mark.parametrize("name", [name for name in ROUTES if name != "create"])
def test_a_teammate_only_reads(name, squad, group, add_member, signed_in):
    client, before = signed_in(add_member(group, "Teammate")), stored()
    expected = 200 if ROUTES[name][0] == READ else 403
    assert use(client, name, squad).status_code == expected
    if name in PAGES:
        assert client.get(url(name, squad)).status_code == expected
    assert stored() == before


@pytest.mark.parametrize("name", ROUTES)
def test_outsiders_visitors_bad_ids_and_wrong_methods_get_nothing(
    name, squad, outsider, owner, client, signed_in
):
    before = stored()
    assert use(signed_in(outsider), name, squad).status_code == 404
    assert use(client, name, squad).url.startswith("/sign-in/")
    assert use(owner, name, squad, pk=10**9).status_code == 404
    assert owner.put(url(name, squad)).status_code == 405
    if name not in PAGES:
        assert owner.get(url(name, squad)).status_code == 405
    assert stored() == before


@pytest.mark.parametrize("name", POSTS)
def test_repeating_a_post_changes_nothing_more(name, squad, referee, signed_in):
    Squad.objects.update(archived=name == "restore")
    client, before = signed_in(referee), stored()
    first = use(client, name, squad)
    once = stored()
    second = use(client, name, squad)
    assert before != once == stored()
    assert second.status_code == 404 if name == "delete" else second.url == first.url


@pytest.mark.parametrize("name", [name for name in POSTS if name != "create"])
def test_the_slower_of_two_phones_is_told_and_changes_nothing(name, squad, referee, signed_in):
    careers.record_choice(squad, take(CALM, 1, 3))
    client, before = signed_in(referee), stored()
    response = use(client, name, squad)
    page = client.get(response.url) if response.status_code == 302 else response
    assert "Somebody changed this in the meantime" in page.text
    assert stored() == before


@pytest.mark.parametrize("version", ["", "x", "-1", "²", "9" * 5000])
def test_a_write_must_name_a_version(version, post, squad):
    assert "Somebody changed this" in post("archive", version=version).text
    assert not squad.archived


@pytest.mark.parametrize("name", PAGES)
def test_pages_take_few_queries_however_much_there_is(name, squad, referee, signed_in, group):
    client = signed_in(referee)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url(name, squad)).status_code == 200
        return len(captured)

    few = queries()
    for number in range(2, 12):
        serve(squad, mission(number, lost=[3]))
        rival = group.players.create(name=f"Player {number}")
        careers.create_squad(rival, f"Squad {number}", ULTRAMARINES)
    assert queries() == few <= 12
