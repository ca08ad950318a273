"""What follows from correcting a death, a wound or a docking."""

import pytest
from msgspec.structs import replace

from rules.crusade.battle import events as ev
from rules.crusade.battle.changes import with_figures
from rules.crusade.battle.commands import (
    Dock,
    EndMission,
    Fire,
    Hazard,
    LoseHeavyWeapon,
    Move,
    Removal,
    RemoveFigure,
    RestoreFigure,
    SetLife,
    SetMode,
)
from rules.crusade.battle.game import CRUSADE, report
from rules.crusade.battle.state import Ending, Status
from rules.crusade.battle.wounds import heavy_weapons
from rules.crusade.lineup import ALIEN
from rules.crusade.scoring import scores
from tests.rules.crusade.battle.table import (
    BOR,
    CAL,
    CANNON,
    DREADNOUGHT,
    HEAVY,
    MISSILE,
    ORK,
    PLASMA,
    REX,
    SERGEANT,
    SIDE,
    Table,
    offered,
)


def points(table):
    scored = scores(table.state.muster, report(table.state), ended=table.state.over)
    return scored["red"].total, scored[ALIEN].total


def life(figure, left):
    return SetLife(figure, left, reason="Miscounted")


def kill(figure):
    return RemoveFigure(figure, Removal.KILLED, reason="Shot")


def restore(figure):
    return RestoreFigure(figure, reason="A mistake")


def test_naming_a_killer_makes_a_removal_a_kill():
    table = Table("ork").play(RemoveFigure(ORK, Removal.REMOVED, REX, reason="Shot"))
    assert table.only(ev.Left) == ev.Left(ORK, Status.KILLED, REX)
    assert points(table) == (3, 0)


def test_a_lured_marine_has_no_killer():
    lured = RemoveFigure(REX, Removal.LURED, ORK, reason="Card")
    assert Table("ork").impossible(lured) == "no-killer"


@pytest.mark.parametrize(("answer", "killer", "score"), [(BOR, BOR, 3), ("nobody", None, 0)])
def test_an_alien_set_to_no_lp_is_credited_to_whoever_is_named(answer, killer, score):
    table = Table("ork").play(Move(CAL)).play(life(ORK, 0), answer)
    assert table.asked[0].likely == CAL
    assert table.only(ev.Left) == ev.Left(ORK, Status.KILLED, killer)
    assert points(table) == (score, 0)


def test_a_marine_set_to_no_lp_is_scored_by_the_alien_player_until_he_is_brought_back():
    table = Table().play(life(REX, 0))
    assert points(table) == (-5, 5)
    assert points(table.play(restore(REX))) == (0, 0)


def test_the_dreadnought_gets_back_the_weapon_that_a_wound_cost_it():
    table = Table("dreadnought").play(Fire(HEAVY, DREADNOUGHT, aimed=False), (3, 2), MISSILE)
    table.play(life(DREADNOUGHT, 3))
    assert table.only(ev.WeaponRegained) == ev.WeaponRegained(DREADNOUGHT, MISSILE)
    assert heavy_weapons(table[DREADNOUGHT]) == (CANNON, MISSILE)


def test_the_dreadnought_gets_one_weapon_back_for_each_lp():
    table = Table("dreadnought").play(life(DREADNOUGHT, 1))
    assert offered(table.question(life(DREADNOUGHT, 2))) == [CANNON.code, MISSILE.code]
    assert heavy_weapons(table.play(life(DREADNOUGHT, 2), (MISSILE,))[DREADNOUGHT]) == (MISSILE,)
    table.play(life(DREADNOUGHT, 1)).play(life(DREADNOUGHT, 3))
    assert heavy_weapons(table[DREADNOUGHT]) == (CANNON, MISSILE)


def test_one_lp_brings_back_one_weapon_even_if_another_was_taken_away():
    table = Table("dreadnought").play(LoseHeavyWeapon(DREADNOUGHT, CANNON, reason="Card"))
    table.play(life(DREADNOUGHT, 2)).play(life(DREADNOUGHT, 3), (MISSILE,))
    assert heavy_weapons(table[DREADNOUGHT]) == (MISSILE,)


def test_the_referee_names_the_weapon_that_an_older_log_did_not_record():
    table = Table("dreadnought").play(life(DREADNOUGHT, 2), MISSILE)
    table.state = with_figures(table.state, replace(table[DREADNOUGHT], built_with=()))
    assert set(offered(table.question(life(DREADNOUGHT, 3)))) == {MISSILE.code, PLASMA.code}


@pytest.mark.parametrize(
    ("script", "weapons"), [((3,), (CANNON, MISSILE)), ((2, CANNON), (MISSILE,)), ((1,), ())]
)
def test_a_revived_dreadnought_has_the_weapons_that_its_lp_allow(script, weapons):
    table = Table("dreadnought").play(Hazard((DREADNOUGHT,), red=3, reason="Trap"), (3, 3, 3))
    table.play(restore(DREADNOUGHT), *script)
    assert table.asked[0].likely == 3
    assert (table[DREADNOUGHT].life, heavy_weapons(table[DREADNOUGHT])) == (script[0], weapons)


def test_a_revived_commander_has_the_lp_that_the_referee_names():
    table = Table().play(kill(SERGEANT)).play(restore(SERGEANT), 4)
    assert table.only(ev.Restored) == ev.Restored(SERGEANT, 4, Status.ON_BOARD)


def test_a_lured_marine_who_is_brought_back_takes_his_chaos_marine_off_the_board():
    table = Table("chaos-marine").play(RemoveFigure(REX, Removal.LURED, reason="Card"))
    table.play(restore(REX))
    assert table.only(ev.Left) == ev.Left("chaos-marine-2", Status.REMOVED)
    assert points(table) == (0, 0)


@pytest.mark.parametrize(
    ("last", "ending"), [(kill(REX), Ending.WIPED_OUT), (Dock(REX), Ending.ALL_DOCKED)]
)
def test_bringing_back_the_last_marine_resumes_the_mission(last, ending):
    table = Table("ork")
    for marine in (SERGEANT, BOR, CAL, HEAVY):
        table.play(kill(marine))
    assert table.play(last).state.ending is ending
    table.play(restore(REX))
    assert table.events[1:] == (ev.Restored(REX, 1, Status.ON_BOARD), ev.MissionResumed())
    assert points(table.play(Fire(REX, ORK, SIDE, False), (2, 0))) == (-27, 30)


def test_bringing_back_an_alien_resumes_nothing():
    table = Table("ork").play(Fire(REX, ORK, SIDE, False), (2, 0))
    for marine in (SERGEANT, REX, BOR, CAL, HEAVY):
        table.play(kill(marine))
    assert table.play(restore(ORK)).state.ending is Ending.WIPED_OUT
    assert points(table) == (-35, 65)


def test_a_marine_who_was_counted_safe_by_mistake_can_be_lost_after_the_end():
    table = Table().play(EndMission()).play(kill(REX))
    assert points(table) == (-5, 35)
    assert table.impossible(kill(REX)) == "off-board"


@pytest.mark.parametrize(
    "fate",
    [
        kill(REX),
        life(REX, 0),
        RemoveFigure(REX, reason="Knocked over"),
        RemoveFigure(REX, Removal.LURED, reason="Card"),
    ],
)
def test_a_marine_who_was_on_watch_comes_back_on_watch(fate):
    table = Table().end_turn(watching=[REX]).play(fate).play(kill(BOR))
    assert not table[REX].on_watch
    table.play(restore(REX)).play(restore(BOR))
    assert (table[REX].on_watch, table[BOR].on_watch) == (True, False)


def test_an_alien_shot_on_watch_comes_back_with_its_snap_shot():
    table = Table("ork").next_round(watching=[ORK]).play(Fire(REX, ORK, SIDE, False), (2, 0))
    assert table.play(restore(ORK))[ORK].on_watch


def test_a_watch_ends_with_the_next_turn_of_a_fallen_marines_squad():
    table = Table().end_turn(watching=[REX]).play(kill(REX)).next_round()
    assert not table.play(restore(REX))[REX].on_watch


@pytest.mark.parametrize("meanwhile", [EndMission(), SetMode(light=True)])
def test_nobody_comes_back_on_watch_where_no_watch_is_kept(meanwhile):
    table = Table().end_turn(watching=[REX]).play(kill(REX)).play(meanwhile)
    assert not table.play(restore(REX))[REX].on_watch


def test_a_death_in_an_older_log_leaves_no_trace_of_the_watch():
    table = Table().end_turn(watching=[REX])
    dead = CRUSADE.apply(table.state, ev.Left(REX, Status.KILLED)).figures[REX]
    assert dead == replace(table[REX], status=Status.KILLED, life=0, on_watch=False)
