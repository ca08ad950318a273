from random import Random

from rules.crusade.battle.board import automatic, overview
from rules.crusade.battle.board.commands import (
    LayBlips,
    LookAtBlips,
    MoveBlip,
    OpenDoor,
    Reinforce,
    Token,
    Turn,
)
from rules.crusade.battle.commands import EndTurn, RevealBlip
from rules.crusade.battle.events import Arrival, Arrived
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.secrets import seen_by
from rules.crusade.content import profiles
from rules.crusade.content.profiles import ANDROID
from rules.engine.storing import to_json
from tests.rules.crusade.battle.board.hulk import DOOR, EAST, NORTH, WEST, Hulk, line
from tests.rules.crusade.battle.table import BOR, DREADNOUGHT, GRETCHIN, ORK, REX


def alone(square, facing=EAST, **more):
    """Rex is out, and the rest of the squad looks away."""
    hulk = Hulk(**more)
    for marine in hulk.state.on_board():
        hulk.put(marine.id, marine.square, WEST)
    return hulk.put(REX, square, facing)


def test_a_board_is_scanned_when_the_first_marine_on_it_has_finished():
    hulk = Hulk(blips=["ork"])
    hulk.play(hulk.to(REX, (3, 1))).play(hulk.to(REX, (4, 1)))
    assert overview.scan_due(hulk.state).figure.id == REX
    assert hulk.refused(hulk.to(BOR, (3, 2))) == hulk.refused(EndTurn()) == "scan-due"
    assert hulk.refused(LayBlips((Token(profiles.ORK, (6, 5)),))) == "blip-square"
    assert hulk.play(LayBlips()).refused(hulk.to(REX, (5, 1))) == "finished"
    assert overview.scan_due(hulk.play(hulk.to(BOR, (3, 2))).state) is None


def on_the_last_board():
    hulk = Hulk(blips=["ork", "gretchin"])
    hulk.play(hulk.to(REX, (6, 1), (7, 2))).play(LayBlips()).next_round()
    return hulk.play(hulk.to(REX, (7, 3), (8, 3)))


def test_on_the_last_board_every_blip_left_is_laid():
    hulk = on_the_last_board().put(REX, (3, 0))
    assert hulk.refused(LayBlips((Token(profiles.ORK, (8, 0)),))) == "last-board"
    assert (
        hulk.impossible(LayBlips((Token(profiles.ORK, (8, 0)), Token(profiles.ORK, (9, 0)))))
        == "no-token"
    )
    hulk.play(automatic.lay_blips(hulk.state, Random(1)))
    assert (len(hulk.board.blips), hulk.board.unlaid) == (2, ())


def test_a_marine_player_cannot_tell_which_blip_is_which():
    views = set()
    for kinds in ((profiles.ORK, profiles.GRETCHIN), (profiles.GRETCHIN, profiles.ORK)):
        tokens = sorted(map(Token, kinds, ((8, 0), (8, 5))), key=lambda token: token.kind)
        hulk = on_the_last_board().put(REX, (3, 0)).play(LayBlips(tuple(tokens)))
        views.add(to_json((seen_by(hulk.state, ["red"]), hulk.log)))
        assert seen_by(hulk.state, ["alien"]) == hulk.state
    assert len(views) == 1


def test_a_blip_behind_a_marines_back_stays_hidden_until_he_turns():
    hulk = alone((5, 3)).blip("ork", (3, 3)).play(Turn(REX, NORTH))
    assert list(hulk.board.blips) == ["blip-1"]
    assert hulk.play(Turn(REX, WEST))[ORK].square == (3, 3)


def test_a_moving_marine_looks_all_round_and_past_figures():
    hulk = alone((5, 3)).put(BOR, (4, 3)).blip("ork", (3, 3))
    assert hulk.play(hulk.to(REX, (6, 3)))[ORK].facing is EAST


def test_opening_a_door_reveals_what_is_behind_it():
    hulk = alone((7, 2)).blip("ork", (11, 2))
    arrived = hulk.play(OpenDoor(REX, DOOR)).only(Arrived)
    assert ([each.id for each in arrived.figures], arrived.arrival) == ([ORK], Arrival.REVEALED)


def test_a_blip_moves_five():
    hulk = Hulk().blip("gretchin", (13, 0)).end_turn()
    assert hulk.refused(MoveBlip("blip-1", line((13, 0), (13, 5), (12, 5)))) == "too-far"
    assert hulk.play(MoveBlip("blip-1", line((13, 0), (13, 5)))).board.blips["blip-1"].square == (
        13,
        5,
    )


def test_a_blip_revealed_mid_move_goes_on_with_its_figures_allowance_less_the_steps_taken():
    hulk = alone((4, 3)).blip("gretchin", (4, 0)).end_turn()
    hulk.play(MoveBlip("blip-1", line((4, 0), (6, 0), (6, 3))))
    assert (hulk[GRETCHIN].square, overview.steps_left(hulk.state, GRETCHIN)) == ((6, 1), 5)
    assert hulk.play(hulk.to(GRETCHIN, (6, 5), (5, 5)))[GRETCHIN].square == (5, 5)


def test_a_blip_that_steps_into_a_watchers_view_draws_his_snap_shot():
    hulk = alone((4, 3)).blip("gretchin", (4, 0)).end_turn(watching=[REX])
    assert hulk.play(MoveBlip("blip-1", line((4, 0), (6, 0), (6, 3))), (1, 0), "keep").dead() == {
        GRETCHIN
    }


def test_with_no_spare_figure_a_revealed_blip_places_nothing():
    hulk = Hulk().alien("chaos-commander", (13, 0)).blip("chaos-commander", (13, 5))
    hulk.play(RevealBlip("blip-1", reason="Slip"))
    assert (len(hulk.state.on_board("alien")), hulk.board.blips) == (1, {})


def test_the_dreadnought_appears_with_one_square_on_its_blips():
    hulk = Hulk().blip("dreadnought", (13, 5))
    hulk.play(RevealBlip("blip-1", reason="Slip"), ("plasma-gun", "assault-cannon"))
    assert hulk[DREADNOUGHT].square == (12, 4)


def test_the_bio_scanner_shows_three_blips_to_its_squad_alone():
    hulk = Hulk(cards=["bio-scanner"])
    for y in range(4):
        hulk.blip("ork", (13, y))
    hulk.next_round()
    (event,) = hulk.run(LookAtBlips(("blip-1",))).events
    hulk.play(LookAtBlips(("blip-1", "blip-2", "blip-3")))
    assert CRUSADE.narrate(hulk.state, event).secret_to == ("red",)
    assert hulk.refused(LookAtBlips(("blip-4",))) == "no-looks-left"
    assert [
        each.kind and each.kind.code for each in seen_by(hulk.state, ["red"]).board.blips.values()
    ] == ["ork"] * 3 + [None]
    assert {each.kind for each in seen_by(hulk.state, ["blue"]).board.blips.values()} == {None}


def test_reinforcements_come_on_unseen_entry_squares_and_wait_a_turn():
    hulk = alone((4, 3), reserves=["ork"]).end_turn()
    assert hulk.refused(Reinforce((Token(profiles.ORK, (7, 5)),))) == "entry-square"
    assert hulk.refused(Reinforce((Token(profiles.ORK, (12, 0)),))) == "entry-square"
    assert hulk.impossible(Reinforce((Token(ANDROID, (13, 0)),))) == "no-token"
    hulk.play(Reinforce((Token(profiles.ORK, (13, 0)),)))
    assert (overview.steps_left(hulk.state, ORK), hulk.board.reserves) == (0, ())


def test_with_nothing_on_the_board_the_alien_must_bring_all_that_fit():
    hulk = alone((4, 3), reserves=["ork"] * 7).end_turn()
    assert overview.reinforcements_owed(hulk.state) == 6
    assert hulk.refused(EndTurn()) == "reinforcements-owed"
    hulk.play(automatic.reinforce(hulk.state)).play(EndTurn())
    assert len(hulk.state.on_board("alien")) == 3


def test_each_mark_of_chaos_up_to_four_adds_a_random_unused_token():
    hulk = Hulk(marks=6).play(EndTurn(), (0,), (0,), (29,), (0,))
    assert [kind.code for kind in hulk.board.reserves] == [
        "gretchin",
        "gretchin",
        "dreadnought",
        "gretchin",
    ]
    assert seen_by(hulk.state, ["red"]).board.reserves == (None,) * 4
