import json
import os

import pytest

from tests.benchmarks.report import TARGETS, markdown
from tests.load.site import Site


def test_the_benchmark_runs_and_gives_every_ratio_as_a_number(tmp_path):
    arguments = ("--quick", "--taps", 3, "--painted-moves", 1, "--late-entry", 30, "--json")
    try:
        result = json.loads(Site(tmp_path).python("-m", "tests.benchmarks", *arguments))
    except AssertionError as error:
        if os.environ.get("CI") or "playwright install" not in str(error):
            raise
        pytest.skip("Chromium is missing: run `playwright install chromium`")
    for ratio in ("paint", "tap", "board_tap", "late_tap", "odds_speedup"):
        assert isinstance(result[ratio], float)
    for key in TARGETS:
        assert f"| `{key}` |" in markdown(result)
    assert result["late"]["entry"] >= 30
    for name, battle in result["taps"].items():
        assert sum(kind["count"] for kind in battle["kinds"].values()) == 3
        assert {"select", "move", "undo"} <= result["paints"][name].keys()
    for name in ("crusade_light", "klaisus_light"):
        assert {"select", "mark", "undo"} <= result["paints"][name].keys()


@pytest.mark.parametrize(
    ("usual", "tenfold", "row"),
    [
        (12, 12, "| 12, level | ≤ 12 | met |"),
        (13, 13, "| 13, level | ≤ 12 | **missed** |"),
        (6, 7, "| 8, not level | ≤ 12 | **missed** |"),
    ],
)
def test_queries_must_be_both_few_and_level(usual, tenfold, row):
    sizes = [{"ms": 1.0, "megabytes": 1.0, "queries": count} for count in (usual, tenfold)]
    growth = {"missions": {"usual": 12, "jobs": {"book": sizes}}}
    assert row in markdown({"queries": {"crusade": {"tap": 8}}, "growth": growth})
