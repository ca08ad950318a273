import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rosters.armies import writes
from tests.rosters.armies.pages.conftest import WARDENS

# name, further arguments, method, and whether only those who manage the army may use it
ARMY_ROUTES = [
    ("detail", [], "get", False),
    ("copy", [], "get", False),
    ("edit", [], "get", True),
    ("delete", [], "get", True),
    ("unit", [0], "get", True),
    ("unit", ["new"], "get", True),
    ("model", ["sentries", 1], "get", True),
    ("remove_unit", [0], "get", True),
    ("rules", [], "get", False),
    ("rule", ["weapon-0-0-0"], "get", True),
    ("remove_rule", ["weapon-0-0-0"], "post", True),
    ("sentries", [], "get", True),
    ("import_sentries", [], "get", True),
    ("archive", [], "post", True),
    ("restore", [], "post", True),
    ("duplicate_unit", [0], "post", True),
]
GROUP_ROUTES = [
    ("list", [], "get"),
    ("create", [], "get"),
    ("import", [], "get"),
    ("add_samples", [], "post"),
    ("review", ["key"], "get"),
    ("mend", ["key", 0, 0], "get"),
    ("draft_rules", ["key"], "get"),
    ("draft_rule", ["key", "ability-army-0-new"], "get"),
    ("remove_draft_rule", ["key", "weapon-0-0-0"], "post"),
    ("mappings", [], "get"),
    ("forget", [1], "post"),
    ("set_fate", ["key"], "post"),
    ("discard", ["key"], "post"),
]


@pytest.fixture
def status(signed_in, client):
    def ask(member, method, name, *args):
        browser = signed_in(member) if member else client
        data = {"unit": 0, "fate": "kept"}
        response = getattr(browser, method)(reverse(f"armies:{name}", args=args), data)
        return "sign in" if "/sign-in/" in response.get("Location", "") else response.status_code

    return ask


@pytest.mark.parametrize(("name", "more", "method", "managed"), ARMY_ROUTES)
def test_who_may_use_an_army(
    status, army_list, organiser, referee, outsider, add_member, name, more, method, managed
):
    route, fine = (name, army_list.pk, *more), 200 if method == "get" else 302
    for member in (army_list.player, referee, organiser):
        assert status(member, method, *route) == fine
    rival = add_member(army_list.group, "Rival")
    assert status(rival, method, *route) == (403 if managed else fine)
    if managed:
        assert status(rival, "post", *route) == 403
    assert status(outsider, method, *route) == 404
    assert status(None, method, *route) == "sign in"
    assert status(referee, method, name, 999_999, *more) == 404
    assert status(referee, "put", *route) == 405


@pytest.mark.parametrize(("name", "more", "method"), GROUP_ROUTES)
def test_who_may_use_a_groups_armies(status, draft, player, outsider, name, more, method):
    route = (name, player.group_id, *more)
    assert status(player, method, *route) == (200 if method == "get" else 302)
    assert status(outsider, method, *route) == 404
    assert status(None, method, *route) == "sign in"
    assert status(player, method, name, 999_999, *more) == 404
    assert status(player, "put", *route) == 405


def test_a_draft_is_its_uploaders_alone(draft, organiser, signed_in):
    browser, home = signed_in(organiser), reverse("armies:list", args=[draft.group_id])
    assert browser.get(draft.get_absolute_url()).url == home
    browser.post(reverse("armies:discard", args=[draft.group_id, draft.key]))
    assert draft.group.army_drafts.count() == 1


def test_a_unit_that_is_not_there_is_not_found(status, army_list, draft, player):
    assert status(player, "get", "unit", army_list.pk, 99) == 404
    assert status(player, "get", "mend", draft.group_id, draft.key, 99, 0) == 404


def test_pages_take_few_queries_however_many_armies(owner, army_list, draft, add_member):
    routes = [(name, [army_list.pk, *more], how) for name, more, how, _managed in ARMY_ROUTES]
    routes += [(name, [draft.group_id, *more], how) for name, more, how in GROUP_ROUTES]
    urls = [reverse(f"armies:{name}", args=args) for name, args, how in routes if how == "get"]

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            owner.get(url)
        return len(made)

    queries(urls[0])
    before = [queries(url) for url in urls]
    for number in range(10):
        writes.create_army(draft.group, add_member(draft.group, f"Rival{number}"), WARDENS)
    assert [queries(url) for url in urls] == before
    assert max(before) <= 12
