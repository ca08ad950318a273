"""Attacks on request, by the usual rules, against kinds of alien."""

from rules.crusade.battle import events as ev
from rules.crusade.battle.commands import Fight, Fire, MarkAttack, RollAttack
from rules.crusade.battle.state import Status
from rules.crusade.content import equipment
from tests.rules.crusade.battle.light.table import FULL, kills, light
from tests.rules.crusade.battle.table import (
    BOR,
    FRONT,
    HEAVY,
    MISSILE,
    PLASMA,
    REAR,
    REX,
    SERGEANT,
    SIDE,
    Table,
    offered,
)


def shot(figure, target, arc=SIDE, **ticks):
    ticks = {"aimed": False, "rapid": False, **ticks}
    return RollAttack(Fire(figure, target, arc, **ticks), app_dice=False)


def test_a_marine_fires_as_often_as_the_table_says_and_only_dice_are_asked():
    table = light().end_turn().play(shot(REX, "ork"), (2, 0)).play(shot(REX, "ork"), (1, 1))
    assert kills(table) == [("ork", 2, 1)]
    assert table.log[0] == "Rex fires at Ork (Bolter)."


def test_aiming_gives_its_reroll_and_the_front_forces_one():
    table = light().play(shot(REX, "ork", FRONT, aimed=True), (0, 0), "0", (2,), "0", (0,))
    assert table.only(ev.Rerolled)
    assert (table.only(ev.RerollForced).new.value, kills(table)) == (0, [])


def test_a_snap_shot_counts_as_from_the_front_and_stops_a_survivor():
    table = light().play(shot(REX, "android", REAR, snap=True), (1, 0), "keep")
    assert (table.only(ev.Hit).arc, table.only(ev.Halted).figure) == (FRONT, "android")
    table.play(shot(HEAVY, "ork", snap=True), (3, 3))
    assert (kills(table), type(table.events[-1])) == ([("ork", 1, 4)], ev.Left)
    assert Table("ork").impossible(Fire(REX, "ork-1", snap=True)) == "full-refereeing"


def test_chaos_marines_group_their_fire_without_being_told_apart():
    table = light().play(shot("chaos-marine", REX, partners=("chaos-marine",) * 2), (1, 1, 1, 0))
    assert table[REX].status is Status.KILLED
    assert table.impossible(shot(BOR, "ork", partners=(BOR,))) == "named-twice"


def test_rapid_fire_kills_two_of_one_kind():
    table = light().play(shot(REX, "gretchin", rapid=True), (1, 1), "gretchin", "side")
    assert kills(table) == [("gretchin", 2, 1)]


def test_the_cannon_is_shared_among_orks_each_in_its_own_arc():
    table = light().play(shot(HEAVY, "ork"), (3, 2), "ork", "ork", "rear", "ork", "front")
    assert kills(table) == [("ork", 3, 4)]


def test_a_blast_counts_the_aliens_of_each_kind_and_hits_friends():
    table = light(heavy=MISSILE).play(shot(HEAVY, "ork"), (3, 0), ("ork", REX), 2)
    assert (kills(table), table[REX].status) == ([("ork", 3, 4)], Status.KILLED)


def test_a_beam_hits_the_dreadnought_once():
    table = light(heavy=PLASMA)
    assert "dreadnought" not in offered(table.question(shot(HEAVY, "dreadnought"), (3, 3)))
    assert table.play(shot(HEAVY, "ork"), (3, 2), ("dreadnought",))["dreadnought"].life == 2


def test_an_aliens_blast_does_not_ask_about_aliens_that_nobody_scores():
    question = light().question(shot("chaos-heavy-marine", REX), (3, 3))
    assert all(option.startswith("red:") for option in offered(question))


def test_a_dodge_and_a_return_shot_are_offered():
    table = light(skill="counter-attack", sergeant_skill="lightning-reflexes")
    assert table.play(shot("android", SERGEANT), (2, 2, 2), (3,), "yes")[SERGEANT].life == 6
    table.play(shot("ork", REX), (0, 0), "ork", "side", (2, 0))
    assert kills(table) == [("ork", 1, 1)]


def test_a_return_shot_is_rolled_or_marked_and_hits_one_figure():
    table = light(skill="counter-attack").end_turn()
    table.play(RollAttack(Fire(REX, "gretchin", SIDE, back=True), app_dice=False), (1, 1))
    assert (kills(table), table[REX].returned_fire) == ([("gretchin", 1, 1)], True)
    table.next_round().play(MarkAttack(Fire(REX, "ork", back=True)))
    assert table.log == ["Rex fires back at Ork (Bolter). No wound."]
    assert len(table.play(shot("ork", REX), (0, 0)).asked) == 1


def test_only_a_counter_attacker_fires_back_alone_and_unaimed():
    table = light(skill="counter-attack")
    for wrong in (
        Fire(BOR, "ork", back=True),
        Fire(REX, "ork", aimed=True, back=True),
        Fire(REX, "ork", partners=(BOR,), back=True),
        Fire(REX, "ork", weapon=PLASMA, back=True),
    ):
        assert table.impossible(MarkAttack(wrong)) == "no-return-shot"
        assert table.impossible(RollAttack(wrong, app_dice=True)) == "no-return-shot"
    full = Table("ork", skill="counter-attack")
    assert full.impossible(Fire(REX, "ork-1", back=True)) == "full-refereeing"


def test_a_switch_asks_which_weapon_a_wounded_dreadnought_has_left():
    table = light().play(MarkAttack(Fire(HEAVY, "dreadnought"), target_loses=1))
    assert table.question(FULL).prompt == "Which heavy weapon does Dreadnought carry?"


def test_a_fight_won_in_defence_scores():
    table = light().play(RollAttack(Fight("ork", REX, FRONT), app_dice=False), (0, 0), (1, 0))
    table.play(MarkAttack(Fight("android", BOR), attacker_loses=1))
    assert kills(table) == [("ork", 1, 1), ("android", 1, 2)]


def test_a_marked_outcome_spends_the_melta_bomb_and_stays_within_the_lp():
    table = light(cards=["melta-bomb"]).play(
        MarkAttack(Fight(REX, "ork", card=equipment.MELTA_BOMB))
    )
    assert table.state.squads["red"].equipment == ()
    assert table.impossible(MarkAttack(Fire(REX, "ork"), target_loses=2)) == "out-of-range"
    assert table.impossible(MarkAttack(Fire(REX, "ork"), attacker_loses=1)) == "out-of-range"
