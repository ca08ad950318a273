"""Each check notices the harm that it is there for."""

from dataclasses import replace as changed

import pytest
from msgspec.structs import replace

from rules.engine.game import Outcome
from rules.engine.simulation import BrokenInvariantError
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.commands import EndPhase, Move, Shoot
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.layout import Point
from rules.klaisus.muster import Attempt
from rules.klaisus.phases import Phase
from rules.klaisus.simulation import SIMULATOR, invariants
from tests.rules.klaisus.battle.ruler import HERE, battle, east, stand
from tests.rules.klaisus.battle.table import A, squad


@pytest.fixture
def state():
    table = battle(Phase.SHOOTING, [squad(1)], [squad(1)])
    return stand(table, a1=HERE, d1=east(5)).state


def outcome_of(state, *events):
    return Outcome(KLAISUS.replay(state, events), events, (), ())


@pytest.mark.parametrize(
    ("events", "fault"),
    [
        ([], "nothing happens"),
        ([ev.Shot("a1"), ev.Shot("a1")], "acts twice"),
        ([ev.Placed({"a1.1": east(5)})], "overlaps"),
        ([ev.Placed({"a1.1": Point(0, 0)})], "off the table"),
        ([ev.Placed({"a1.1": east(3)})], "in combat"),
        ([ev.Placed({"a1.1": HERE}, allowed=True)], "allowed"),
        ([ev.Damaged("a1", {"a1.1": 2})], "with 2 wounds"),
        ([ev.CommandPointsChanged(A, -4, -1)], "command points"),
        ([ev.CacheTaken("d1.1")], "cannot carry"),
        ([ev.CacheTaken("a1.1"), ev.CacheTaken("a1.1")], "second Cache"),
        ([ev.CacheTaken("a1.1"), ev.Placed({"a1.1": east(9)})], "too far"),
        ([ev.Engaged("a1", ("d1",)), ev.PhaseBegan(Phase.MORALE)], "did not fight"),
        ([ev.Moved("a1", MoveKind.NORMAL, 6, covered=601)], "further than it may"),
        ([ev.TurnBegan(8, A)], "round 8"),
        ([ev.AttemptDeclined()], "0 results"),
        ([ev.AttemptEnded(Attempt(winner=A), ev.Ending.TIME), ev.Shot("a1")], "follows the end"),
    ],
)
def test_what_no_legal_play_reaches_is_a_fault(state, events, fault):
    assert fault in "; ".join(SIMULATOR.faults(state, EndPhase(), outcome_of(state, *events)))


def test_a_state_that_its_events_do_not_explain_is_a_fault(state):
    outcome = changed(outcome_of(state, ev.Shot("a1")), state=replace(state, round=2))
    assert list(SIMULATOR.faults(state, EndPhase(), outcome)) == [
        "the events do not replay to the state"
    ]


def test_a_refusal_after_the_dice_is_a_fault(state, monkeypatch):
    def too_late(act, command):
        act.emit(ev.Shot("a1"))
        act.refuse("late", "Too late.")

    monkeypatch.setattr(invariants, "perform", too_late)
    with pytest.raises(BrokenInvariantError):
        SIMULATOR.autoplay.game.run(state, Shoot("a1"))


@pytest.mark.parametrize(
    ("event", "faulty"),
    [
        (ev.Moved("a1", MoveKind.FALL_BACK, 6), True),
        (ev.AttemptEnded(Attempt(winner=A), ev.Ending.ESCAPED), False),
    ],
)
def test_a_unit_may_stay_in_combat_only_if_it_wins_before_it_falls_back(state, event, faulty):
    state = KLAISUS.apply(state, ev.Engaged("a1", ("d1",)))
    faults = SIMULATOR.faults(state, Move("a1", MoveKind.FALL_BACK), outcome_of(state, event))
    assert ("a1 ends its move in combat" in list(faults)) is faulty
