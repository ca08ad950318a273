import json

from tests.benchmarks.report import markdown
from tests.load.site import Site


def test_the_benchmark_runs_and_gives_every_ratio_as_a_number(tmp_path):
    arguments = ("--quick", "--taps", 3, "--late-entry", 30, "--json")
    result = json.loads(Site(tmp_path).python("-m", "tests.benchmarks", *arguments))
    for ratio in ("tap", "board_tap", "late_tap", "odds_speedup", "sheet"):
        assert isinstance(result[ratio], float)
        assert f"| `{ratio}`" in markdown(result)
    assert result["late"]["entry"] >= 30
    for battle in result["taps"].values():
        assert sum(kind["count"] for kind in battle["kinds"].values()) == 3
