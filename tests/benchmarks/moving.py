"""A large group is exported and imported in Chromium, while another group plays."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, groupby, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

from django.db import transaction
from django.urls import reverse

from campaigns.battles import history, log
from campaigns.battles.games import screen_of
from campaigns.battles.models import Entry
from campaigns.demo import add_sample_campaign
from rosters.models import Group, Role
from tests.benchmarks.battles import SORTS, play
from tests.benchmarks.phone import phones
from tests.benchmarks.taps import tap, taps_in
from tests.load.browser import Browser

LIVE_BATTLES = 20
PAUSE = 0.2
"""Seconds between the other group's taps."""


def measure(port, session, playing, file, battles, entries):
    with transaction.atomic():
        large = _large_group(playing.players.get(name="Referee").user, battles, entries)
    with closing(Browser(port, session)) as browser:
        sorts = islice(cycle(SORTS.values()), LIVE_BATTLES)
        tables = [_table(browser, playing, sort, Random(seed)) for seed, sort in enumerate(sorts)]
        for table in tables:
            next(table)
        taps, visit = map(next, cycle(tables)), (large, port, session, file)
        figures = {
            "idle": _beside(taps, sleep, 3),
            "export": _beside(taps, _in_chromium, _export, *visit),
            "import": _beside(taps, _in_chromium, _import, *visit),
        }
    sent, arrived = (
        Entry.objects.filter(battle__group=group).count()
        for group in (large, Group.objects.get(pk__gt=large.pk))
    )
    assert arrived == sent
    size = file.stat().st_size / 1e6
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


def _table(browser, group, sort, random):
    """The milliseconds of each tap at a table, where one battle follows another."""
    while True:
        battle = sort.start(group)
        browser.ask(battle.get_absolute_url(), htmx=False)
        for _kind, fields in taps_in(battle, sort, random):
            yield tap(browser, battle, fields)


def _beside(taps, work, *arguments):
    with ThreadPoolExecutor(1) as pool:
        began, job, times = perf_counter(), pool.submit(work, *arguments), []
        while not job.done() or len(times) < 2:
            times.append(next(taps))
            sleep(PAUSE)
        job.result()
    high = quantiles(times, n=20, method="inclusive")[-1]
    figures = {"median": median(times), "95%": high, "slowest": max(times)}
    return {
        "seconds": round(perf_counter() - began),
        "taps": len(times),
        "tap_ms": {name: round(value) for name, value in figures.items()},
    }


def _in_chromium(work, group, port, session, file):
    with phones(port, session) as new_page:
        page = new_page()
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
