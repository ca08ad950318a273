import pytest

from rules.crusade.arcs import Arc
from rules.crusade.battle.board.measured import arc_of
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.deck.commands import DrawEvent, Explode, PlayHeld
from rules.crusade.content.equipment import BOLT_PISTOLS
from rules.crusade.content.weapons import MISSILE_LAUNCHER
from rules.crusade.event_cards import EventCard
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    HEAVY,
    ORK,
    ORK_2,
    REX,
    SERGEANT,
    STEALER,
    squad,
)
from tests.rules.crusade.opponent.skirmish import Skirmish, of_type


def test_a_genestealer_appears_behind_the_heavy_weapon():
    hulk = Skirmish({SERGEANT: (3, 0), REX: (3, 4), HEAVY: (6, 2)}).draws("genestealer")
    assert arc_of(hulk[HEAVY], [hulk[STEALER]]) is Arc.REAR
    assert hulk.wish() == Fight(STEALER, HEAVY)


def test_a_booby_trap_goes_off_in_the_thick_of_the_squad():
    hulk = Skirmish({REX: (3, 0), BOR: (6, 4), CAL: (6, 5)}).draws("booby-trap", (3, 3))
    assert hulk.dead() == {BOR, CAL}


def test_the_squad_loses_the_equipment_that_it_would_miss_most():
    hulk = Skirmish({REX: (3, 0)}, cards=["bolt-pistols", "force-field"])
    held = hulk.draws("equipment-malfunction").state.squads["red"].equipment
    assert [gear.card for gear in held] == [BOLT_PISTOLS]


def test_new_orders_go_to_the_weaker_squad():
    posted = {REX: (3, 0), HEAVY: (3, 1), "blue:1": (3, 4)}
    hulk = Skirmish(posted, rivals=[squad("blue")]).end_turn().draws("new-orders")
    assert [len(each.orders) for each in hulk.state.squads.values()] == [0, 1]


def test_frenzy_takes_the_ork_who_can_reach_a_marine_and_he_strikes_twice():
    hulk = Skirmish({HEAVY: (3, 2)}).alien("ork", (13, 0)).alien("ork", (6, 2))
    hulk.change(HEAVY, life=6).draws("frenzy")
    assert of_type(Fight, hulk.turn()) == [Fight(ORK_2, HEAVY)] * 2


def test_the_gretchin_bomber_fires_his_missile():
    hulk = Skirmish({REX: (2, 2), BOR: (2, 3)}, door_open=True).alien("gretchin", (13, 2))
    (shot,) = of_type(Fire, hulk.draws("gretchin-bomber").turn())
    assert shot.weapon is MISSILE_LAUNCHER


def test_the_suicide_android_blows_up_among_the_marines():
    posted = {REX: (3, 1), BOR: (3, 3), CAL: (5, 1), HEAVY: (5, 3), SERGEANT: (2, 0)}
    hulk = Skirmish(posted, rex="terminator", skill="calm").alien("android", (4, 2))
    for marine in (BOR, CAL):
        hulk.change(marine, kind=hulk[HEAVY].kind)
    assert Explode(ANDROID) in hulk.draws("suicide-android").turn()


def test_the_teleporter_brings_the_android_up():
    hulk = Skirmish({REX: (3, 2)}).alien("ork", (12, 0)).alien("gretchin", (5, 2))
    hulk.alien("android", (13, 5)).draws("alien-teleporter")
    assert (hulk[ANDROID].square, hulk[ORK].square) == ((5, 2), (12, 0))


def test_master_controls_shut_the_door_that_the_marines_look_through():
    assert not Skirmish({REX: (3, 2)}, door_open=True).draws("master-controls").board.open_doors


def test_re_deploy_lays_blips_near_the_marines():
    hulk = Skirmish({REX: (6, 0)}, blips=["ork"] * 4).draws("re-deploy")
    assert len(hulk.board.blips) == 3
    assert all(blip.square[0] < 12 for blip in hulk.board.blips.values())


@pytest.mark.parametrize(
    ("card", "played"),
    [("booby-trap", True), ("frenzy", False), ("android-fault", False), ("battle-plan", False)],
)
def test_a_held_card_is_played_only_when_it_does_the_alien_good(card, played):
    hulk = Skirmish({REX: (3, 2)}).alien("android", (13, 5))
    hulk.cards_left(27, held=(EventCard(card),)).end_turn()
    given = hulk.turn()
    assert (PlayHeld(EventCard(card)) in given) is played
    assert DrawEvent() not in given
