"""One run of the benchmark, in a process whose Django shares the server's database."""

from contextlib import closing, contextmanager
from functools import partial
from random import Random

from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from rosters.models import Group, Role
from tests.benchmarks import growth, moving, odds, paint, taps
from tests.benchmarks.battles import SORTS
from tests.benchmarks.phone import phones
from tests.load import __main__ as load
from tests.load.browser import Browser


def everything(site, sizes):
    """The group is moved last, so that the server's peak memory covers all that went before."""
    with _serving(site) as (server, group, client):
        with closing(Browser(server.port, client.session.session_key)) as browser:
            sorts = {
                name: taps.measure(browser, group, sort, sizes.taps) for name, sort in SORTS.items()
            }
            late = taps.measure_late(browser, group, sizes.late_entry, max(2, sizes.taps // 2))
        painted = _paint(server, group, client, sizes)
        grown = growth.measure(client, group, rounds=5) if sizes.full else None
        moved = _move(server, group, client, sizes, site)
    attacks = odds.measure(sizes.odds_rounds)
    loaded = load.measure() if sizes.full else None
    assert not loaded or load.passed(loaded), loaded
    return {
        **painted,
        "tap": max(sorts["crusade"]["ratio"], sorts["klaisus"]["ratio"]),
        "board_tap": max(sorts["crusade_board"]["ratio"], sorts["klaisus_map"]["ratio"]),
        "late_tap": late["ratio"],
        "odds_speedup": min(attack["speedup"] for attack in attacks.values()),
        "queries": {name: _queries(client, group, sort) for name, sort in SORTS.items()},
        **moved,
        "shown": loaded and loaded["shown"],
        "taps": sorts,
        "late": late,
        "odds": attacks,
        "growth": grown,
        "load": loaded,
    }


def only_paint(site, sizes):
    with _serving(site) as served:
        return _paint(*served, sizes)


def only_move(site, sizes):
    with _serving(site) as served:
        return _move(*served, sizes, site)


@contextmanager
def _serving(site):
    """The server, a group of a referee and four players, and a client signed in as the referee."""
    call_command("migrate", verbosity=0)
    group, user = Group.objects.create(name="Benchmark"), User.objects.create_user("referee")
    group.players.create(name="Referee", user=user, role=Role.REFEREE)
    for number in range(1, 5):
        group.players.create(name=f"Player {number}")
    client = Client(SERVER_NAME="localhost")
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    with site.serving() as server:
        yield server, group, client
    assert not site.logged_errors()


def _paint(server, group, client, sizes):
    with phones(server.port, client.session.session_key) as new_page:
        paints = paint.measure(new_page, group, sizes.painted_moves)
    return {"paint": paint.slowest(paints), "paints": paints}


def _move(server, group, client, sizes, site):
    file, session = site.folder / "group.zip", client.session.session_key
    moved = moving.measure(server.port, session, group, file, sizes.battles, sizes.entries)
    return {"server_megabytes": server.peak_megabytes(), "moving": moved}


def _queries(client, group, sort):
    battle, random = sort.start(group), Random(1)
    _kind, fields = next(taps.taps_in(battle, sort, random))
    poll = reverse("battles:poll", args=[battle.pk, battle.version])
    return {
        "poll": growth.queries_of(partial(growth.get, client, poll)),
        "tap": growth.queries_of(partial(growth.post, client, battle, **fields)),
        "page": growth.queries_of(partial(growth.get, client, battle.get_absolute_url())),
    }
