"""One run of the benchmark, in a process whose Django shares the server's database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random

from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from campaigns.battles import history
from rosters.models import Group, Role
from tests.benchmarks import growth, odds, sheet, taps
from tests.benchmarks.battles import SORTS
from tests.load.browser import Browser

LIVE_BATTLES = 20


def run(site, *, taps_each, late_entry, rounds, grow):
    call_command("migrate", verbosity=0)
    group, client = a_referee_and_four_players()
    with site.serving() as server:
        with closing(Browser(server.port, client.session.session_key)) as browser:
            played = {
                name: taps.measure(browser, group, sort, taps_each) for name, sort in SORTS.items()
            }
            late = taps.measure_late(browser, group, late_entry, max(2, taps_each // 2))
            _open_many_battles(browser, group, played)
        megabytes = server.peak_megabytes()
    sorts = {name: figures for name, (_battle, figures) in played.items()}
    attacks, sheets = odds.measure(rounds // 4), sheet.measure(rounds)
    return {
        "tap": max(sorts["crusade"]["ratio"], sorts["klaisus"]["ratio"]),
        "board_tap": max(sorts["crusade_board"]["ratio"], sorts["klaisus_map"]["ratio"]),
        "late_tap": late["ratio"],
        "odds_speedup": min(attack["speedup"] for attack in attacks.values()),
        "sheet": sheets["ratio"],
        "server_megabytes": megabytes,
        "queries": {name: _queries(client, group, sort) for name, sort in SORTS.items()},
        "taps": sorts,
        "late": late,
        "odds": attacks,
        "sheets": sheets,
        "growth": growth.measure(client, group, max(1, rounds // 12)) if grow else None,
    }


def a_referee_and_four_players():
    group, user = Group.objects.create(name="Benchmark"), User.objects.create_user("referee")
    group.players.create(name="Referee", user=user, role=Role.REFEREE)
    for number in range(1, 5):
        group.players.create(name=f"Player {number}")
    client = Client(SERVER_NAME="localhost")
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return group, client


def _open_many_battles(browser, group, played):
    """Copies of those just played, all opened at once, so that every thread has served some."""
    copies = [
        SORTS[name].start(group, history.state_of(battle))
        for name, (battle, _figures) in played.items()
        for _ in range(LIVE_BATTLES // len(played))
    ]
    with ThreadPoolExecutor(LIVE_BATTLES) as devices:
        list(devices.map(browser.ask, [battle.get_absolute_url() for battle in copies]))


def _queries(client, group, sort):
    battle, random = sort.start(group), Random(1)
    _kind, fields = next(taps.taps_in(battle, sort, random))
    poll = reverse("battles:poll", args=[battle.pk, battle.version])
    return {
        "poll": growth.queries_of(partial(growth.get, client, poll, 204)),
        "tap": growth.queries_of(partial(growth.post, client, battle, **fields)),
        "page": growth.queries_of(partial(growth.get, client, battle.get_absolute_url())),
    }
