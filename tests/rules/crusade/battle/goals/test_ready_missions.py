"""A squad with perfect dice wins each ready mission and gets home, against aliens who stand still.

The referee allows one thing only: ending an alien turn without its card or reinforcements.
"""

from random import Random

import pytest
from msgspec.structs import replace

from rules.crusade.battle.board import automatic, overview
from rules.crusade.battle.commands import EndTurn, Fire, Move
from rules.crusade.battle.game import CRUSADE, report
from rules.crusade.battle.goals.overview import markers
from rules.crusade.battle.state import Ending, begin
from rules.crusade.board.layout import layout_of
from rules.crusade.board.mission import Destroy, Hold
from rules.crusade.board.missions import READY
from rules.crusade.board.paths import rings
from rules.crusade.lineup import ALIEN
from rules.engine.questions import Roll
from rules.engine.responders import likely_answer
from tests.rules.crusade.battle.table import HEAVY, MISSILE, muster, squad


def perfect_dice(question):
    if isinstance(question, Roll):
        return tuple(max(die.faces) for die in question.dice)
    return likely_answer(question)


class Raid:
    def __init__(self, mission):
        red = squad(sergeant="sergeant-heavy-bolter", heavy=MISSILE)
        self.mission = mission
        self.ground = layout_of(mission.plan, mission.plan.doors)
        self.state = begin(replace(muster(red, snap_fire=False), mission=mission))
        self.random = Random(1)

    def run(self, command, allowed=()):
        return CRUSADE.run(self.state, command, responders=[perfect_dice], allowed=allowed)

    def play(self, command, allowed=()):
        outcome = self.run(command, allowed)
        assert outcome.done, outcome.question or outcome.refusal
        self.state = outcome.state

    def wanted(self):
        state, goal = self.state, self.mission.primary
        found = markers(state)
        if state.squads["red"].primary or any(marker.bearer for marker in found):
            return self.ground.claws[0]
        if isinstance(goal, Destroy):
            prey = [each.square for each in state.on_board(ALIEN) if each.kind in goal.kinds]
            prey += [each.square for each in state.board.blips.values() if each.kind in goal.kinds]
            boards = [
                b for n, b in enumerate(self.mission.plan.boards) if n not in state.board.scanned
            ]
            return prey or [s for s in self.ground.floor if any(s in board for board in boards)]
        areas = [each.area for each in found if isinstance(goal, Hold) or not each.sides]
        lurkers = [each.square for each in (*state.on_board(ALIEN), *state.board.blips.values())]
        return [s for s in lurkers if any(s in area for area in areas)] or [
            s for s in self.ground.floor if any(s in area for area in areas)
        ]

    def advance(self, marine):
        away = {s: n for n, ring in enumerate(rings(self.ground, self.wanted())) for s in ring}
        ways = overview.destinations(self.state, marine)
        if ways and away[self.state.figures[marine].square]:
            self.play(Move(marine, path=ways[min(ways, key=away.get)]))

    def shoot(self, marine):
        if marine == HEAVY or not self.state.figures[marine].on_board:
            return
        wanted = self.wanted()
        aliens = [each.figure for each in overview.targets(self.state, marine) if each.figure.alien]
        if aliens:
            self.play(Fire(marine, max(aliens, key=lambda each: each.square in wanted).id))

    def play_round(self):
        for marine in self.state.on_board("red"):
            self.advance(marine.id)
            self.shoot(marine.id)
            while self.state.board.entered and not self.state.over:
                self.play(automatic.lay_blips(self.state, self.random))
        if not self.state.over:
            self.play(EndTurn())
            allowed = []
            while (refusal := self.run(EndTurn(), allowed).refusal) and refusal.code not in allowed:
                allowed.append(refusal.code)
            self.play(EndTurn(), allowed)


@pytest.mark.parametrize("key", READY)
def test_the_primary_can_be_won_and_everyone_docked_with_time_to_spare(key):
    raid = Raid(READY[key]())
    while not raid.state.over and raid.state.round <= 20:
        raid.play_round()
    assert report(raid.state).squads[0].primary
    assert raid.state.ending is Ending.ALL_DOCKED
