import msgspec
import pytest
from msgspec.structs import replace

from rules.engine.questions import Answer
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.commands import Command
from rules.klaisus.battle.events import Event
from rules.klaisus.battle.game import KLAISUS, result
from rules.klaisus.battle.state import BattleState
from rules.klaisus.muster import Side
from tests.rules.klaisus.battle.endings import RECORDED, battles

FOR_EFFECTS = {
    ev.TurnBegan: {"moved": ()},
    ev.Moved: {"intervenes": False},
    ev.Fought: {"first": False},
}
"""The fields that only effects and stratagems read. The recordings do not have them."""


class Step(msgspec.Struct):
    command: Command
    answers: tuple[Answer, ...]
    events: tuple[Event, ...]


class Record(msgspec.Struct):
    start: BattleState
    steps: list[Step]
    winner: Side | None


def test_every_ending_is_recorded():
    assert {name for name, _winner, _table in battles()} <= {p.stem for p in RECORDED.iterdir()}


@pytest.mark.parametrize("path", sorted(RECORDED.glob("*.json")), ids=lambda path: path.stem)
def test_a_recorded_battle_replays(path):
    record = msgspec.json.decode(path.read_bytes(), type=Record)
    state = record.start
    for step in record.steps:
        outcome = KLAISUS.run(state, step.command, step.answers, allowed=["must-fight"])
        events = tuple(replace(e, **FOR_EFFECTS.get(type(e), {})) for e in outcome.events)
        assert (outcome.done, events) == (True, step.events)
        state = KLAISUS.replay(state, step.events)
    assert state.over
    assert result(state).winner is record.winner
