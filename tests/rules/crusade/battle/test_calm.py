"""How far a figure may move in a turn in which it aims, and what its player is told."""

import pytest

from rules.crusade.battle import firing, overview
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.commands import Fire, Move, PlayOrder
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.events import Moved
from rules.crusade.content.orders import MOVE_IT
from rules.crusade.event_cards import EventCard
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.table import ANDROID, BOR, ORK, REX, SIDE, Table


@pytest.mark.parametrize(("kind", "usual", "aimed"), [("marine", 6, 4), ("terminator", 4, 2)])
def test_a_calm_marine_who_has_aimed_is_told_his_shorter_move(kind, usual, aimed):
    table = Table("ork", rex=kind, skill="calm")
    assert overview.move_of(table.state, table[REX]) == usual
    table.play(Fire(REX, ORK, SIDE, True), (0, 0), "keep")
    assert overview.move_of(table.state, table[REX]) == aimed
    assert table.play(Move(REX)).events == (Moved(REX, short=True),)


def test_a_calm_marine_who_fires_without_aiming_keeps_his_whole_move():
    table = Table("android", skill="calm").play(Fire(REX, ANDROID, SIDE, False), (0, 0))
    assert overview.move_of(table.state, table[REX]) == 6


@pytest.mark.parametrize(
    ("firers", "cost"),
    [
        ([REX], "a move of 4 at most"),
        ([BOR], "no move"),
        ([BOR, REX], "no move, except 4 squares for those who may move and aim"),
    ],
)
def test_the_cost_of_aiming_is_stated_for_each_sort_of_firer(firers, cost):
    table = Table("ork", skill="calm")
    assert firing.cost_of_aiming(table.state, [table[each] for each in firers]) == cost
    question = table.question(
        Fire(firers[0], ORK, SIDE, partners=tuple(firers[1:])), *["yes"] * (len(firers) - 1)
    )
    assert question.options[0].hint == f"One re-roll, but {cost}."


def test_aiming_costs_a_calm_marine_his_second_move():
    table = Table(skill="calm", orders=["move-it"]).play(PlayOrder(MOVE_IT))
    table.play(Move(REX, short=True))
    assert firing.cost_of_aiming(table.state, [table[REX]]) == "no move"


def test_an_alien_elite_that_has_aimed_moves_in_full_when_it_acts_again():
    hulk = Hulk().put(REX, (3, 1)).alien("ork", (6, 1))
    Table.end_turn(hulk).play(DrawEvent(EventCard.ALIEN_ELITE))
    hulk.play(Fire(ORK, REX, aimed=True), (0, 0))
    assert board.steps_left(hulk.state, ORK) == 6
