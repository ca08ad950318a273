"""Any move can pick the Cache up or win with it, and none takes its carrier over 9"."""

import pytest

from rules.klaisus.battle.commands import (
    Charge,
    CorrectCarrier,
    CorrectUnit,
    EndPhase,
    Fight,
    Move,
)
from rules.klaisus.battle.events import ChargeRolled, Moved
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, Table, squad

MOVES = {
    "normal": (Phase.MOVEMENT, False, Move("a1")),
    "advance": (Phase.MOVEMENT, False, Move("a1", MoveKind.ADVANCE)),
    "fall-back": (Phase.MOVEMENT, True, Move("a1", MoveKind.FALL_BACK)),
    "charge": (Phase.CHARGE, False, Charge("a1", ("d1",), needed=2)),
    "pile-in": (Phase.FIGHT, True, Fight("a1")),
}


def ready(scenario, kind, carrier="a1.1", attackers=None):
    """Round 2, with both armies on the table, just before that kind of move."""
    phase, engaged, command = MOVES[kind]
    table = Table(scenario, attackers).until(Phase.MOVEMENT, A, 2)
    table.play(CorrectUnit("d1", in_reserve=False, engaged=("a1",) if engaged else ()))
    return table.play(CorrectCarrier(carrier)).until(phase, A, 2), command


@pytest.mark.parametrize("kind", MOVES)
def test_any_move_can_pick_up_the_cache(kind):
    table, command = ready(Scenario.THE_CACHE, kind, carrier=None)
    table.play(command, rest=1, cache="a1.1")
    assert (table.asked["cache"].key, table.state.carrier) == (f"cache:a1:{kind}", "a1.1")


@pytest.mark.parametrize("kind", MOVES)
def test_the_cache_is_won_by_ending_any_move_near_the_entry_point(kind):
    table, command = ready(Scenario.THE_CACHE, kind)
    table.play(command, rest=1, near_entry="yes")
    assert (table.last(Moved).kind, table.state.attempts[-1].winner) == (kind, A)


@pytest.mark.parametrize("kind", MOVES)
def test_death_run_is_won_by_starting_any_move_near_the_exit(kind):
    table, command = ready(Scenario.DEATH_RUN, kind)
    table.play(command, rest=1, near_exit="yes")
    assert table.state.attempts[-1].winner is A
    assert not any(isinstance(event, Moved) for event in table.log[-1][2])


def test_a_heroic_intervention_is_a_move_that_can_win():
    hero = squad(1, keywords=("INFANTRY", "CHARACTER"))
    table = Table(Scenario.DEATH_RUN, [hero]).until(Phase.CHARGE, D)
    table.play(EndPhase(), intervene="a1", near_exit="yes")
    assert table.state.attempts[-1].winner is A


def test_a_failed_charge_is_no_move():
    table, _command = ready(Scenario.DEATH_RUN, "charge")
    table.play(Charge("a1", ("d1",), needed=8), rest=1, near_exit="yes")
    assert not table.state.over


@pytest.mark.parametrize("kind", ["normal", "advance", "fall-back"])
def test_a_fast_carrier_is_held_to_nine_inches(kind):
    table, command = ready(Scenario.DEATH_RUN, kind, attackers=[squad(move=12)])
    assert table.play(command, rest=1).last(Moved).carrier_inches == 9


@pytest.mark.parametrize(("models", "reached"), [(1, False), (3, True)])
def test_only_the_carriers_squad_mates_can_make_a_ten_inch_charge(models, reached):
    table, _command = ready(Scenario.DEATH_RUN, "charge", attackers=[squad(models)])
    table.play(Charge("a1", ("d1",), needed=10), rest=5)
    assert table.last(ChargeRolled).reached is reached


def test_only_infantry_takes_the_cache():
    army = [squad(keywords=("BIKER",)), squad()]
    table, command = ready(Scenario.THE_CACHE, "normal", carrier=None, attackers=army)
    assert "cache" not in table.play(command).asked
    assert table.refusal(CorrectCarrier("a1.1")) == "carrier"
