"""What is offered while a scan or reinforcements hold play up, and doors opened under watch."""

from rules.crusade.battle.awaiting import awaited
from rules.crusade.battle.board import overview
from rules.crusade.battle.board.commands import LayBlips, OpenDoor, Reinforce, StandDown, Token
from rules.crusade.battle.board.events import StoodDown
from rules.crusade.battle.commands import EndMission, EndTurn, PutPiece
from rules.crusade.battle.overview import abilities
from rules.crusade.content.profiles import GRETCHIN
from tests.rules.crusade.battle.board.hulk import DOOR, Hulk
from tests.rules.crusade.battle.table import BOR, ORK, REX


def test_only_the_marine_who_entered_a_board_is_offered_anything_until_it_is_scanned():
    hulk = Hulk(blips=["ork"]).put(REX, (1, 2))
    hulk.play(hulk.to(REX, (2, 2)))
    assert overview.destinations(hulk.state, REX)
    assert not overview.destinations(hulk.state, BOR)
    assert not abilities(hulk.state, hulk[BOR]).anything
    assert overview.destinations(hulk.play(LayBlips()).state, BOR)


def test_a_marine_with_steps_left_stands_down_so_that_the_board_can_be_scanned():
    hulk = Hulk(blips=["ork"]).put(REX, (1, 2))
    assert hulk.impossible(StandDown(REX)) == "no-scan"
    hulk.play(hulk.to(REX, (2, 2)))
    assert (awaited(hulk.state), hulk.refused(EndTurn())) == ("red", "scan-due")
    assert hulk.impossible(StandDown(BOR)) == "no-scan"
    assert hulk.play(StandDown(REX)).events == (StoodDown(REX),)
    assert (awaited(hulk.state), hulk.refused(StandDown(REX))) == ("alien", "finished")
    assert awaited(hulk.play(LayBlips()).state) == "red"
    assert awaited(hulk.play(EndMission()).state) is None


def test_a_board_entered_without_acting_is_scanned_at_once_and_costs_no_activation():
    hulk = Hulk(blips=["ork"]).play(PutPiece(REX, (3, 2), reason="He dodged"))
    assert awaited(hulk.state) == "alien"
    assert overview.destinations(hulk.play(LayBlips()).state, REX)


def test_no_alien_is_offered_anything_after_reinforcements():
    hulk = Hulk(reserves=["gretchin"]).alien("ork", (8, 2)).blip("ork", (11, 0)).end_turn()
    hulk.play(Reinforce((Token(GRETCHIN, (13, 5)),)))
    assert overview.steps_left(hulk.state, ORK) == overview.steps_left(hulk.state, "blip-1") == 0
    assert overview.doors_at(hulk.state, ORK) == ()
    assert not abilities(hulk.state, hulk[ORK]).anything


def test_opening_a_door_and_then_stepping_in_view_draws_snap_fire():
    hulk = Hulk().put(REX, (4, 2)).alien("ork", (8, 2)).end_turn(watching=[REX])
    hulk.play(OpenDoor(ORK, DOOR))
    assert overview.route(hulk.state, ORK, [(7, 2)]).spotted == {0: (REX,)}
    assert not hulk.play(hulk.to(ORK, (7, 2)), (0, 0))[REX].on_watch


def test_a_blip_revealed_by_opening_a_door_draws_snap_fire_on_its_next_step():
    hulk = Hulk().put(REX, (4, 2)).blip("ork", (8, 2)).end_turn(watching=[REX])
    hulk.play(OpenDoor("blip-1", DOOR))
    assert not hulk.play(hulk.to(ORK, (7, 2)), (0, 0))[REX].on_watch


def test_a_door_opened_by_another_figure_draws_no_snap_fire_on_one_already_in_view():
    hulk = Hulk().put(REX, (4, 2)).alien("ork", (8, 2)).alien("gretchin", (8, 3))
    hulk.end_turn(watching=[REX]).play(OpenDoor("gretchin-1", DOOR))
    assert hulk.play(hulk.to(ORK, (7, 2)))[REX].on_watch
