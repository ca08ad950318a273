"""A run's figures as Markdown tables, for docs/developing/speed.md."""

SORTS = {
    "crusade": "Space Crusade, no board",
    "klaisus": "Klaisus, no map",
    "crusade_board": "Space Crusade on the board",
    "klaisus_map": "Klaisus on the map",
}


def markdown(result):
    tables = [_targets(result), _taps(result), _kinds(result), _odds(result), _sheets(result)]
    if result["growth"]:
        tables.append(_growth(result))
    return "\n\n".join(_table(*rows) for rows in tables)


def _table(head, *rows):
    lines = [head, ["---", *["--:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value):
    if isinstance(value, float):
        return f"{value:.2f}" if value < 2 else f"{value:,.1f}" if value < 100 else f"{value:,.0f}"
    return str(value)


def _targets(result):
    def row(name, figure, limit, unit="×", *, at_least=False):
        if figure is None:
            return name, "not measured", "", ""
        met = figure >= limit if at_least else figure <= limit
        target = f"{'≥' if at_least else '≤'} {limit}{unit}"
        return name, f"{_cell(figure)}{unit}", target, "met" if met else "**missed**"

    queries = max(count for sort in result["queries"].values() for count in sort.values())
    yield "Measure", "Result", "Target", ""
    yield row("`tap`", result["tap"], 4)
    yield row("`board_tap`", result["board_tap"], 6)
    yield row(f"`late_tap`, at entry {result['late']['entry']:,}", result["late_tap"], 1.3)
    yield row("`odds_speedup`", result["odds_speedup"], 5, at_least=True)
    yield row("`sheet`", result["sheet"], 3)
    yield row("Queries of a battle's page, tap or poll", queries, 12, "")
    yield row("Server's peak memory", result["server_megabytes"], 200, " MB")


def _taps(result):
    yield "Tap, ms", "Median", "Mean", "95%", "Minimal POST", "Ratio"
    for name, taps in result["taps"].items():
        keys = ("ms", "mean_ms", "p95_ms", "baseline_ms", "ratio")
        yield SORTS[name], *(taps[key] for key in keys)


def _kinds(result):
    yield "Battle", "Each kind of tap: median ms (how many)"
    for name, taps in result["taps"].items():
        kinds = (f"{kind} {one['ms']:.1f} ({one['count']})" for kind, one in taps["kinds"].items())
        yield SORTS[name], ", ".join(kinds)


def _odds(result):
    yield "Odds, ms", "Ours", "icepool", "Speed-up"
    for name, odds in result["odds"].items():
        yield name, odds["ms"], odds["baseline_ms"], odds["speedup"]


def _sheets(result):
    sheets = result["sheets"]
    yield "PDF", "ms", "The sheet costs"
    for name, key in (
        ("The fullest squad sheet", "ms"),
        ("Bare page, one line: the baseline", "baseline_ms"),
        ("Bare page, 50 lines", "full_page_ms"),
        ("Bare page, one line, loading its font", "loading_the_font_ms"),
    ):
        yield name, sheets[key], f"{sheets['ms'] / sheets[key]:.1f}×"


def _growth(result):
    yield "Usual size → ten times", "ms", "Peak MB", "Queries"
    for name, grown in result["growth"].items():
        for job, (usual, tenfold) in grown["jobs"].items():
            figures = (
                f"{_cell(usual[key])} → {_cell(tenfold[key])}"
                for key in ("ms", "megabytes", "queries")
            )
            yield f"{grown['usual']} {name}: {job}", *figures
