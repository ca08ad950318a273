"""A run's figures as Markdown, for the speed page."""

import os
import platform
import sqlite3

from tests.load.__main__ import MAX_MEGABYTES, MAX_SHOWN_SECONDS, as_lines

SORTS = {
    "crusade": "Space Crusade, no board",
    "klaisus": "Klaisus, no map",
    "crusade_light": "Space Crusade, light mode",
    "klaisus_light": "Klaisus, light mode",
    "crusade_board": "Space Crusade on the board",
    "klaisus_map": "Klaisus on the map",
}
TARGETS = {
    "paint": ("≤", 2, "×"),
    "tap": ("≤", 10, "×"),
    "board_tap": ("≤", 10, "×"),
    "late_tap": ("≤", 1.3, "×"),
    "odds_speedup": ("≥", 5, "×"),
    "queries": ("≤", 12, ""),
    "server_megabytes": ("≤", MAX_MEGABYTES, " MB"),
    "shown": ("≤", MAX_SHOWN_SECONDS, " s"),
}
TWO_REQUESTS = "a tap and its undo"


def markdown(result):
    """The targets, then a section for each part that was run."""
    machine = (
        f"Measured on {os.cpu_count()} cores, with {platform.system()}, "
        f"Python {platform.python_version()} and SQLite {sqlite3.sqlite_version}."
    )
    blocks = [machine, _table(_targets(result))]
    for key, title, tables in (
        ("paints", "Tap to painted screen", [_paints]),
        ("taps", "Tap to returned HTML", [_taps, _kinds]),
        ("odds", "Odds", [_odds]),
        ("growth", "Ten times the data", [_growth]),
        ("moving", "Moving a large group", [_moved, _taps_meanwhile]),
    ):
        if result.get(key):
            blocks += [f"### {title}", *(_table(rows(result[key])) for rows in tables)]
    if result.get("load"):
        blocks += ["### Under load", "\n".join(as_lines(result["load"]))]
    return "\n\n".join(blocks)


def _table(rows):
    head, *body = rows
    lines = [head, ["---", *["--:"] * (len(head) - 1)], *body]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value):
    if isinstance(value, float):
        return f"{value:.2f}" if value < 2 else f"{value:,.1f}" if value < 100 else f"{value:,.0f}"
    return f"{value:,}" if isinstance(value, int) else value


def _targets(result):
    yield "Measure", "Result", "Target", ""
    for key, (sign, limit, unit) in TARGETS.items():
        if key not in result:
            continue
        figure, remark, level = result[key], "", True
        if key == "queries":
            figure, level = _most_queries(result)
            remark = ", not level" if not level else ", level" if result["growth"] else ""
        elif key == "late_tap":
            remark = f" at entry {result['late']['entry']:,}"
        elif key == "server_megabytes":
            remark = f", moving {result['moving']['battles']:,} battles"
        target = f"{sign} {limit}{unit}"
        if figure is None:
            yield f"`{key}`", "not measured", target, ""
            continue
        met = level and (figure <= limit if sign == "≤" else figure >= limit)
        yield f"`{key}`", f"{_cell(figure)}{unit}{remark}", target, "met" if met else "**missed**"


def _most_queries(result):
    """The most that one request made, and whether no job made more at ten times the data."""
    counts = [count for sort in result["queries"].values() for count in sort.values()]
    level = True
    for grown in (result["growth"] or {}).values():
        for job, (usual, tenfold) in grown["jobs"].items():
            level &= tenfold["queries"] <= usual["queries"]
            if job != TWO_REQUESTS:
                counts += [usual["queries"], tenfold["queries"]]
    return max(counts), level


def _paints(paints):
    yield "Tap, ms", "Median", "Slowest", "Bare request and repaint", "Ratio", "kB fetched"
    for name, steps in paints.items():
        for step, one in steps.items():
            times = (round(one[key]) for key in ("ms", "slowest_ms", "baseline_ms"))
            yield f"{SORTS[name]}: {step}", *times, one["ratio"], one["kilobytes"]


def _taps(sorts):
    yield "Tap, ms", "Median", "Mean", "95%", "Minimal POST", "Ratio"
    for name, taps in sorts.items():
        keys = ("ms", "mean_ms", "p95_ms", "baseline_ms", "ratio")
        yield SORTS[name], *(taps[key] for key in keys)


def _kinds(sorts):
    yield "Battle", "Each kind of tap: median ms (how many)"
    for name, taps in sorts.items():
        kinds = (f"{kind} {one['ms']:.1f} ({one['count']})" for kind, one in taps["kinds"].items())
        yield SORTS[name], ", ".join(kinds)


def _odds(attacks):
    yield "Odds, ms", "Ours", "icepool", "Speed-up"
    for name, odds in attacks.items():
        yield name, odds["ms"], odds["baseline_ms"], odds["speedup"]


def _growth(growth):
    yield "Usual size → ten times", "ms", "Peak MB", "Queries"
    for name, grown in growth.items():
        for job, (usual, tenfold) in grown["jobs"].items():
            figures = (
                f"{_cell(usual[key])} → {_cell(tenfold[key])}"
                for key in ("ms", "megabytes", "queries")
            )
            yield f"{grown['usual']} {name}: {job}", *figures


def _moved(moving):
    yield "Battles", "Log entries", "ZIP, MB", "Export, s", "Import, s"
    sizes = (moving[key] for key in ("battles", "entries", "file_megabytes"))
    yield *sizes, moving["export"]["seconds"], moving["import"]["seconds"]


def _taps_meanwhile(moving):
    yield "The other group's taps, ms", "Count", "Median", "95%", "Slowest"
    for key, name in (("idle", "Before"), ("export", "Export"), ("import", "Import")):
        yield name, moving[key]["taps"], *moving[key]["tap_ms"].values()
