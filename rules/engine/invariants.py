"""What must hold of any game's log."""

from collections.abc import Iterator
from typing import Any

from rules.engine.action import State
from rules.engine.game import Command, Game, Outcome
from rules.engine.storing import from_json, to_json


def survives_storing(value: object, kind: Any) -> bool:
    return bool(from_json(to_json(value), kind) == value)


def log_faults(
    game: Game[State, Command, Any], before: State, command: Command, outcome: Outcome[State, Any]
) -> Iterator[str]:
    """A command runs to its end, and what is stored of it reads back, replays and can be told."""
    events = outcome.events
    if not outcome.done:
        yield f"nobody answers {outcome.question}"
    elif not events:
        yield "nothing happens"
    if not survives_storing(command, game.command_type):
        yield "the command changes when stored"
    for event in events:
        if not survives_storing(event, game.event_type):
            yield f"{event!r} changes when stored"
        if (line := game.narrate(outcome.state, event)) and not line.text:
            yield f"{event!r} has no words"
    if game.replay(before, events) != outcome.state:
        yield "the events do not replay to the state"
