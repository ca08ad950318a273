"""The exact odds of a 40k attack against icepool's. Neither side caches a result."""

from rules.klaisus.odds import exact_odds
from tests.benchmarks.timing import in_turns
from tests.rules.klaisus.oracle import MODEL, WEAPON, icepool_odds, ours

ATTACKS = {
    "20 shots, Damage 1, 10 models": ([WEAPON | {"shots": "20"}], [MODEL] * 10),
    "20 shots, Damage D3, 5 models of 3 wounds": (
        [WEAPON | {"shots": "20", "damage": "D3"}],
        [MODEL | {"wounds": 3}] * 5,
    ),
    "2D6 shots, Damage D6, 3 models of 6 wounds ignoring on 5+": (
        [WEAPON | {"shots": "2D6", "damage": "D6"}],
        [MODEL | {"wounds": 6, "ignore_wounds": 5}] * 3,
    ),
}


def measure(rounds):
    return {name: _race(*attack, rounds) for name, attack in ATTACKS.items()}


def _race(weapons, models, rounds):
    jobs = {
        "ms": lambda: exact_odds(ours(weapons, models)).slain,
        "baseline_ms": lambda: icepool_odds(weapons, models),
    }
    assert jobs["ms"]() == jobs["baseline_ms"]()
    times = in_turns(jobs, rounds)
    return times | {"speedup": times["baseline_ms"] / times["ms"]}
