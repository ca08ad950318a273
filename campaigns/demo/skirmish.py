"""Plays a short battle through the engine and the log, with seeded dice and the likely answers."""

from collections.abc import Sequence
from random import Random

from campaigns.battles import history, log
from campaigns.battles.models import Battle
from rules.crusade.arcs import Arc
from rules.crusade.battle.commands import (
    ClaimObjective,
    Command,
    EndMission,
    EndTurn,
    Fight,
    Fire,
    Move,
    Objective,
    Reveal,
    SetMode,
)
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.profiles import Profile
from rules.engine.responders import app_dice, likely_answer


class Skirmish:
    def __init__(self, battle: Battle, seed: int) -> None:
        self.battle, self.random = battle, Random(seed)

    @property
    def state(self) -> BattleState:
        state: BattleState = history.state_of(self.battle)
        return state

    def referee_fully(self) -> None:
        self._do(SetMode(light=False))

    def reveal(self, wave: Sequence[tuple[Profile, int]]) -> None:
        for kind, count in wave:
            self._do(Reveal(kind, count))

    def play_turn(self) -> None:
        """Each figure of the side whose turn it is attacks, or advances if no enemy is left."""
        for figure in self.state.on_board(self.state.turn):
            if self.state.figures[figure.id].on_board:
                self._do(self._action(figure))
        self._do(EndTurn())

    def finish(self, achiever: str) -> None:
        self._do(ClaimObjective(achiever, Objective.PRIMARY))
        self._do(EndMission())

    def _action(self, figure: Figure) -> Command:
        enemies = [other for other in self.state.on_board() if other.is_enemy_of(figure)]
        if not enemies:
            return Move(figure.id)
        target, arc = self.random.choice(enemies).id, self.random.choice(list(Arc))
        return Fire(figure.id, target, arc) if figure.weapons else Fight(figure.id, target, arc)

    def _do(self, command: Command) -> None:
        log.submit(self.battle, command, responders=(app_dice(self.random), likely_answer))
