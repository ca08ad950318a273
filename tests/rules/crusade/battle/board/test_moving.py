from rules.crusade.battle.board import overview
from rules.crusade.battle.board.commands import OpenDoor, Turn
from rules.crusade.battle.board.events import DoorSet
from rules.crusade.battle.commands import (
    Dock,
    Fire,
    Move,
    PlayOrder,
    PutPiece,
    RemoveFigure,
    RestoreFigure,
    SetDoor,
)
from rules.crusade.battle.state import Status
from rules.crusade.content.orders import MOVE_IT
from tests.rules.crusade.battle.board.hulk import DOOR, EAST, NORTH, PLAN, SOUTH, WEST, Hulk
from tests.rules.crusade.battle.table import BOR, DREADNOUGHT, HEAVY, ORK, REX, Table, squad


def test_marines_start_in_their_own_claws_facing_the_hulk():
    hulk = Hulk(rivals=[squad("blue")])
    for side, claw in (("red", "1"), ("blue", "2")):
        marines = hulk.state.on_board(side)
        assert len({each.square for each in marines}) == 5
        assert {(PLAN.ground(each.square), each.facing) for each in marines} == {(claw, EAST)}


def test_a_marine_ends_facing_the_way_he_went_unless_told_otherwise():
    hulk = Hulk().put(REX, (3, 0)).put(BOR, (4, 0))
    hulk.play(hulk.to(REX, (3, 3))).play(hulk.to(BOR, (4, 3), facing=WEST))
    assert (hulk[REX].square, hulk[REX].facing, hulk[BOR].facing) == ((3, 3), SOUTH, WEST)


def test_a_move_is_limited_to_the_allowance_unless_the_referee_allows_more():
    hulk = Hulk().put(HEAVY, (2, 0))
    assert hulk.refused(hulk.to(HEAVY, (7, 0))) == "too-far"
    assert hulk.play(hulk.to(HEAVY, (7, 0)), allowed=["too-far"])[HEAVY].square == (7, 0)


def test_a_move_may_be_made_in_legs_that_share_one_allowance():
    hulk = Hulk().put(REX, (2, 0))
    hulk.play(hulk.to(REX, (6, 0)))
    assert overview.steps_left(hulk.state, REX) == 2
    assert hulk.refused(hulk.to(REX, (6, 3))) == "too-far"
    hulk.play(hulk.to(REX, (6, 2)))
    assert hulk.refused(hulk.to(REX, (6, 3))) == "no-move-left"


def test_an_attack_ends_the_move_under_way():
    hulk = Hulk().put(REX, (2, 0)).alien("android", (7, 0))
    hulk.play(hulk.to(REX, (3, 0))).play(Fire(REX, "android-1"), (0, 0))
    assert hulk.refused(hulk.to(REX, (4, 0))) == "no-move-left"


def test_move_it_gives_two_moves():
    hulk = Hulk(orders=["move-it"]).put(REX, (2, 0)).play(PlayOrder(MOVE_IT))
    hulk.play(hulk.to(REX, (7, 0))).play(hulk.to(REX, (7, 5), (5, 5)))
    assert overview.steps_left(hulk.state, REX) == 0


def test_no_move_crosses_a_wall_or_leaves_the_hulk():
    hulk = Hulk().put(REX, (7, 0))
    assert hulk.refused(hulk.to(REX, (8, 0))) == "bad-path"
    assert hulk.impossible(hulk.to(REX, (7, -1))) == "no-path"
    assert hulk.impossible(Move(REX)) == "no-path"


def test_a_door_opens_for_free_mid_move():
    hulk = Hulk().put(REX, (4, 2))
    assert overview.route(hulk.state, REX, [(10, 2)]).doors == (DOOR,)
    assert hulk.play(hulk.to(REX, (10, 2))).board.open_doors == (DOOR,)


def test_a_door_is_opened_only_from_in_front_of_it():
    hulk = Hulk().put(REX, (7, 3)).put(BOR, (6, 3))
    assert hulk.refused(OpenDoor(BOR, DOOR)) == "far-from-door"
    assert overview.doors_at(hulk.state, REX) == (DOOR,)
    assert hulk.play(OpenDoor(REX, DOOR)).only(DoorSet) == DoorSet(DOOR, open=True, by=REX)


def test_own_figures_are_crossed_but_never_stood_on_and_enemies_block():
    hulk = Hulk().put(REX, (3, 0)).put(BOR, (4, 0)).alien("ork", (3, 1))
    assert hulk.impossible(hulk.to(REX, (4, 0))) == "no-room"
    assert hulk.refused(hulk.to(REX, (3, 2))) == "bad-path"
    assert hulk.play(hulk.to(REX, (5, 0)))[REX].square == (5, 0)


def test_a_rival_marine_is_crossed_only_with_consent():
    hulk = Hulk(rivals=[squad("blue")]).put(REX, (3, 0)).put("blue:1", (4, 0))
    assert hulk.question(hulk.to(REX, (5, 0))).player == "blue"
    assert hulk.refused(hulk.to(REX, (5, 0)), "no") == "no-consent"
    assert (4, 0) not in overview.destinations(hulk.state, REX)[5, 0]
    assert hulk.play(hulk.to(REX, (5, 0)), "yes")[REX].square == (5, 0)


def test_a_marine_who_returns_to_his_own_claw_is_docked():
    hulk = Hulk().put(REX, (3, 1)).put(BOR, (4, 4))
    assert hulk.refused(hulk.to(BOR, (1, 4))) == "bad-path"
    assert overview.route(hulk.state, REX, [(1, 1)]).docks
    assert hulk.play(hulk.to(REX, (1, 1)))[REX].status is Status.DOCKED
    assert hulk.play(Dock(BOR))[BOR].status is Status.DOCKED


def test_aliens_neither_enter_nor_fire_into_a_claw():
    hulk = Hulk().alien("ork", (2, 1)).end_turn()
    assert hulk.refused(hulk.to(ORK, (2, 3), (1, 3))) == "bad-path"
    assert hulk.refused(Fire(ORK, REX)) == "out-of-sight"
    assert overview.targets(hulk.state, ORK) == overview.opponents(hulk.state, ORK) == ()


def test_the_dreadnought_never_moves_diagonally_nor_stops_in_a_doorway():
    hulk = Hulk().alien("dreadnought", (9, 2)).end_turn()
    assert hulk.refused(hulk.to(DREADNOUGHT, (10, 3))) == "bad-path"
    assert hulk.impossible(hulk.to(DREADNOUGHT, (7, 2))) == "no-room"
    assert hulk.play(hulk.to(DREADNOUGHT, (6, 2)))[DREADNOUGHT].square == (6, 2)


def test_a_figure_turns_freely_in_its_own_activation_only():
    hulk = Hulk().put(REX, (3, 0)).put(BOR, (4, 4)).play(Turn(REX, SOUTH)).play(Turn(REX, NORTH))
    assert overview.steps_left(hulk.state, REX) == 6
    assert hulk.play(Turn(BOR, WEST)).refused(Turn(REX, EAST)) == "finished"


def test_calm_moves_two_squares_less_and_still_aims():
    hulk = Hulk(skill="calm").put(REX, (2, 0))
    assert not hulk.play(hulk.to(REX, (6, 0)))[REX].activity.hurried
    assert hulk.play(hulk.to(REX, (7, 0)))[REX].activity.hurried


def test_calm_who_has_aimed_keeps_only_the_short_move():
    hulk = Hulk(skill="calm").put(REX, (2, 0)).alien("genestealer", (2, 5), NORTH)
    hulk.play(Fire(REX, "genestealer-1", aimed=True), (2, 2), "keep")
    assert overview.steps_left(hulk.state, REX) == 4
    assert hulk.refused(hulk.to(REX, (7, 0))) == "aimed"


def test_the_referee_puts_a_piece_anywhere_free_and_sets_doors():
    hulk = Hulk().blip("ork", (12, 0))
    hulk.play(PutPiece(REX, (5, 5), NORTH, reason="Slip")).play(
        PutPiece("blip-1", (12, 5), reason="Slip")
    )
    assert (hulk[REX].square, hulk[REX].facing) == ((5, 5), NORTH)
    assert hulk.impossible(PutPiece(BOR, (12, 5), reason="Slip")) == "no-room"
    assert hulk.play(SetDoor(DOOR, True, reason="Slip")).board.open_doors == (DOOR,)
    assert hulk.play(SetDoor(DOOR, False, reason="Slip")).board.open_doors == ()


def test_a_restored_figure_comes_back_beside_whoever_took_its_square():
    hulk = Hulk().put(REX, (4, 4)).play(RemoveFigure(REX, reason="Slip")).put(BOR, (4, 4))
    assert hulk.play(RestoreFigure(REX, reason="Slip"))[REX].square == (3, 3)


def test_a_battle_without_a_board_takes_no_board_command():
    assert Table().impossible(Turn(REX, SOUTH)) == "no-board"
