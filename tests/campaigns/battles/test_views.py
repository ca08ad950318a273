"""Who may use a battle's pages, and what a tap does."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.battles import history, log
from campaigns.battles.models import Status
from rules.crusade.battle import commands as cmd
from rules.crusade.content.profiles import ORK
from tests.campaigns.battles.table import OTHO, REX, play, start, tap
from tests.rebuilding import rebuilt


@pytest.fixture
def battle(group, player):
    return start(group, player)


@pytest.fixture
def watcher(group, add_member):
    return add_member(group, "Watcher")


def addresses(battle_id):
    pages = [reverse(f"battles:{name}", args=[battle_id]) for name in ("battle", "log", "abandon")]
    return [*pages, reverse("battles:poll", args=[battle_id, 99])]


@pytest.mark.parametrize(
    ("who", "pages", "posts"),
    [
        ("organiser", [200, 200, 200, 200], [200, 302]),
        ("referee", [200, 200, 200, 200], [200, 302]),
        ("player", [200, 200, 200, 200], [200, 302]),
        ("watcher", [200, 200, 403, 200], [403, 403]),
        ("outsider", [404, 404, 404, 404], [404, 404]),
    ],
)
def test_who_may_watch_and_who_may_run(request, signed_in, battle, who, pages, posts):
    client = signed_in(request.getfixturevalue(who))
    assert [client.get(address).status_code for address in addresses(battle.pk)] == pages
    moved = tap(client, battle, cmd.Move(REX))
    abandoned = client.post(addresses(battle.pk)[2], {"version": battle.version})
    assert [moved.status_code, abandoned.status_code] == posts
    assert battle.entries.count() == (2 if posts[0] == 200 else 0)


def test_signed_out_bad_id_and_wrong_method(client, signed_in, referee, battle):
    for address in addresses(battle.pk):
        assert client.get(address).url.startswith("/sign-in/")
        assert signed_in(referee).delete(address).status_code == 405
    for address in addresses(10**30):
        assert signed_in(referee).get(address).status_code == 404


def test_a_watcher_sees_no_controls_and_no_cards(signed_in, watcher, battle):
    page = signed_in(watcher).get(battle.get_absolute_url() + "?panel=cards").text
    assert "You are watching" in page
    assert 'form="tap"' not in page
    assert "Melta" not in page


def test_a_double_tap_applies_once_and_the_slower_phone_is_told(signed_in, player, battle):
    client = signed_in(player)
    tap(client, battle, cmd.EndTurn(), version=0)
    again = tap(client, battle, cmd.EndTurn(), version=0)
    assert battle.version == 1
    assert "had moved on" in again.text
    assert "Aliens to play" in again.text
    assert "<html" not in again.text


def test_taps_work_without_javascript(signed_in, player, battle):
    client = signed_in(player)
    moved = tap(client, battle, cmd.Move(REX), htmx=False, stay="")
    assert moved.url == battle.get_absolute_url() + "?figure=red%3A1"
    assert tap(client, battle, cmd.Move(REX), htmx=False, version=0).status_code == 409


def test_abandoning_twice_changes_nothing_more(signed_in, player, battle):
    for _ in range(2):
        signed_in(player).post(addresses(battle.pk)[2], {"version": 0})
    battle.refresh_from_db()
    assert (battle.status, battle.version) == (Status.ABANDONED, 1)
    assert "was abandoned" in signed_in(player).get(battle.get_absolute_url()).text


def test_a_poll_is_empty_until_something_happens(signed_in, watcher, battle):
    client, address = signed_in(watcher), reverse("battles:poll", args=[battle.pk, 0])
    empty = client.get(address)
    assert (empty.status_code, empty["Content-Length"]) == (200, "0")  # The connection stays open.
    play(battle, cmd.Move(REX))
    assert "Brother &lt;Rex&gt; moves" in client.get(address).text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"command": "{"}, "not an action"),
        ({"command": '{"type": "teleport"}'}, "not an action"),
        ({"command": "[" * 9000}, "not an action"),
        ({"command": '{"type": "reveal", "kind": ' + "[" * 9000}, "not an action"),
        ({"command": '{"type": "move", "figure": "' + "a" * 20_000 + '"}'}, "too long"),
        ({"command": " " * 1_000_001}, "too long"),
        ({"panel": "nothing"}, "not an action"),
        ({"version": "x"}, "whole number"),
        ({"undo": ""}, "nothing to undo"),
        ({"undo": "-1"}, "no longer part"),
        ({"redo": "9" * 30}, "whole number"),
        ({"redo": "7"}, "no longer part"),
        ({"option": "yes"}, "No action is under way"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(signed_in, player, battle, fields, message):
    response = signed_in(player).post(battle.get_absolute_url(), {"version": 0, **fields})
    assert response.status_code == 400
    assert message in response.text
    assert not battle.entries.exists()


def test_the_ended_mission_leads_to_its_debrief(signed_in, player, battle):
    page = tap(signed_in(player), battle, cmd.EndMission()).text
    assert reverse("crusade:battle_debrief", args=[battle.pk]) in page


def test_queries_stay_level_as_the_log_grows(signed_in, player, battle):
    client = signed_in(player)

    def counts():
        result = []
        for visit in (
            lambda: client.get(addresses(battle.pk)[0]),
            lambda: client.get(addresses(battle.pk)[1]),
            lambda: client.post(
                battle.get_absolute_url(),
                {"version": battle.version, "command": '{"type":"end-turn"}'},
                headers={"HX-Request": "true"},
            ),
        ):
            with CaptureQueriesContext(connection) as queries:
                assert visit().status_code == 200
            result.append(len(queries))
        battle.refresh_from_db()
        return result

    play(battle, cmd.Move(OTHO), cmd.Reveal(ORK))
    early = counts()
    for _ in range(40):
        play(battle, cmd.EndTurn(), cmd.EndTurn())
        log.undo(battle, player)
    assert counts() == early
    assert max(early) <= 12
    assert history.cached(battle) == rebuilt(battle)


def test_a_battle_leads_to_its_file_and_once_finished_to_its_replay(signed_in, player, battle):
    client, home = signed_in(player), battle.get_absolute_url()
    assert reverse("archive:battle", args=[battle.pk]) in client.get(home + "?panel=menu").text
    log.finish(battle)
    assert reverse("replay:battle", args=[battle.pk]) in client.get(home).text
