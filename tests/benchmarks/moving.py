"""A large group is exported and imported in Chromium, while another group plays."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, groupby, islice
from random import Random
from statistics import median, quantiles
from threading import Event
from time import perf_counter

from django.core.management import call_command
from django.db import transaction
from django.urls import reverse
from playwright.sync_api import sync_playwright

from campaigns.battles import history, log
from campaigns.battles.games import screen_of
from campaigns.battles.models import Entry
from campaigns.battles.records import encode
from campaigns.demo import add_sample_campaign
from rosters.models import Group, Role
from rules.crusade.battle.commands import AdjustPoints
from tests.benchmarks.battles import SORTS, play, play_until
from tests.benchmarks.run import LIVE_BATTLES, a_referee_and_four_players
from tests.load.browser import Browser

PAUSE = 0.2
"""Seconds between the other group's taps."""


def run(site, *, battles, entries):
    call_command("migrate", verbosity=0)
    playing, client = a_referee_and_four_players()
    with transaction.atomic():
        live = [play_until(SORTS["crusade"].start(playing), 10) for _ in range(LIVE_BATTLES)]
        large = _large_group(playing.players.get(name="Referee").user, battles, entries)
    session = client.session.session_key
    with site.serving() as server, closing(Browser(server.port, session)) as browser:
        for battle in live:
            browser.ask(battle.get_absolute_url())
        taps, file = _taps(browser, live), site.folder / "group.zip"
        visit = (f"http://127.0.0.1:{server.port}", session, file)
        figures = {
            "idle": _beside(taps, Event().wait, 3),
            "export": _beside(taps, _in_chromium, _export, large, *visit),
            "import": _beside(taps, _in_chromium, _import, large, *visit),
            "server_megabytes": server.peak_megabytes(),
        }
    sent, arrived = (
        Entry.objects.filter(battle__group=group).count()
        for group in (large, Group.objects.latest("pk"))
    )
    assert Group.objects.count() == 3
    assert arrived == sent
    assert not site.logged_errors()
    size = round(file.stat().st_size / 1e6, 1)
    return {"battles": large.battles.count(), "entries": sent, "file_megabytes": size, **figures}


def _large_group(user, battles, entries):
    """The sample's campaigns, and copies of one played battle of each sort."""
    group = Group.objects.create(name="Large")
    add_sample_campaign(group)
    group.players.create(name="Organiser", user=user, role=Role.ORGANISER)
    played = [_played(group, sort, entries) for sort in SORTS.values()]
    for battle, rows in islice(cycle(played), max(0, battles - len(played))):
        battle.pk = None
        battle.save()
        for row in rows:
            row.pk, row.battle = None, battle
        for kind, some in groupby(rows, type):
            kind.objects.bulk_create(some)
    return group


def _played(group, sort, entries):
    battle, random = sort.start(group), Random(1)
    while battle.version < entries:
        if screen_of(sort.game).is_over(state := history.state_of(battle)):
            break
        play(battle, sort.next_command(state, random), random)
    log.finish(battle)
    return battle, [*battle.seats.all(), *battle.entries.all()]


def _taps(browser, live):
    """The seconds that each takes: a correction and its undo, in each battle in turn."""
    correction = encode(AdjustPoints(side="alien", points=1, reason="Miscounted"))
    for battle in cycle(live):
        for fields in ({"command": correction}, {"undo": ""}):
            fields["version"] = battle.version
            page, seconds = browser.ask(battle.get_absolute_url(), fields)
            battle.version += 1
            assert battle.entries.filter(version=battle.version).exists(), page
            yield seconds


def _beside(taps, work, *arguments):
    with ThreadPoolExecutor(1) as pool:
        began, job, times = perf_counter(), pool.submit(work, *arguments), []
        while not job.done() or len(times) < 2:
            times.append(1000 * next(taps))
            Event().wait(PAUSE)
        job.result()
    high = quantiles(times, n=20, method="inclusive")[-1]
    figures = {"median": median(times), "95%": high, "slowest": max(times)}
    return {
        "seconds": round(perf_counter() - began),
        "taps": len(times),
        "tap_ms": {name: round(value) for name, value in figures.items()},
    }


def _in_chromium(work, group, address, session, file):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(base_url=address, viewport={"width": 360, "height": 740})
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        page.set_default_timeout(1_800_000)
        work(page, group, file)


def _export(page, group, file):
    page.goto(reverse("groups:members", args=[group.pk]))
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the group").click()
    download.value.save_as(file)


def _import(page, _group, file):
    page.goto(reverse("archive:import"))
    page.get_by_label("The group's file").set_input_files(file)
    page.get_by_role("button", name="Import the group").click()
    outcome = page.locator("#transfer-outcome .notice").first.inner_text()
    assert "is imported" in outcome, outcome
