"""A referee's taps over HTTP, each beside a minimal POST on the same connection."""

from collections import defaultdict
from itertools import count, islice
from random import Random
from statistics import mean, median, quantiles

from django.db import transaction

from campaigns.battles import history, log
from campaigns.battles.records import encode
from rules.crusade.battle import commands as hulk
from rules.engine.questions import Choice, Number, Pick, Place
from tests.benchmarks.battles import SORTS, a_move, play_until
from tests.load.devices import REFUSED

UNDO_EVERY = 20
EARLY_ENTRY = 10


def tap(browser, battle, fields):
    """The milliseconds of a write that was made, and answered without a refusal."""
    version = battle.version
    page, seconds = browser.ask(battle.get_absolute_url(), {"version": version, **fields})
    battle.refresh_from_db()
    assert battle.version == version + 1, (fields, page)
    assert REFUSED not in page
    return 1000 * seconds


def minimal_post(browser):
    page, seconds = browser.ask("/minimal/", {"version": 1})
    assert page == "ok"
    return 1000 * seconds


def taps_in(battle, sort, random):
    """The kind and the fields of each tap, until the battle is over."""
    for number in count(1):
        state = history.state_of(battle)
        if pending := history.pending_of(battle):
            yield _answer(pending.outcome)
        elif state.over:
            return
        elif number % UNDO_EVERY == 0:
            yield "undo", {"undo": ""}
            yield "redo", {"redo": ""}
        else:
            yield _button(state, sort.next_command(state, random))


def _button(state, command):
    """A button that is pressed with a figure chosen asks to keep it chosen."""
    fields = {"command": encode(command)}
    if hasattr(command, "figure") and (state.muster.mission or not isinstance(command, hulk.Move)):
        fields["stay"] = ""
    return command.__struct_config__.tag, fields


def _answer(outcome):
    match outcome.question:
        case Choice(likely=likely) | Pick(likely=likely):
            return "answer", {"option": likely}
        case Number(likely=likely):
            return "answer", {"number": likely}
        case Place(likely=likely):
            return "answer", {"places": ",".join(map(str, likely))}
    return "cancel", {"cancel": ""}


def measure(browser, group, sort, taps):
    """Battles of one sort are played from their second round, until there are enough taps."""
    random, by_kind, baseline = Random(1), defaultdict(list), []
    while len(baseline) < taps:
        battle = sort.start(group)
        with transaction.atomic():
            sort.play_first_round(battle, random)
        browser.ask(battle.get_absolute_url(), htmx=False)
        for kind, fields in islice(taps_in(battle, sort, random), taps - len(baseline)):
            # The first request after a pause finds the processor's caches cold, and is left out.
            minimal_post(browser)
            baseline.append(minimal_post(browser))
            by_kind[kind].append(tap(browser, battle, fields))
    times = [one for kind in by_kind.values() for one in kind]
    return {
        "ratio": median(times) / median(baseline),
        "ms": median(times),
        "mean_ms": mean(times),
        "p95_ms": quantiles(times, n=20, method="inclusive")[-1],
        "baseline_ms": median(baseline),
        "kinds": {
            kind: {"count": len(taken), "ms": median(taken)}
            for kind, taken in sorted(by_kind.items(), key=lambda item: -len(item[1]))
        },
    }


def measure_late(browser, group, entry, taps):
    """A move, in turn in a battle that has been played for that long and in one that has not.

    Each move is undone, and the young battle is replaced before its log has grown much.
    """
    sort, early, late = SORTS["crusade"], [], []
    with transaction.atomic():
        old = play_until(sort.start(group), entry)
    played = old.version
    for number in range(taps):
        if number % 4 == 0:
            with transaction.atomic():
                young = play_until(sort.start(group), EARLY_ENTRY)
        for battle, times in [(young, early), (old, late)][:: 1 if number % 2 else -1]:
            minimal_post(browser)
            times.append(tap(browser, battle, {"command": encode(a_move(battle))}))
            log.undo(battle)
    return {
        "ratio": median(late) / median(early),
        "ms": median(late),
        "baseline_ms": median(early),
        "entry": played,
    }
