"""What "the best re-roll" suggests once the target's own fate is settled."""

from rules.crusade.battle.commands import Fire, Move
from rules.crusade.dice import pool
from rules.crusade.fights import Fight, Hand
from rules.crusade.rerolls import best_for_attacker, best_for_firer
from rules.crusade.shots import Shot
from tests.rules.crusade.battle.table import (
    ANDROID,
    DREADNOUGHT,
    HEAVY,
    MISSILE,
    NOBODY,
    ORK,
    REX,
    SIDE,
    STEALER,
    Table,
)


def test_no_reroll_is_spent_on_lp_that_the_target_does_not_have():
    def shot(life):
        return Shot(dice=pool(red=2), armour=2, rerolls=1, target_life=life)

    assert best_for_firer(shot(1), (3, 0), 1) is None
    assert best_for_firer(shot(2), (3, 0), 1) == 1


def test_nor_is_one_spent_after_a_sure_kill_hand_to_hand():
    def fight(life):
        return Fight(
            attacker=Hand(dice=pool(red=2), rerolls=1),
            defender=Hand(dice=pool(white=1), life=life),
        )

    assert best_for_attacker(fight(1), (3, 0), (1,), 1) is None
    assert best_for_attacker(fight(3), (3, 0), (1,), 1) == 1


def test_a_cannon_rerolls_after_a_sure_kill_only_if_there_is_another_target():
    assert Table("ork", "ork").question(Fire(HEAVY, ORK, SIDE, True), (3, 0)).likely == "1"
    assert Table("ork").play(Fire(HEAVY, ORK, SIDE, True), (3, 0)).dead() == {ORK}


def test_a_cannon_that_cannot_hurt_its_target_rerolls_for_the_others():
    table = Table("dreadnought", "gretchin")
    assert table.question(Fire(HEAVY, DREADNOUGHT, aimed=True), (0, 0)).likely == "0"


def test_a_bolter_rerolls_its_spare_die_for_rapid_fire():
    assert Table("ork", "gretchin").question(Fire(REX, ORK, SIDE, True), (2, 0)).likely == "1"


def test_a_missile_rerolls_after_a_sure_kill_only_for_a_stronger_blast():
    table = Table("ork", "android", heavy=MISSILE)
    assert table.question(Fire(HEAVY, ORK, SIDE, True), (2, 0)).likely == "1"
    assert table.play(Fire(HEAVY, ORK, SIDE, True), (3, 0), NOBODY).dead() == {ORK}


def test_a_snap_shot_that_cannot_wound_rerolls_to_stop_its_target():
    table = Table("genestealer", targeter="bolter").end_turn(watching=(REX,))
    assert table.question(Move(STEALER), (REX,), (0, 0)).likely == "0"


def test_the_target_of_a_harmless_snap_shot_forces_a_reroll_to_keep_moving():
    table = Table("android").end_turn(watching=(REX,))
    assert table.question(Move(ANDROID), (REX,), (1, 0)).likely == "0"
