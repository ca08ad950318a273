"""Plays mission 1 through the engine and the log, with seeded dice and the likely answers."""

from copy import copy
from random import Random

from campaigns.battles import history, log
from campaigns.battles.games import game_of
from campaigns.battles.models import Battle
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.battle.commands import Command, Deploy, EndPhase, Move, SetMode, Shoot
from rules.klaisus.battle.state import BattleState, MoveKind
from rules.klaisus.phases import Phase

FIRST_SHOT = 4
"""The round in which the raiders stop creeping."""


class Raid:
    def __init__(self, battle: Battle, random: Random) -> None:
        self.battle, self.random = battle, random
        self.state: BattleState = history.state_of(battle)

    def play(self) -> None:
        self._do(SetMode(light=False))
        self._do(Deploy())
        while not self.state.over:
            moment = self._moment()
            for unit in self.state.on_table(self.state.side):
                if not unit.sentry and self._moment() == moment:
                    self._act(unit.id)
            if self._moment() == moment:
                self._do(EndPhase())

    def _moment(self) -> tuple[object, ...]:
        """An alarm can end a turn before every unit has acted."""
        return self.state.round, self.state.side, self.state.phase

    def _act(self, unit: str) -> None:
        state = self.state
        if state.phase is Phase.MOVEMENT and state.round == FIRST_SHOT - 1:
            self._try(Move(unit, MoveKind.ADVANCE))
        enemies = state.on_table(state.side.other)
        if state.phase is Phase.SHOOTING and state.round >= FIRST_SHOT and enemies:
            self._try(Shoot(unit, self.random.choice(enemies).id))

    def _try(self, command: Command) -> None:
        """Only what the rules allow reaches the log."""
        responders = (app_dice(copy(self.random)), likely_answer)
        if game_of(self.battle.game).run(self.state, command, (), responders).done:
            self._do(command)

    def _do(self, command: Command) -> None:
        responders = (app_dice(self.random), likely_answer)
        self.state = log.submit(self.battle, command, responders=responders).state
