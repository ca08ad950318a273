"""Whole battles on the default maps, checked after every command."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.samples import sample_armies
from rules.klaisus.simulation import OPTIONS, SIMULATOR, start
from tests.rules.klaisus.battle import test_properties

WARDENS, REAVERS = sample_armies()


def battle(state, seed, at_random=SIMULATOR.camps):
    strategies = SIMULATOR.strategies(state, at_random=at_random)
    return list(SIMULATOR.play(state, strategies, Random(seed)))


@pytest.fixture(scope="module")
def at_random():
    starts = [start(mission, Random(1)) for mission in SIMULATOR.missions]
    own = replace(test_properties.start(Scenario.OWN), on_map=True)
    return [battle(state, 1) for state in (*starts, own)]


@pytest.mark.slow
def test_random_play_finishes_every_mission(at_random):
    last = [steps[-1][1].state for steps in at_random]
    assert all(state.over and 1 <= SIMULATOR.rounds(state) <= 9 for state in last)


@pytest.mark.slow
def test_random_play_gives_every_command_of_a_turn_in_each_of_its_forms(at_random):
    given = [command for steps in at_random for command, _outcome in steps]
    forms = {
        (type(one), name) for one in given for name in one.__struct_fields__ if getattr(one, name)
    }
    assert {cmd.Deploy, cmd.Charge, cmd.TakeMorale, cmd.EndPhase} <= set(map(type, given))
    assert forms >= {
        *((cmd.Move, "places"), (cmd.Cast, "power"), (cmd.Fight, "adjust"), (cmd.Fight, "volleys")),
        *((cmd.Shoot, "target"), (cmd.Shoot, "volleys")),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mission", "side"), [*zip(SIMULATOR.missions, (*Side, None), strict=True)]
)
def test_the_opponent_finishes_every_mission_with_every_option_on(mission, side):
    state = start(mission, Random(2), options=dict.fromkeys(OPTIONS, True))
    assert battle(state, 2, at_random=[side])[-1][1].state.over


@pytest.mark.parametrize(
    ("mission", "options", "attacker"),
    [
        ("the-cache", {}, REAVERS),
        ("death-run", {}, WARDENS),
        ("hold-fast", {"keep_attacker": True}, REAVERS),
        ("the-cache", {"swap_roles": True}, WARDENS),
    ],
)
def test_roles_are_those_of_the_campaign(mission, options, attacker):
    state = start(mission, Random(0), options=options)
    assert state.players[Side.ATTACKER].army == attacker.name


@pytest.mark.parametrize(
    ("mission", "carry_over", "holders"),
    [("the-cache", True, 0), ("death-run", True, 1), ("death-run", False, 0)],
)
def test_the_last_winner_brings_a_reroll(mission, carry_over, holders):
    state = start(mission, Random(0), options={"carry_over": carry_over})
    assert sum(one.reroll is not CarryOver.NONE for one in state.players.values()) == holders
