"""The last roll of a battle, while a side may still step in after it. Nothing here writes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaigns.battles import history
from campaigns.battles.games import game_of
from campaigns.battles.models import Battle
from campaigns.battles.records import Breach, decode, encode
from rules.engine.questions import INTERRUPTION, Answer

MARK = encode([INTERRUPTION])
"""The answers of an undo entry that only takes a command back in order to interrupt it."""


class Opening(NamedTuple):
    """Who may interrupt, and how the command is then run again."""

    side: str
    command: Any
    answers: tuple[Answer, ...]
    allowed: tuple[str, ...]
    played_for: str


def opening(battle: Battle, played: Sequence[history.Played]) -> Opening | None:
    """That of the half-finished command, or of the last one if nothing was written since.

    So dice that were seen and then undone or cancelled close it too.
    """
    if pending := history.pending_of(battle):
        answers, command = pending.outcome.answers, pending.command
        allowed, played_for = pending.allowed, pending.played_for
    elif played and played[0].version == battle.version:
        last = played[0]
        answers = decode(last.answers, tuple[Answer, ...])
        command = decode(last.command, game_of(battle.game).command_type)
        allowed = tuple(breach.code for breach in decode(last.overruled, list[Breach]))
        played_for = last.played_for
    else:
        return None
    for count, answer in enumerate(answers, 1):
        if isinstance(answer.open_to, str):
            kept = (*answers[:count], INTERRUPTION)
            return Opening(answer.open_to, command, kept, allowed, played_for)
    return None
