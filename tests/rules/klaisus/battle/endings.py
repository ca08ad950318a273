"""One battle for each way that each mission can end.

``python -m tests.rules.klaisus.battle.endings`` records those that have no file yet.
"""

from pathlib import Path

import msgspec

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, Table

RECORDED = Path(__file__).parents[3] / "recorded" / "klaisus"


def battles():
    """The name of each, its winner, and the table on which it was played."""
    cache = Table(Scenario.THE_CACHE).until(Phase.MOVEMENT, A, 2)
    cache.play(cmd.Move("a1", MoveKind.ADVANCE), "5", cache="a1.1").until(Phase.SHOOTING, D)
    cache.play(cmd.Shoot("d1", "a1"), "346 255 24").until(Phase.MOVEMENT, A, 4)
    yield "the-cache-escaped", A, cache.play(cmd.Move("a1"), near_entry="yes")
    run = Table(Scenario.DEATH_RUN).until(Phase.CHARGE, A, 4)
    yield (
        "death-run-escaped",
        A,
        run.play(cmd.Charge("a1", ("d1",), 9), "123 45", stand="otherwise", near_exit="yes"),
    )
    for scenario in (Scenario.THE_CACHE, Scenario.DEATH_RUN):
        for face, rounds in ((2, 5), (3, 6), (4, 7)):
            yield f"{scenario}-round-{rounds}", D, Table(scenario).until(Phase.OVER, rest=face)
    for name, winner, controls in (
        ("captured", D, ["defender"]),
        ("captured-at-the-third-attempt", D, ["attacker", "none", "defender"]),
        ("held-three-times", A, ["attacker"] * 3),
        ("held-then-declined", A, ["attacker"]),
        ("drawn", None, ["attacker", "attacker", "none"]),
        ("drawn-then-declined", None, ["none"]),
    ):
        table = Table(Scenario.HOLD_FAST)
        for number, control in enumerate(controls, 1):
            if not table.until(Phase.OVER, control=control).state.over:
                table.play(cmd.TryAgain(number < len(controls)))
        yield f"hold-fast-{name}", winner, table
    late = Table(Scenario.HOLD_FAST).until(Phase.MOVEMENT, A, 3, control="none")
    yield "hold-fast-captured-in-the-last-turn", D, late.until(Phase.OVER, control="defender")
    yield "own-fixed-length", A, Table(rounds=2).until(Phase.OVER, winner="attacker")
    yield "own-drawn", None, Table().until(Phase.OVER)
    for scenario in Scenario:
        for side in (A, D):
            table = Table(scenario).until(Phase.MOVEMENT).play(cmd.Concede(side))
            if not table.state.over:
                table.play(cmd.TryAgain(again=False))
            yield f"{scenario}-{side}-concedes", side.other, table
        table = Table(scenario).until(Phase.MOVEMENT, A, 2).play(cmd.MortalWounds("a1", "3"))
        yield f"{scenario}-wiped-out", D, table.play(cmd.EndBattle(D))


if __name__ == "__main__":
    RECORDED.mkdir(parents=True, exist_ok=True)
    for name, winner, table in battles():
        steps = [dict(zip(("command", "answers", "events"), s, strict=True)) for s in table.log]
        path = RECORDED / f"{name}.json"
        if not path.exists():
            record = {"start": table.start, "steps": steps, "winner": winner}
            path.write_bytes(msgspec.json.encode(record) + b"\n")
