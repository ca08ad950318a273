"""Taps on a slow phone, to the painted screen, each beside a bare request and repaint."""

import re
from collections import defaultdict
from itertools import cycle, islice
from math import hypot
from random import Random
from statistics import mean, median

from django.db import transaction

from campaigns.battles import history
from rules.crusade.battle import commands as hulk
from rules.crusade.battle.board import overview as board
from rules.klaisus.battle import commands as moon
from rules.klaisus.battle import overview as units
from rules.klaisus.layout import INCH
from tests.benchmarks.battles import SORTS, play
from tests.benchmarks.phone import LATENCY_MS, SlowPage

WRITES = ("move", "mark", "answer", "undo")
LIGHT = {"crusade_light": hulk.SetMode(light=True), "klaisus_light": moon.SetMode(light=True)}
STRIDE = 3 * INCH

BARE_SCRIPT = """() => document.querySelector("button").addEventListener("click", async () => {
  const csrfmiddlewaretoken = document.querySelector("input").value;
  const body = new URLSearchParams({ csrfmiddlewaretoken });
  const reply = await fetch("/minimal/", { method: "POST", body });
  if (reply.ok) document.querySelector("p").textContent = await reply.text() + performance.now();
})"""


def measure(new_page, group, moves):
    """By sort of battle, then by step of a move: its figures."""
    bare = SlowPage(new_page(), "/minimal/page/", still_ms=0)  # It changes only once.
    bare.page.evaluate(BARE_SCRIPT)
    return {name: _battle(new_page, bare, group, name, moves) for name in MOVES}


def slowest(paints):
    return max(step["ratio"] for steps in paints.values() for step in steps.values())


def _battle(new_page, bare, group, name, moves):
    """Each of those who can move at the start of round 2 does so in turn, and it is undone."""
    sort, (movers, steps) = SORTS[name.removesuffix("_light")], MOVES[name]
    with transaction.atomic():
        battle = sort.start(group)
        sort.play_first_round(battle, Random(1))
        if name in LIGHT:
            play(battle, LIGHT[name], Random(1))
    state, screen = history.state_of(battle), SlowPage(new_page(), battle.get_absolute_url())
    taps, baseline = defaultdict(list), []
    for mover in islice(cycle(movers(state)), moves):
        for step, figures in steps(screen, state, mover):
            version = battle.version
            battle.refresh_from_db()
            assert battle.version == version + (step in WRITES), (name, step)
            taps[step].append(figures)
            baseline.append(bare.tap(bare.page.get_by_role("button"))[0])
    screen.page.close()
    assert min(baseline) >= LATENCY_MS, "Chromium did not slow the network"
    return {step: _summary(figures, median(baseline)) for step, figures in taps.items()}


def _summary(taps, baseline):
    times, sizes = zip(*taps, strict=True)
    return {
        "ratio": median(times) / baseline,
        "ms": float(median(times)),
        "slowest_ms": float(max(times)),
        "baseline_ms": float(baseline),
        "kilobytes": median(sizes) / 1000,
        "count": len(times),
    }


def _move_and_undo(screen, label, step="move"):
    page = screen.page
    yield step, screen.tap(page.get_by_role("button", name=re.compile(label)).first)
    while (question := page.locator(".question")).is_visible():
        yield "answer", screen.tap(question.locator(".primary"))
    yield "undo", screen.tap(page.get_by_role("button", name="Undo"))


def _select(screen, name):
    return "select", screen.tap(screen.page.get_by_text(name, exact=True).first)


def _figure_in_a_list(screen, _state, figure):
    yield _select(screen, figure.label)
    yield from _move_and_undo(screen, "Move up to")


def _unit_in_a_list(screen, _state, unit):
    yield _select(screen, unit.name)
    yield from _move_and_undo(screen, r"^Move\b")


def _kill_by_a_marine(screen, _state, figure):
    yield _select(screen, figure.label)
    yield from _move_and_undo(screen, "Ork killed", "mark")


def _casualty_in_a_unit(screen, _state, unit):
    yield _select(screen, unit.name)
    yield from _move_and_undo(screen, r"^1\b|−1 W", "mark")


def _figure_on_the_board(screen, state, figure):
    """It goes as far as it can without docking."""
    reach = board.destinations(state, figure.id)
    inside = (square for square in reach if not board.route(state, figure.id, [square]).docks)
    farthest = max(inside, key=lambda square: len(reach[square]))
    for step, (x, y) in (("select", figure.square), ("destination", farthest)):
        yield step, screen.tap_drawing(x + 0.5, y + 0.5)
    yield from _move_and_undo(screen, "Move here")


def _unit_on_the_map(screen, state, unit):
    """It goes a few inches towards the middle of the table."""
    places = [model.at for model in unit.living]
    x, y = mean(at.x for at in places), mean(at.y for at in places)
    east, south = state.layout.width / 2 - x, state.layout.height / 2 - y
    share = STRIDE / hypot(east, south)
    yield "select", screen.tap_drawing(places[0].x, places[0].y)
    yield "destination", screen.tap_drawing(x + share * east, y + share * south)
    yield from _move_and_undo(screen, "Move here")


def _figures(state):
    return state.on_board(state.turn)


def _units(state):
    return [unit for unit in state.units.values() if unit.living and not unit.in_reserve]


MOVES = {
    "crusade": (_figures, _figure_in_a_list),
    "klaisus": (units.can_act, _unit_in_a_list),
    "crusade_light": (_figures, _kill_by_a_marine),
    "klaisus_light": (_units, _casualty_in_a_unit),
    "crusade_board": (_figures, _figure_on_the_board),
    "klaisus_map": (units.can_act, _unit_on_the_map),
}
"""By sort of battle: who can be selected, and the taps of a move or of a mark."""
