"""Weapons that a group declares: any dice, any number of shots, any pattern."""

import pytest
from msgspec.structs import replace

from rules.crusade.battle import overview
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.changes import with_figure
from rules.crusade.battle.commands import AddFigure, Fight, Fire, Move, PlayOrder, RollAttack
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.events import Fired, Hit, Rerolled
from rules.crusade.battle.light.forecast import forecast, spreads
from rules.crusade.content import profiles
from rules.crusade.content.orders import FIRE
from rules.crusade.content.weapons import BOLTER, Pattern
from rules.crusade.dice import pool
from rules.crusade.event_cards import EventCard
from tests.rules.crusade.battle.armoury import armed, gun
from tests.rules.crusade.battle.board.hulk import NORTH, Hulk
from tests.rules.crusade.battle.light.table import light
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    CANNON,
    DREADNOUGHT,
    FRONT,
    GRETCHIN,
    HEAVY,
    ORK,
    ORK_2,
    REX,
    SERGEANT,
    SIDE,
    Table,
    offered,
)

TWICE = gun(white=2, shots=2)


@pytest.mark.parametrize("firer", [REX, SERGEANT])
def test_each_shot_has_its_own_target_and_roll(firer):
    table = armed(Table("ork", "ork", "gretchin"), TWICE, firer)
    table.play(Fire(firer, ORK, SIDE, False), (1, 1)).play(Fire(firer, ORK_2, SIDE, False), (2, 0))
    assert table.dead() == {ORK, ORK_2}
    assert table.refused(Fire(firer, GRETCHIN, SIDE, False)) == "no-attack-left"
    assert table.refused(Fight(firer, GRETCHIN, SIDE)) == "no-attack-left"


def test_a_move_forfeits_the_shots_that_are_left():
    table = armed(Table("ork"), TWICE, REX).play(Fire(REX, ORK, SIDE, False), (0, 0))
    assert overview.abilities(table.state, table[REX]).weapons == (TWICE,)
    assert table.play(Move(REX)).refused(Fire(REX, ORK, SIDE, False)) == "no-attack-left"


def test_an_order_to_fire_twice_doubles_the_shots():
    table = armed(Table("ork", orders=["fire"]), TWICE, REX).play(PlayOrder(FIRE))
    for _shot in range(4):
        table.play(Fire(REX, ORK, SIDE, False), (0, 0))
    assert table.refused(Fire(REX, ORK, SIDE, False)) == "no-attack-left"


def test_each_shot_of_an_aimed_attack_has_its_reroll():
    table = armed(Table("ork", "ork"), TWICE, REX).play(Fire(REX, ORK, SIDE, True), (0, 0), "0", 2)
    table.play(Fire(REX, ORK_2, SIDE), (0, 0), "0", 2)
    assert (table.only(Rerolled).new.value, table.dead()) == (2, {ORK, ORK_2})


def test_an_alien_elite_that_moved_aims_only_once_its_first_attack_is_over():
    table = armed(Table("ork"), TWICE, ORK).end_turn().play(DrawEvent(EventCard.ALIEN_ELITE))
    table.play(Move(ORK)).play(Fire(ORK, REX, SIDE, False), (0, 0))
    assert table.refused(Fire(ORK, REX, SIDE, True)) == "moved"
    table.play(Fire(ORK, REX, SIDE, False), (0, 0))
    assert table.play(Fire(ORK, REX, SIDE, True), (0, 0)).only(Fired).aimed


def test_a_figure_that_fires_all_its_weapons_fires_each_as_often_as_it_has_shots():
    table = Table("dreadnought").end_turn()
    table = armed(table, TWICE, DREADNOUGHT, besides=(CANNON,))
    for weapon in (TWICE, CANNON, TWICE):
        table.play(Fire(DREADNOUGHT, REX, SIDE, weapon=weapon), (0, 0))
    assert not overview.abilities(table.state, table[DREADNOUGHT]).weapons


@pytest.mark.parametrize("pattern", Pattern)
def test_a_snap_shot_is_one_roll_against_one_figure(pattern):
    weapon = gun(red=3, shots=3, pattern=pattern)
    table = armed(Table("ork", "ork"), weapon, REX).end_turn(watching=[REX])
    table.play(Move(ORK), (REX,), (3, 3, 3))
    assert (table.dead(), table.only(Fired).weapon, table[REX].on_watch) == ({ORK}, weapon, False)


@pytest.mark.parametrize("pattern", Pattern)
def test_a_return_shot_is_one_roll_against_one_figure(pattern):
    table = armed(
        Table("ork", "ork", skill="counter-attack"), gun(red=3, shots=3, pattern=pattern), REX
    )
    table.end_turn().play(Fire(ORK, REX, SIDE, False), (0, 0), ORK, "side", (3, 3, 3))
    assert table.dead() == {ORK}


def test_a_watcher_that_has_lost_its_last_weapon_takes_no_snap_shot():
    table = Table("dreadnought").end_turn().end_turn(watching=[DREADNOUGHT])
    table.state = with_figure(table.state, DREADNOUGHT, weapons=())
    assert not table.play(Move(REX)).asked


def test_a_shared_total_may_be_more_than_two_dice_could_give():
    table = armed(Table("android", "android", "android"), gun(red=3, pattern=Pattern.SHARED), REX)
    script = (ANDROID, "android-2", "side", "android-3", "side")
    assert len(table.play(Fire(REX, ANDROID, SIDE, False), (3, 3, 3), *script).dead()) == 3


def test_a_blast_gives_its_neighbours_the_highest_of_all_its_dice():
    hulk = armed(Hulk(), gun(red=1, white=2, pattern=Pattern.BLAST), SERGEANT)
    hulk.put(SERGEANT, (3, 0)).alien("ork", (7, 1), NORTH).alien("android", (7, 0), NORTH)
    hulk.play(Fire(SERGEANT, aimed=False, square=(6, 0)), (1, 1, 2))
    assert {each.total for each in hulk.events if isinstance(each, Hit)} == {2}
    assert hulk.dead() == {ORK}


def test_no_reroll_is_offered_for_a_blast_that_shows_its_top_face():
    table = armed(Table(), gun(white=2, pattern=Pattern.BLAST), REX)
    assert table.question(Fire(REX, aimed=True), (2, 0)).key == "blast"
    assert table.question(Fire(REX, aimed=True), (1, 0)).key.startswith("reroll")


def test_only_a_blast_lands_on_an_empty_square():
    table = armed(Table(), gun(red=2, pattern=Pattern.BEAM, heavy=True), REX)
    assert table.impossible(Fire(REX)) == "no-target"


def test_an_aliens_beam_hits_all_on_its_line_and_does_not_kill_its_firer():
    beam = gun(red=1, white=1, pattern=Pattern.BEAM)
    hulk = (
        armed(Hulk().alien("ork", (7, 0)), beam, ORK)
        .put(REX, (5, 0), NORTH)
        .put(BOR, (3, 0), NORTH)
    )
    hulk.put(CAL, (4, 1)).end_turn()
    assert board.spread(hulk.state, ORK, beam, (3, 0)).figures == (hulk[REX], hulk[BOR])
    assert hulk.play(Fire(ORK, BOR, aimed=False), (3, 0)).dead() == {REX, BOR}


def test_a_mekaniak_does_not_die_of_a_beam_of_his_own():
    table = armed(Table("ork"), gun(red=2, pattern=Pattern.BEAM), ORK).end_turn()
    table.play(DrawEvent(EventCard.ORK_MEKANIAK))
    assert table.play(Fire(ORK, REX, SIDE, False, table[ORK].weapons[0]), (0, 0))[ORK].on_board


def test_a_heavy_gun_runs_out_of_ammo_whoever_carries_it():
    table = armed(Table(), gun(red=1, heavy=True), SERGEANT).end_turn()
    assert table.play(DrawEvent(EventCard.OUT_OF_AMMO), SERGEANT)[SERGEANT].weapons == (BOLTER,)


def test_a_group_adds_the_weakest_die_for_each_firer_and_spends_every_shot():
    weapon = gun(red=1, white=1, shots=2, grouped_fire=True)
    table = armed(Table("ork"), weapon, REX, BOR)
    assert overview.partners(table.state, table[REX], weapon) == (table[BOR],)
    assert table.impossible(Fire(REX, ORK, SIDE, False, partners=(CAL,))) == "cannot-group"
    together = Fire(REX, ORK, SIDE, False, partners=(BOR,))
    assert table.question(together, "yes").dice == pool(red=1, white=2)
    table.play(together, "yes", (0, 0, 0))
    assert {table.refused(Fire(each, ORK, SIDE, False)) for each in (REX, BOR)} == {
        "no-attack-left"
    }


def test_a_shot_that_is_left_cannot_start_a_group():
    weapon = gun(white=2, shots=2, grouped_fire=True)
    table = armed(Table("ork"), weapon, REX, BOR).play(Fire(REX, ORK, SIDE, False), (0, 0))
    assert table.refused(Fire(REX, ORK, SIDE, False, partners=(BOR,))) == "no-attack-left"


def test_rapid_fire_moves_one_die_and_leaves_the_rest():
    table = armed(Table("android", "gretchin"), gun(white=3, rapid_fire=True), REX)
    table.play(Fire(REX, ANDROID, SIDE, False), (2, 1, 1), GRETCHIN, "1", "side")
    assert table.dead() == {ANDROID, GRETCHIN}


def test_a_single_die_is_never_split():
    table = armed(Table("android", "gretchin"), gun(red=1, rapid_fire=True), REX)
    assert not table.play(Fire(REX, ANDROID, SIDE, False), (1,)).dead()


def test_a_targeter_covers_the_weapons_that_are_targeted_as_its_own():
    table = armed(Table("ork", targeter="bolter"), gun(white=1, targeted_as=BOLTER), REX)
    assert table.play(Fire(REX, ORK, FRONT, False), (0,), "0", 2).dead() == {ORK}


def test_a_mount_takes_any_heavy_weapon_of_the_battle_and_no_other():
    lance = gun(red=3, heavy=True)
    assert (
        Table().impossible(AddFigure(profiles.DREADNOUGHT, (lance, CANNON), reason="x"))
        == "unknown-content"
    )
    table = armed(Table(), lance)
    assert lance.code in offered(table.question(AddFigure(profiles.DREADNOUGHT, reason="x")))
    table.play(AddFigure(profiles.DREADNOUGHT, reason="x"), (lance, CANNON))
    table.end_turn().end_turn(watching=[DREADNOUGHT])
    question = table.question(Move(REX), (DREADNOUGHT,))
    assert question.likely == lance.code
    assert table.play(Move(REX), (DREADNOUGHT,), lance, (3, 0, 0)).dead() == {REX}


def test_the_light_mode_forecasts_the_shots_and_the_pattern():
    weapon = gun(white=3, shots=2, pattern=Pattern.BLAST)
    table = armed(light(), weapon, REX)
    shot = Fire(REX, "ork", SIDE, False, weapon)
    ahead = forecast(table.state, shot)
    assert (ahead.dice, spreads(shot)) == (weapon.dice, True)
    assert [each.rule for each in ahead.reasons][-2:] == ["own-weapons", "missile-launcher"]
    assert "single roll" in forecast(table.state, replace(shot, snap=True)).reasons[-2].text
    for _shot in range(3):
        table.play(RollAttack(shot, app_dice=False), (0, 0, 0))
    assert table.only(Fired).weapon is weapon


def test_a_weapon_with_one_target_spreads_by_its_shots_and_not_by_being_heavy():
    assert spreads(Fire(REX, "ork", weapon=TWICE, rapid=False))
    assert not spreads(Fire(HEAVY, "ork", weapon=gun(red=3, heavy=True), rapid=False))
