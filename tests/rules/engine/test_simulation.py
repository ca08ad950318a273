from dataclasses import replace
from random import Random

import pytest

from rules.engine import simulation
from rules.engine.autoplay import Strategy
from tests.rules.engine.race import SIDES, SIMULATOR, Race, playing


def verdict(simulator=SIMULATOR, at_random=(), **strategies):
    chosen = {**simulator.strategies(Race(), at_random=at_random), **strategies}
    return simulator.verdict(Race(), chosen, Random(0))


@pytest.mark.parametrize(("idle", "winner"), [SIDES, SIDES[::-1]])
def test_the_named_camp_plays_at_random_and_the_opponent_plays_the_other(idle, winner):
    result = verdict(at_random=[idle])
    assert (result.finished, result.winner) == (True, winner)
    assert sum(map(len, result.turns.values())) == result.commands


def test_the_same_seed_plays_the_same_battle():
    def played(seed):
        return list(SIMULATOR.play(Race(), SIMULATOR.strategies(Race()), Random(seed)))

    assert played(1) == played(1) != played(2)


def test_a_broken_invariant_stops_the_battle_and_names_the_command():
    strict = replace(
        SIMULATOR, faults=lambda before, command, outcome: ["late"] * (before.moves == 2)
    )
    result = verdict(strict)
    assert (result.finished, result.winner, result.commands) == (False, None, 2)
    assert result.failure == "BrokenInvariantError: after 'run': late"


def test_a_dead_end_is_reported():
    assert verdict(tortoise=playing("fly")).failure.startswith("DeadEndError: tortoise")


def test_a_crash_is_reported_with_its_traceback():
    result = verdict(hare=Strategy(lambda *_: 1 / 0, None))
    assert result.failure == "ZeroDivisionError: division by zero"
    assert __file__ in result.traceback


def test_a_battle_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_COMMANDS", 50)
    assert verdict(at_random=SIDES).failure == "EndlessBattleError: still going after 50 commands"
