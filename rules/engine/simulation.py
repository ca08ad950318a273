"""Whole battles with nobody at the table, checked after every command."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from rules.engine.action import State
from rules.engine.autoplay import Autoplay, Strategies, Strategy
from rules.engine.game import Command, Outcome
from rules.engine.responders import app_dice, likely_answer


class BrokenInvariantError(Exception):
    """A command left the battle in a state that no legal play can reach."""


@dataclass(frozen=True)
class Trials(Generic[State, Command]):
    """What it takes to play a game's missions from start to end, and to judge them."""

    autoplay: Autoplay[State, Command]
    at_random: Strategy[State, Command]
    """Any legal action, with no plan."""
    missions: tuple[str, ...]
    camps: tuple[str, ...]
    """The names under which wins are counted."""
    camp_of: Callable[[State, str], str]
    """A side's camp. Several squads are all marines."""
    faults: Callable[[State, Command, Outcome[State, Any]], Iterable[str]]
    """The invariants that a command broke, given the state before it."""
    rounds: Callable[[State], int]
    winner: Callable[[State], str | None]
    """The camp that won a finished battle. ``None`` for a draw."""

    def play(
        self, state: State, strategies: Strategies, random: Random
    ) -> Iterator[tuple[Command, Outcome[State, Any]]]:
        """Each command of the battle, until it is over."""
        responders = (app_dice(random), likely_answer)
        while self.autoplay.awaited(state) is not None:
            command, outcome = self.autoplay.step(state, strategies, random, responders)
            if faults := list(self.faults(state, command, outcome)):
                raise BrokenInvariantError(f"after {command!r}: {'; '.join(faults)}")
            state = outcome.state
            yield command, outcome
