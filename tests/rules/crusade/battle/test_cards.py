import pytest

from rules.crusade.battle import overview
from rules.crusade.battle.commands import (
    Fight,
    Fire,
    Hazard,
    Move,
    PlayOrder,
    SetLife,
    UseEquipment,
)
from rules.crusade.battle.events import BlipsScanned
from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import BIO_SCANNER, BLIND_GRENADES, MEDI_KIT
from rules.crusade.content.orders import FIRE, HEAVY_WEAPON, MOVE_IT
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    FRONT,
    HEAVY,
    ORK,
    REX,
    SERGEANT,
    SIDE,
    Table,
    squad,
)


def ordered(order, **red):
    return Table("android", orders=[order], **red).play(PlayOrder(BUILT_IN.order(order)))


def miss(figure):
    return Fire(figure, ANDROID, SIDE, False), (0, 0)


def test_fire_gives_two_shots_around_one_move():
    table = ordered("fire").play(*miss(REX)).play(Move(REX)).play(*miss(REX))
    assert not overview.abilities(table.state, table[REX]).anything


def test_fire_gives_no_fight_after_a_shot():
    assert ordered("fire").play(*miss(REX)).refused(Fight(REX, ANDROID)) == "no-attack-left"


def test_move_it_gives_two_moves_around_one_shot():
    table = ordered("move-it").play(Move(REX)).play(*miss(REX)).play(Move(REX))
    assert not overview.abilities(table.state, table[REX]).anything


def test_by_sections_gives_two_moves_or_two_shots():
    table = ordered("by-sections").play(Move(REX)).play(Move(REX))
    assert table.refused(Fire(REX, ANDROID)) == "no-attack-left"
    assert table.play(*miss(BOR)).play(*miss(BOR)).refused(Move(BOR)) == "no-move-left"


def test_close_assault_lets_bolter_marines_fire_and_fight():
    table = ordered("close-assault", rex="terminator").play(*miss(BOR))
    table.play(Fight(BOR, ANDROID, FRONT), (0, 0), (0, 0))
    assert table.play(*miss(REX)).refused(Fight(REX, ANDROID)) == "no-attack-left"


def test_heavy_weapon_doubles_one_marines_turn():
    table = ordered("heavy-weapon")
    table.play(Move(HEAVY)).play(*miss(HEAVY)).play(Move(HEAVY)).play(*miss(HEAVY))
    assert table.play(Move(REX)).refused(Move(REX)) == "no-move-left"


def test_heavy_weapon_names_one_of_several_heavy_marines():
    table = Table(rex="heavy-marine", orders=["heavy-weapon"])
    assert table.impossible(PlayOrder(HEAVY_WEAPON, BOR)) == "no-heavy-weapon"
    table.play(PlayOrder(HEAVY_WEAPON), REX).play(Move(HEAVY))
    assert table.refused(Move(HEAVY)) == "no-move-left"


def test_orders_do_not_cover_the_commander():
    assert ordered("move-it").play(Move(SERGEANT)).refused(Move(SERGEANT)) == "no-move-left"


def test_an_order_is_played_once_and_lasts_one_turn():
    table = ordered("move-it").next_round()
    assert table.refused(PlayOrder(MOVE_IT)) == "not-held"
    assert table.play(Move(REX)).refused(Move(REX)) == "no-move-left"


def test_one_order_a_turn_before_anyone_acts_from_a_living_commander():
    def table():
        return Table(orders=["fire", "move-it"])

    fire = PlayOrder(FIRE)
    assert overview.playable_orders(table().state) == (FIRE, MOVE_IT)
    assert table().play(PlayOrder(MOVE_IT)).refused(fire) == "second-order"
    assert table().play(Move(REX)).refused(fire) == "too-late"
    assert table().play(SetLife(SERGEANT, 0, reason="Trap")).refused(fire) == "no-commander"
    assert table().end_turn().impossible(fire) == "no-cards"


def test_the_medi_kit_heals_a_wounded_commander_once():
    table, heal = Table(cards=["medi-kit"]), UseEquipment(MEDI_KIT)
    assert table.impossible(heal) == "nobody-to-heal"
    table.play(SetLife(SERGEANT, 2, reason="Trap"))
    assert overview.playable_equipment(table.state) == (MEDI_KIT,)
    assert table.play(heal)[SERGEANT].life == 6
    assert table.play(SetLife(SERGEANT, 2, reason="Trap")).refused(heal) == "not-held"


def test_blind_grenades_cover_one_squad_for_one_alien_turn():
    table = Table("ork", cards=["blind-grenades"], rivals=[squad("blue")])
    table.play(UseEquipment(BLIND_GRENADES)).end_turn().end_turn()
    assert table.refused(Fire(ORK, REX)) == table.refused(Fight(ORK, REX)) == "screened"
    assert {each.side for each in overview.targets(table.state, table[ORK])} == {"blue"}
    table.end_turn().end_turn().end_turn().play(Fire(ORK, REX, SIDE, False), (0, 0))


def test_blind_grenades_stop_neither_snap_fire_nor_event_cards():
    table = Table("ork", cards=["blind-grenades"]).next_round(watching=(ORK,))
    table.play(UseEquipment(BLIND_GRENADES)).play(Move(REX), (ORK,), (0, 0)).end_turn()
    assert table.play(Hazard((REX,), red=1, reason="Turret"), (3,)).dead() == {REX}


def test_a_force_field_gives_the_commander_armour_three():
    table = Table("ork", cards=["force-field"]).end_turn()
    assert overview.armour_of(table.state, table[SERGEANT]) == 3
    assert table.play(Fire(ORK, SERGEANT, SIDE, False), (2, 1))[SERGEANT].life == 6


@pytest.mark.parametrize("card", ["bionic-eye", "digital-weapons"])
def test_the_commander_rerolls_a_shot(card):
    table = Table("ork", cards=[card]).play(Fire(SERGEANT, ORK, SIDE, False), (0, 0), "0", (2,))
    assert table.dead() == {ORK}


def test_suspensors_let_heavy_marines_move_six():
    plain, lifted = Table(), Table(cards=["suspensors"])
    assert [overview.move_of(each.state, each[HEAVY]) for each in (plain, lifted)] == [4, 6]


def test_the_bio_scanner_is_recalled_at_the_start_of_the_turn():
    table = Table(cards=["bio-scanner"]).next_round()
    assert table.events[-1] == BlipsScanned("red", looks=3)
    assert table.impossible(UseEquipment(BIO_SCANNER)) == "not-played"
