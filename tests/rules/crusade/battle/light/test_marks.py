"""Marks, the switch between modes, and the cards in the light mode."""

import pytest

from rules.crusade.battle import commands as cmd
from rules.crusade.battle import events as ev
from rules.crusade.battle.commands import DockSquad, EndTurn, EraseMark, MarkAttack, MarkLoss
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.light.marks import kills_of
from rules.crusade.battle.state import Ending, Status
from rules.crusade.content import profiles
from rules.crusade.content.equipment import MEDI_KIT, MELTA_BOMB
from rules.crusade.content.profiles import ANDROID
from rules.crusade.content.weapons import TWIN_BOLTERS
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.light.table import FULL, LIGHT, kills, light, totals
from tests.rules.crusade.battle.table import (
    BOR,
    CANNON,
    DREADNOUGHT,
    MISSILE,
    ORK,
    ORK_2,
    PLASMA,
    REX,
    SERGEANT,
    Table,
    offered,
    squad,
)

DREAD = "dreadnought"


def aliens(table):
    return [figure.id for figure in table.state.on_board(ALIEN)]


def test_kills_need_no_announcing_and_are_not_bound_by_the_box():
    table = light()
    for _ in range(9):
        table.play(MarkLoss("ork", by=REX))
    assert table.log == ["A kill for Rex: Ork."]
    assert (kills(table), totals(table.state)["red"]) == ([("ork", 9, 1)], 27)


def test_a_mark_is_accepted_in_any_turn_even_for_a_dead_marine():
    table = light(rivals=[squad("blue")]).play(MarkLoss("gretchin", by="blue:1"))
    table.play(EndTurn()).play(EndTurn()).play(MarkLoss(REX)).play(MarkLoss("android", by=REX))
    assert totals(table.state) == {"red": 5, "blue": 2, ALIEN: 35}


def test_a_marked_wound_is_final_and_rolls_no_dodge():
    table = light(sergeant_skill="lightning-reflexes").play(MarkLoss(SERGEANT, 2))
    assert table[SERGEANT].life == 4
    assert table.impossible(MarkLoss(SERGEANT, 5)) == "out-of-range"


def test_an_old_kill_is_erased_and_later_ones_stay():
    table = light().play(MarkLoss("ork", by=REX)).play(EndTurn()).play(MarkLoss("android", by=REX))
    wrong = kills_of(table.state, table[REX])[0].id
    assert kills(table.play(EraseMark(wrong))) == [("android", 1, 1)]
    assert table.impossible(EraseMark(wrong)) == "no-change"


def test_an_erased_death_gives_back_the_life_that_it_took():
    table = light().play(MarkLoss(SERGEANT, 2)).play(MarkLoss(SERGEANT, 4))
    assert table.play(EraseMark(SERGEANT))[SERGEANT].life == 4
    assert table.play(EraseMark(SERGEANT))[SERGEANT].life == 5


def test_docking_the_last_squad_ends_the_mission_and_a_late_kill_still_counts():
    table = light().play(EndTurn()).play(cmd.Dock(REX)).play(MarkLoss(BOR)).play(DockSquad("red"))
    assert (table.state.ending, table[BOR].status) == (Ending.ALL_DOCKED, Status.KILLED)
    assert kills(table.play(MarkLoss("ork", by=REX))) == [("ork", 1, 1)]
    assert not table.play(EraseMark(REX)).state.over


def test_the_dreadnought_keeps_its_life_and_its_last_wound_scores():
    table = light().play(MarkLoss(DREAD, 2, by=BOR))
    assert (table[DREAD].life, kills(table)) == (1, [])
    assert kills(table.play(MarkLoss(DREAD, by=REX))) == [(DREAD, 1, 1)]
    assert table[DREAD].life == 3
    assert table.play(EraseMark(kills_of(table.state, table[REX])[0].id))[DREAD].life == 1


def test_the_dreadnoughts_weapons_are_learnt_as_it_fires_them():
    def fire(weapon):
        return MarkAttack(cmd.Fire(DREAD, REX, weapon=weapon))

    table = light().play(fire(PLASMA))
    assert offered(table.question(MarkLoss(DREAD, by=REX))) == [PLASMA.code, "other"]
    assert table.play(fire(CANNON)).refused(fire(MISSILE)) == "not-carried"
    table.play(MarkLoss(DREAD, by=REX), PLASMA)
    assert table[DREAD].weapons == (TWIN_BOLTERS, CANNON)
    assert table.play(MarkLoss(DREAD, by=REX)).refused(fire(CANNON)) == "not-carried"


def test_nobody_goes_on_watch_and_no_move_is_taken():
    table = light().play(EndTurn())
    assert table.only(ev.TurnEnded).watchers == ()
    assert table.impossible(cmd.Move(REX)) == "light-mode"
    assert table.impossible(cmd.Reveal(profiles.ORK)) == "light-mode"
    assert Table().impossible(MarkLoss(REX)) == "full-refereeing"


def test_cards_are_played_after_attacks_and_the_melta_bomb_on_its_own():
    table = light(cards=["melta-bomb", "medi-kit"], orders=["fire"]).play(MarkLoss(SERGEANT, 3))
    table.play(cmd.RollAttack(cmd.Fight(REX, "ork", "front"), app_dice=False), (0, 0), (0, 0))
    table.play(cmd.PlayOrder(table.state.squads["red"].orders[0]))
    assert table.play(cmd.UseEquipment(MELTA_BOMB))[SERGEANT].life == 3
    assert table.play(cmd.UseEquipment(MEDI_KIT))[SERGEANT].life == 6
    assert table.state.squads["red"].equipment == ()


@pytest.mark.parametrize(
    "card", ["genestealer", "alien-elite", "frenzy", "alien-teleporter", "mothership-scan"]
)
def test_an_event_card_asks_nothing_that_only_the_table_knows(card):
    table = light(rivals=[squad("blue")]).play(EndTurn()).play(EndTurn())
    assert table.play(DrawEvent(EventCard(card))).asked == []


def test_numbered_aliens_come_back_less_those_killed_meanwhile():
    table = light("ork", "ork", "gretchin").play(MarkLoss("ork", by=REX))
    before = totals(table.play(MarkLoss("android", by=REX)).state)
    assert aliens(table.play(FULL)) == [ORK_2, "gretchin-1"]
    assert (totals(table.state), table[ORK].killer) == (before, REX)
    assert table.play(cmd.Reveal(ANDROID)).log == ["Revealed: Android 1."]


def test_the_dreadnoughts_wounds_and_weapons_cross_both_switches():
    table = light(DREAD).play(MarkLoss(DREAD, by=REX), CANNON).play(FULL)
    assert (table[DREADNOUGHT].life, table[DREADNOUGHT].weapons[1:]) == (2, (MISSILE,))
    table = light().play(MarkLoss(DREAD, by=REX)).play(FULL, (PLASMA,))
    assert (table[DREADNOUGHT].life, table[DREADNOUGHT].weapons[1:]) == (2, (PLASMA,))
    assert table.play(LIGHT)[DREAD].life == 2


def test_full_refereeing_puts_on_watch_those_whose_turn_is_past():
    table = light(rivals=[squad("blue"), squad("yellow")]).play(EndTurn()).play(FULL)
    assert {each.side for each in table.state.on_board() if each.on_watch} == {"red"}


def test_a_battle_on_the_board_has_no_light_mode():
    assert CRUSADE.run(Hulk().state, LIGHT).refusal.code == "on-board"
