import pytest
from msgspec.structs import replace

from rules.crusade.battle.board.commands import LookAtBlips, StandDown
from rules.crusade.battle.commands import Fight, Fire, Move, PlayOrder, UseEquipment
from rules.crusade.battle.state import Ending, Status
from rules.crusade.board.mission import Activate, Destroy, Hold, Retrieve
from rules.crusade.board.plan import Area
from rules.crusade.content import equipment, profiles
from rules.crusade.content.equipment import BLIND_GRENADES, MEDI_KIT
from rules.crusade.content.orders import FIRE, MOVE_IT
from rules.crusade.opponent import AUTOPLAY
from tests.rules.crusade.battle.board.hulk import EAST, WEST
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    DREADNOUGHT,
    GRETCHIN,
    GRETCHIN_2,
    HEAVY,
    MISSILE,
    ORK,
    PLASMA,
    REX,
    SERGEANT,
    squad,
)
from tests.rules.crusade.opponent.skirmish import Skirmish, of_type, top_faces

IN_THE_CLAW = {SERGEANT: (1, 0), REX: (1, 1), BOR: (1, 2), CAL: (0, 0), HEAVY: (0, 1)}
HOLD_HERE = Hold(Area(2, 0, 3, 6), 5)


def raid(hulk, rounds=14):
    """The marines play on their own: the alien's turns are skipped."""
    while not hulk.state.over and hulk.state.round <= rounds:
        hulk.turn(top_faces)
        if not hulk.state.over:
            hulk.state = replace(
                hulk.state, deck=replace(hulk.state.deck, drawn_in=hulk.state.round)
            )
            hulk.end_turn()
    return hulk.state


@pytest.mark.parametrize(
    "goal",
    [
        Activate(((13, 0), (13, 5), (4, 4)), 3),
        Retrieve((13, 5)),
        Hold(Area(11, 0, 3, 3), 2),
        Destroy((profiles.ORK,)),
    ],
    ids=lambda goal: type(goal).__name__,
)
def test_the_whole_squad_leaves_its_claw_wins_the_primary_and_docks(goal):
    state = raid(Skirmish(IN_THE_CLAW, primary=goal).blip("ork", (13, 1)))
    assert state.squads["red"].primary
    assert state.ending is Ending.ALL_DOCKED
    assert all(marine.status is Status.DOCKED for marine in state.figures_of("red"))


def test_he_opens_the_door_behind_which_a_blip_waits():
    hulk = Skirmish({REX: (7, 1)}, primary=Destroy((profiles.ORK,))).blip("ork", (8, 2))
    hulk.turn()
    assert not hulk.board.blips


def test_a_secondary_close_by_is_taken_before_going_home():
    state = raid(Skirmish({REX: (3, 2)}, secondary=Activate(((11, 0),))).won())
    assert (state.squads["red"].secondary, state.ending) == (True, Ending.ALL_DOCKED)


def test_a_marine_who_was_put_on_a_console_steps_off_it_and_back():
    assert raid(Skirmish({REX: (13, 3)})).squads["red"].primary


def test_with_the_deck_nearly_out_he_gives_up_the_objective_and_runs_for_the_claw():
    state = raid(Skirmish({REX: (10, 2)}, primary=Hold(Area(11, 0, 3, 3), 5)).cards_left(1), 2)
    assert state.figures[REX].status is Status.DOCKED


def test_he_stands_down_so_that_the_board_he_entered_can_be_scanned():
    hulk = Skirmish({REX: (7, 2)}, blips=["ork"], primary=Hold(Area(8, 2, 1, 1)))
    hulk.state = replace(hulk.state, board=replace(hulk.board, scanned=(0,)))
    assert isinstance(hulk.step(), Move)
    assert hulk.step() == StandDown(REX)
    assert AUTOPLAY.awaited(hulk.state) == "alien"


def test_he_asks_to_pass_a_rival_squad_only_when_there_is_no_way_round_and_not_for_ever():
    def asks(rivals, seed):
        hulk = Skirmish({REX: (6, 2), **rivals}, rivals=[squad("blue")], door_open=True)
        return not set(getattr(hulk.wish(seed), "path", ())).isdisjoint(rivals.values())

    assert not any(asks({"blue:1": (8, 2)}, seed) for seed in range(6))
    assert {
        asks({"blue:1": (8, 2), "blue:2": (8, 3), "blue:3": (7, 2), "blue:4": (7, 3)}, seed)
        for seed in range(6)
    } == {True, False}


def test_holding_an_area_he_faces_the_door_that_the_blips_will_come_through_and_watches():
    hulk = Skirmish({REX: (2, 2)}, primary=HOLD_HERE).put(REX, (2, 2), WEST).blip("ork", (9, 0))
    hulk.turn()
    assert (hulk[REX].facing, hulk[REX].on_watch) == (EAST, True)


def test_he_wastes_no_shot_on_what_he_cannot_wound():
    hulk = Skirmish({REX: (2, 2)}, primary=HOLD_HERE, door_open=True).alien("dreadnought", (12, 2))
    assert not of_type(Fire, hulk.turn())


def test_he_aims_when_he_has_no_need_to_move():
    hulk = Skirmish({REX: (2, 2)}, primary=HOLD_HERE, door_open=True).alien("gretchin", (13, 2))
    assert [(each.target, each.aimed) for each in of_type(Fire, hulk.turn())] == [(GRETCHIN, True)]


def test_bolters_fire_as_one_at_heavy_armour():
    posted = {REX: (2, 2), BOR: (2, 3), CAL: (2, 1)}
    hulk = Skirmish(posted, primary=Hold(Area(2, 1, 2, 3), 5), door_open=True)
    hulk.alien("android", (13, 3))
    assert any(shot.partners and shot.target == ANDROID for shot in of_type(Fire, hulk.turn()))


@pytest.mark.parametrize("weapon", [MISSILE, PLASMA])
def test_a_heavy_weapon_is_never_fired_where_it_would_catch_a_friend(weapon):
    def shots(posted):
        hulk = Skirmish(posted, heavy=weapon, primary=HOLD_HERE, door_open=True)
        hulk.alien("ork", (12, 2))
        for marine in posted:
            hulk.change(marine, activity=replace(hulk[marine].activity, halted=True))
        return [each.target for each in of_type(Fire, hulk.turn()) if each.figure == HEAVY]

    assert shots({HEAVY: (3, 2)}) == [ORK]
    assert shots({HEAVY: (3, 2), REX: (13, 2)}) == []


def test_a_missile_goes_where_the_aliens_are_thickest():
    hulk = Skirmish({HEAVY: (2, 2)}, heavy=MISSILE, primary=HOLD_HERE, door_open=True)
    hulk.alien("gretchin", (8, 3)).alien("gretchin", (13, 2)).alien("ork", (13, 1))
    assert of_type(Fire, hulk.turn())[0].target != GRETCHIN


def test_the_melta_bomb_is_kept_from_a_gretchin_and_spent_on_the_dreadnought():
    def fights(alien):
        hulk = Skirmish({SERGEANT: (3, 2)}, sergeant="sergeant-glove-sword", cards=["melta-bomb"])
        return of_type(Fight, hulk.alien(alien, (5, 2)).turn())

    assert fights("gretchin") == [Fight(SERGEANT, GRETCHIN)]
    assert fights("dreadnought") == [Fight(SERGEANT, DREADNOUGHT, card=equipment.MELTA_BOMB)]


def test_the_order_to_fire_is_kept_until_there_is_plenty_to_shoot_at():
    posted = {REX: (2, 2), BOR: (2, 3), HEAVY: (3, 1)}
    hulk = Skirmish(posted, orders=["fire"], primary=HOLD_HERE, door_open=True)
    assert not isinstance(hulk.wish(), PlayOrder)
    hulk.alien("gretchin", (12, 2)).alien("gretchin", (12, 3))
    assert hulk.wish() == PlayOrder(FIRE)
    assert [each.figure for each in of_type(Fire, hulk.turn())].count(HEAVY) == 2


def test_move_it_is_played_when_the_claw_is_far_and_time_is_short():
    hulk = Skirmish({REX: (13, 2), BOR: (13, 3)}, orders=["move-it"]).cards_left(0)
    assert hulk.wish() == PlayOrder(MOVE_IT)
    hulk.turn()
    assert hulk.state.ending is Ending.ALL_DOCKED


def test_the_medi_kit_waits_until_the_commander_is_badly_hurt():
    hulk = Skirmish({SERGEANT: (3, 2)}, cards=["medi-kit"])
    assert not isinstance(hulk.change(SERGEANT, life=5).wish(), UseEquipment)
    assert hulk.change(SERGEANT, life=2).wish() == UseEquipment(MEDI_KIT)


def test_blind_grenades_cover_a_squad_that_is_about_to_be_swarmed():
    hulk = Skirmish({REX: (4, 2)}, cards=["blind-grenades"], primary=HOLD_HERE)
    for row in range(5):
        hulk.alien("ork", (6, row))
    assert hulk.turn()[-2] == UseEquipment(BLIND_GRENADES)


def test_the_bio_scanner_looks_under_the_nearest_blips():
    hulk = Skirmish({REX: (3, 2)}, cards=["bio-scanner"])
    for square in ((13, 0), (9, 2), (9, 3), (10, 2)):
        hulk.blip("ork", square)
    hulk.next_round()
    assert hulk.wish() == LookAtBlips(("blip-2", "blip-3", "blip-4"))


def test_rapid_fire_gives_the_spare_die_to_a_second_gretchin():
    hulk = Skirmish({REX: (3, 2)}).alien("gretchin", (6, 1), EAST).alien("gretchin", (6, 3), EAST)
    hulk.answered(Fire(REX, GRETCHIN, aimed=False), (1, 2))
    assert hulk.dead() == {GRETCHIN, GRETCHIN_2}


def test_the_assault_cannon_shares_out_every_point_that_it_can():
    hulk = Skirmish({HEAVY: (3, 2)}).alien("android", (6, 2)).alien("gretchin", (6, 0))
    hulk.alien("ork", (6, 4)).answered(Fire(HEAVY, ANDROID, aimed=False), (3, 3))
    assert hulk.dead() == {ANDROID, GRETCHIN, ORK}


def test_he_re_rolls_the_blank_and_keeps_the_hit():
    hulk = Skirmish({HEAVY: (3, 2)}).alien("android", (6, 2))
    assert hulk.answered(Fire(HEAVY, ANDROID, aimed=True), (2, 0), (1,)).dead() == {ANDROID}


def test_a_marine_who_dodges_steps_away_from_the_enemy():
    hulk = Skirmish({REX: (4, 2)}, skill="lightning-reflexes").alien("ork", (5, 2)).end_turn()
    hulk.answered(Fight(ORK, REX), (2, 2), (0, 0), (3,))
    assert hulk[REX].square[0] == 3
