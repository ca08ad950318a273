"""Each event card, in a battle without a board."""

import pytest

from rules.crusade.battle.commands import Dock, Fight, Fire, Move, PlayOrder, Reveal, UseEquipment
from rules.crusade.battle.deck.commands import DrawEvent, Explode
from rules.crusade.battle.deck.events import CardWasted, LeftToTable, Targeted
from rules.crusade.battle.deck.overview import Lasting, overview
from rules.crusade.battle.overview import abilities, move_of
from rules.crusade.battle.state import Status
from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import BLIND_GRENADES, MELTA_BOMB, Gear
from rules.crusade.content.orders import FIRE, MOVE_IT
from rules.crusade.content.weapons import ALIEN_GUN, BOLTER, HEAVY_BOLTER
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from tests.rules.crusade.battle.deck.cards import draw, wasted
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    DREADNOUGHT,
    GRETCHIN,
    HEAVY,
    MISSILE,
    NOBODY,
    ORK,
    ORK_2,
    PLASMA,
    REX,
    SERGEANT,
    SIDE,
    STEALER,
    Table,
    offered,
    squad,
)

MISS = (0, 0)


def test_a_genestealer_appears_and_acts_at_once():
    table = draw(Table(), "genestealer", REX).play(Fight(STEALER, REX, SIDE), (3, 0), MISS)
    assert table.dead() == {REX}


def test_auto_defence_shoots_a_marine_in_a_corridor_whatever_his_blind_grenades():
    table = Table(cards=["blind-grenades"]).play(UseEquipment(BLIND_GRENADES))
    assert wasted(table, "auto-defence", "nobody")
    assert draw(table, "auto-defence", REX, (3,)).dead() == {REX}


def test_a_booby_trap_is_a_missile_on_any_marine_but_a_commander():
    table = Table("ork").end_turn()
    assert offered(table.question(DrawEvent(EventCard.BOOBY_TRAP))) == [REX, BOR, CAL, HEAVY]
    draw(table, "booby-trap", REX, (3, 2), (SERGEANT, ORK))
    assert (table.dead(), table[SERGEANT].life) == ({REX, ORK}, 5)


@pytest.mark.parametrize(("face", "status"), [(3, Status.LURED), (2, Status.ON_BOARD)])
def test_chaos_lures_a_marine_on_a_3(face, status):
    table = draw(Table(), "lure-of-chaos", REX, (face,))
    assert table[REX].status is status
    assert ("chaos-marine-1" in table.state.figures) == (face == 3)


def test_chaos_lures_nobody_without_a_spare_figure():
    assert wasted(Table(*["chaos-marine"] * 3), "lure-of-chaos")


def test_out_of_ammo_leaves_a_bolter():
    assert draw(Table(), "out-of-ammo")[HEAVY].weapons == (BOLTER,)


def test_weapons_jammed_silences_one_squads_heavy_weapons_for_one_turn():
    table = draw(Table("ork", rivals=[squad("blue")]), "weapons-jammed", "red")
    assert overview(table.state).lasting == (Lasting(EventCard.WEAPONS_JAMMED, "Red", now=False),)
    assert table.end_turn().refused(Fire(HEAVY, ORK)) == "weapons-jammed"
    assert abilities(table.state, table[REX]).fire
    assert abilities(table.end_turn().state, table["blue:4"]).fire
    assert overview(table.state).lasting == ()
    assert abilities(draw(table, "master-controls").end_turn().state, table[HEAVY]).fire


def test_weapons_jammed_leaves_a_combi_weapon_its_heavy_bolter():
    table = Table(sergeant="sergeant-heavy-bolter", cards=["combi-weapon"])
    draw(table, "weapons-jammed").end_turn()
    assert abilities(table.state, table[SERGEANT]).weapons == (HEAVY_BOLTER,)


def test_equipment_malfunction_discards_the_card_that_the_alien_picks():
    table = Table(cards=["melta-bomb"], targeter="bolter")
    draw(table, "equipment-malfunction", "targeter:bolter")
    assert table.state.squads["red"].equipment == (Gear(MELTA_BOMB),)


def test_communications_malfunction_stops_orders_for_one_turn():
    table = draw(Table(orders=["fire"]), "communications-malfunction").end_turn()
    assert table.refused(PlayOrder(FIRE)) == "communications-malfunction"
    draw(table, "master-controls").end_turn().play(PlayOrder(FIRE))


def test_a_commander_who_reports_in_neither_moves_nor_attacks():
    table = draw(Table("ork"), "report-in").end_turn()
    for command in (Move(SERGEANT), Dock(SERGEANT), Fire(SERGEANT, ORK), Fight(SERGEANT, ORK)):
        assert table.refused(command) == "report-in"
    assert abilities(table.state, table[REX]).move


def test_an_alien_elite_acts_twice():
    table = draw(Table("ork", "ork"), "alien-elite", ORK)
    table.play(Move(ORK)).play(Fire(ORK, REX, SIDE, aimed=False), MISS)
    table.play(Move(ORK)).play(Fight(ORK, REX, SIDE), (1, 0), (2, 0))
    assert table.dead() == {ORK}
    assert table.play(Move(ORK_2)).refused(Move(ORK_2)) == "no-move-left"


def test_an_alien_elite_may_aim_in_one_activation_and_move_in_the_other():
    table = draw(Table("android"), "alien-elite")
    table.play(Fire(ANDROID, REX, SIDE, aimed=True), (0, 0, 0)).play(Move(ANDROID))
    assert table.refused(Move(ANDROID)) == "aimed"


def test_an_alien_elite_that_only_moves_in_its_first_activation_attacks_once():
    table = draw(Table("ork"), "alien-elite").play(Move(ORK)).play(Move(ORK))
    table.play(Fire(ORK, REX, SIDE), MISS)
    assert table.refused(Fire(ORK, REX, SIDE)) == "no-attack-left"


def test_an_alien_elite_that_only_fires_in_its_first_activation_moves_once():
    table, shot = draw(Table("ork"), "alien-elite"), Fire(ORK, REX, SIDE, aimed=False)
    table.play(shot, MISS).play(shot, MISS).play(Move(ORK))
    assert table.refused(Move(ORK)) == "no-move-left"


def test_an_alien_elite_may_move_in_its_first_activation_and_aim_in_its_second():
    table = draw(Table("android"), "alien-elite").play(Move(ANDROID))
    table.play(Fire(ANDROID, REX, SIDE, aimed=False), (0, 0, 0))
    table.play(Fire(ANDROID, REX, SIDE, aimed=True), (0, 0, 0))
    assert table.refused(Move(ANDROID)) == "aimed"


def test_an_alien_elite_that_aimed_in_its_first_activation_may_fire_and_then_move_in_its_second():
    table = draw(Table("android"), "alien-elite")
    table.play(Fire(ANDROID, REX, SIDE, aimed=True), (0, 0, 0))
    table.play(Fire(ANDROID, REX, SIDE, aimed=False), (0, 0, 0))
    assert table.play(Move(ANDROID)).refused(Move(ANDROID)) == "no-move-left"


def test_an_alien_elite_that_fights_and_then_aims_has_given_up_its_move():
    table = draw(Table("android"), "alien-elite").play(Fight(ANDROID, REX, SIDE), MISS, MISS)
    table.play(Fire(ANDROID, SERGEANT, SIDE, aimed=True), (0, 0, 0))
    assert table.refused(Move(ANDROID)) == "aimed"


def test_an_alien_elite_has_no_third_move():
    table = draw(Table("ork"), "alien-elite").play(Move(ORK)).play(Move(ORK))
    assert table.refused(Move(ORK)) == "no-move-left"


def test_frenzy_gives_a_greenskin_two_fights_and_no_shot_besides():
    table = draw(Table("ork", "android"), "frenzy").play(Fight(ORK, REX, SIDE), (1, 0), MISS)
    assert table.refused(Fire(ORK, BOR)) == "no-attack-left"
    assert table.play(Fight(ORK, BOR, SIDE), (1, 0), MISS).dead() == {REX, BOR}
    assert table.refused(Fight(ORK, CAL)) == "no-attack-left"


def test_mechanical_assault_doubles_the_move_of_machines_for_one_turn():
    table = draw(Table("android", "dreadnought", "ork"), "mechanical-assault")
    assert [move_of(table.state, table[each]) for each in (ANDROID, DREADNOUGHT, ORK)] == [8, 8, 6]
    assert move_of(table.next_round().state, table[ANDROID]) == 4


def test_a_gretchin_bomber_fires_a_missile():
    table = draw(Table("gretchin"), "gretchin-bomber")
    assert abilities(table.state, table[GRETCHIN]).weapons == (MISSILE, ALIEN_GUN)
    assert table.play(Fire(GRETCHIN, REX, SIDE, aimed=False), (2, 1), NOBODY).dead() == {REX}
    draw(table.next_round(), "master-controls")
    assert abilities(table.state, table[GRETCHIN]).weapons == (ALIEN_GUN,)


def test_an_ork_mekaniak_fires_plasma_and_dies_for_nobodys_score():
    table = draw(Table("ork"), "ork-mekaniak").play(
        Fire(ORK, REX, SIDE, aimed=False, weapon=PLASMA), (2, 1), ()
    )
    assert (table.dead(), table[ORK].killer) == ({REX, ORK}, None)


def test_a_mekaniak_who_keeps_to_his_gun_lives():
    table = draw(Table("ork"), "ork-mekaniak")
    assert not table.play(Fire(ORK, REX, SIDE, aimed=False, weapon=ALIEN_GUN), MISS).dead()


def test_a_suicide_android_moves_then_hits_each_neighbour_with_the_total():
    table = draw(Table("android", "ork"), "suicide-android").play(Move(ANDROID))
    assert overview(table.state).may_explode == (table[ANDROID],)
    table.play(Explode(ANDROID), (2, 2), (SERGEANT, REX, ORK))
    assert (table.dead(), table[SERGEANT].life) == ({ANDROID, REX, ORK}, 4)


def test_exploding_needs_the_card_and_is_the_androids_attack():
    table = Table("android").end_turn()
    assert table.impossible(Explode(ANDROID)) == "no-card"
    draw(table, "suicide-android").play(Fire(ANDROID, REX, SIDE, aimed=False), (0, 0, 0))
    assert table.refused(Explode(ANDROID)) == "no-attack-left"


@pytest.mark.parametrize(
    ("card", "kinds", "spared"),
    [
        ("android-fault", ["android", "dreadnought"], "ork"),
        ("psychic-attack", ["ork", "gretchin"], "android"),
    ],
)
def test_a_whole_race_is_left_with_hand_to_hand(card, kinds, spared):
    table = draw(Table(kinds[1], spared), card).play(Reveal(BUILT_IN.profile(kinds[0])))
    for kind in kinds:
        able = abilities(table.state, table[f"{kind}-1"])
        assert (able.move, able.fire, able.fight) == (False, False, True)
    assert abilities(table.state, table[f"{spared}-1"]).move


def test_the_teleporter_names_two_aliens():
    table = draw(Table("ork", "ork", "gretchin"), "alien-teleporter", ORK, GRETCHIN)
    assert table.events[2:] == tuple(
        Targeted(EventCard.ALIEN_TELEPORTER, ALIEN, figure) for figure in (ORK, GRETCHIN)
    )


@pytest.mark.parametrize(
    "card", ["re-deploy", "alien-task-force", "master-controls", "mothership-scan"]
)
def test_blips_tokens_and_doors_are_left_to_the_real_table(card):
    assert draw(Table(), card).events[-1] == LeftToTable(EventCard(card))


def test_the_mothership_announces_the_secondary_mission():
    assert draw(Table(), "mothership-communication").state.secondary_announced


def test_new_orders_lets_the_named_squads_player_take_an_order_that_he_lacks():
    table = Table(orders=["fire"], rivals=[squad("blue")])
    draw(table, "new-orders", "red", "move-it")
    assert (table.asked[-1].player, "fire" in offered(table.asked[-1])) == ("red", False)
    assert table.state.squads["red"].orders == (FIRE, MOVE_IT)


def test_battle_plan_gives_every_squad_an_order():
    table = draw(Table(rivals=[squad("blue")]), "battle-plan", "fire", "move-it")
    assert [each.orders for each in table.state.squads.values()] == [(FIRE,), (MOVE_IT,)]


@pytest.mark.parametrize(
    "card",
    [
        "alien-elite",
        "frenzy",
        "gretchin-bomber",
        "ork-mekaniak",
        "suicide-android",
        "alien-teleporter",
        "equipment-malfunction",
        "new-orders",
        "battle-plan",
    ],
)
def test_a_card_with_no_possible_target_says_so(card):
    table = draw(Table(orders=["fire", "move-it", "close-assault", "photon-grenades"]), card)
    assert table.events[-1] == CardWasted(EventCard(card))
