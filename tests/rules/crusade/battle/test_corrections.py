import pytest

from rules.crusade.battle import overview
from rules.crusade.battle.commands import (
    AddFigure,
    AdjustPoints,
    EndMission,
    Fire,
    GainOrder,
    Hazard,
    LoseEquipment,
    LoseHeavyWeapon,
    Removal,
    RemoveFigure,
    RestoreFigure,
    SetLife,
)
from rules.crusade.battle.events import Arrival, Arrived, Corrected, LifeSet, PointsAdjusted
from rules.crusade.battle.game import report
from rules.crusade.battle.state import Status
from rules.crusade.content import profiles
from rules.crusade.content.equipment import MEDI_KIT, TARGETER, Gear
from rules.crusade.content.orders import BY_SECTIONS, FIRE
from rules.crusade.content.profiles import CHAOS_COMMANDER
from rules.crusade.content.weapons import BOLTER, TWIN_BOLTERS
from rules.crusade.dice import WHITE
from rules.crusade.lineup import ALIEN
from rules.crusade.report import Fate, Kills
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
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
)


def test_a_correction_is_logged_with_its_reason():
    table = Table().play(SetLife(SERGEANT, 4, reason=" Forgot\n100% of a shot "))
    assert table.events == (Corrected("Forgot 100% of a shot"), LifeSet(SERGEANT, 4))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (SetLife(SERGEANT, 4, reason=" "), "no-reason"),
        (SetLife(SERGEANT, 4, reason="x" * 201), "long-reason"),
        (SetLife(SERGEANT, 7, reason="x"), "out-of-range"),
        (SetLife(SERGEANT, 6, reason="x"), "no-change"),
        (AdjustPoints("green", 1, reason="x"), "unknown-squad"),
        (AdjustPoints("red", 10**9, reason="x"), "out-of-range"),
        (RestoreFigure(REX, reason="x"), "no-change"),
        (LoseHeavyWeapon(REX, reason="x"), "no-heavy-weapon"),
        (LoseEquipment("red", Gear(MEDI_KIT), reason="x"), "not-held"),
        (Hazard((REX,), reason="x"), "empty-attack"),
        (Hazard((REX,), red=99, reason="x"), "out-of-range"),
    ],
)
def test_a_senseless_correction_is_impossible(command, code):
    assert Table().impossible(command) == code


def test_the_referee_adds_a_figure_whatever_the_box_holds():
    table = Table("chaos-commander").play(AddFigure(CHAOS_COMMANDER, reason="Scenario"))
    assert table.events[-1] == Arrived((table["chaos-commander-2"],), Arrival.PLACED)


def test_a_removed_figure_scores_only_for_a_named_killer():
    table = Table("ork", "android").play(RemoveFigure(ORK, reason="Added twice"))
    table.play(RemoveFigure(ANDROID, Removal.KILLED, REX, reason="Rolled off the app"))
    assert report(table.state).squads[0].kills == (Kills(profiles.ANDROID, 1, 1),)


def test_restoring_a_figure_takes_back_its_kill():
    table = Table("ork").play(Fire(REX, ORK, SIDE, False), (2, 2))
    table.play(RestoreFigure(ORK, reason="Behind a door"))
    assert (table[ORK].life, report(table.state).squads[0].kills) == (1, ())


def test_a_marine_restored_after_the_end_is_safe():
    table = Table().play(EndMission(strand=True), ()).play(RestoreFigure(REX, reason="He made it"))
    assert table[REX].status is Status.DOCKED


def test_a_lured_marine_is_lost_and_becomes_a_chaos_marine_if_one_is_spare():
    table = Table("chaos-marine", "chaos-marine")
    assert table.refused(RemoveFigure(SERGEANT, Removal.LURED, reason="Card")) == "commander"
    table.play(RemoveFigure(REX, Removal.LURED, reason="Card"))
    assert report(table.state).squads[0].fates[1] is Fate.LURED
    assert table["chaos-marine-3"].on_board
    assert table.refused(RemoveFigure(BOR, Removal.LURED, reason="Card")) == "box-empty"


def test_points_are_adjusted_for_either_side():
    table = Table().play(AdjustPoints("red", 10, reason="Relic"))
    table.play(AdjustPoints(ALIEN, -1, reason="Scenario"))
    assert table.events[-1] == PointsAdjusted(ALIEN, -1)
    assert (report(table.state).squads[0].adjustment, report(table.state).alien_adjustment) == (
        10,
        -1,
    )


def test_a_lost_card_stops_working():
    table = Table("ork", targeter="bolter")
    table.play(LoseEquipment("red", Gear(TARGETER, BOLTER), reason="Malfunction"))
    table.play(Fire(REX, ORK, SIDE, False), (0, 0))


def test_a_heavy_weapon_out_of_ammunition_becomes_a_bolter():
    table = Table("ork").play(LoseHeavyWeapon(HEAVY, reason="No ammunition"))
    assert table.question(Fire(HEAVY, ORK, SIDE, False)).dice == (WHITE, WHITE)


def test_lowering_the_dreadnoughts_lp_costs_it_a_weapon():
    table = Table("dreadnought").play(SetLife(DREADNOUGHT, 2, reason="Forgotten"), MISSILE)
    assert table[DREADNOUGHT].weapons == (TWIN_BOLTERS, CANNON)


def test_a_squad_gains_an_order_of_its_chapter():
    table = Table()
    assert table.refused(GainOrder("red", BY_SECTIONS, reason="Card")) == "other-chapter"
    table.play(GainOrder("red", FIRE, reason="Card"))
    assert overview.playable_orders(table.state) == (FIRE,)


def test_a_booby_trap_is_a_blast_with_no_firer():
    table = Table("ork").play(Hazard((REX, BOR, ORK), red=2, blast=True, reason="Trap"), (2, 1))
    assert (table.dead(), report(table.state).squads[0].kills) == ({REX, ORK}, ())


def test_the_referee_lets_an_ork_fire_plasma_for_an_event_card():
    table = Table("ork").end_turn()
    table.play(Fire(ORK, REX, SIDE, False, PLASMA), (3, 0), (BOR,), allowed=["not-carried"])
    assert table.dead() == {REX, BOR}
