import pytest

from rules.crusade.battle import overview
from rules.crusade.battle.commands import (
    Fire,
    Move,
)
from rules.crusade.battle.events import Fired, Hit, Rerolled, Wounded
from rules.crusade.battle.game import report
from rules.crusade.content import equipment
from rules.crusade.content.weapons import ANDROID_GUN, BOLTER
from rules.crusade.lineup import ALIEN
from rules.crusade.report import Fate
from rules.engine.questions import Roll, Topic
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    FRONT,
    GRETCHIN,
    HEAVY,
    ORK,
    ORK_2,
    REAR,
    REX,
    SERGEANT,
    SIDE,
    STEALER,
    Table,
    offered,
    squad,
)


def test_the_target_loses_the_total_less_its_armour():
    table = Table("android").end_turn().play(Fire(ANDROID, SERGEANT, SIDE, False), (2, 2, 1))
    assert table[SERGEANT].life == 3
    fired, hit, wounded = table.events
    assert fired == Fired((ANDROID,), SERGEANT, ANDROID_GUN, fired.faces)
    assert (hit.figure, hit.total, hit.armour, hit.arc) == (SERGEANT, 5, 2, SIDE)
    assert wounded == Wounded(SERGEANT, lost=3, life=3)


def test_a_total_equal_to_the_armour_does_nothing():
    assert not Table("ork").play(Fire(REX, ORK, SIDE, False), (1, 0)).dead()


def test_an_ordinary_shot_asks_only_for_dice_and_rerolls():
    table = Table("ork", "ork", "android")
    table.play(Fire(REX, ORK, FRONT, True), (2, 0), "1", (0,), "0", (2,), "nobody")
    assert table.dead() == {ORK}
    assert all(isinstance(each, Roll) or each.topic is Topic.REROLL for each in table.asked)


def test_aim_and_arc_are_asked_when_left_out():
    table = Table("ork").play(Fire(REX, ORK), "no", "rear", (1, 0))
    assert table.asked[1].topic is Topic.GEOMETRY
    hit = table.only(Hit)
    assert (hit.figure, hit.total, hit.armour, hit.arc) == (ORK, 1, 0, REAR)
    assert hit.armour_lowered
    assert table.dead() == {ORK}


def test_the_front_forces_a_white_die_to_be_rerolled():
    table = Table("ork").play(Fire(REX, ORK, FRONT, False), (2, 0), "0", (0,))
    assert (table.asked[1].player, table.asked[1].likely) == (ALIEN, "0")
    assert not table.dead()


def test_a_red_die_is_never_forced():
    table = Table("android", rex="terminator")
    assert offered(table.question(Fire(REX, ANDROID, FRONT, False), (2, 1))) == ["1", "keep"]


def test_no_reroll_is_forced_on_a_miss_or_on_a_sure_kill():
    Table("ork").play(Fire(REX, ORK, FRONT, False), (1, 0))
    Table("ork").play(Fire(REX, ORK, FRONT, False), (2, 2))


def test_the_forced_reroll_comes_after_the_firers_and_stands():
    table = Table("ork").play(Fire(REX, ORK, FRONT, True), (0, 0), "0", (2,), "0", (1,))
    assert not table.dead()


def test_a_targeter_gives_a_reroll_and_cancels_the_forced_one():
    table = Table("ork", targeter="bolter").play(Fire(REX, ORK, FRONT, False), (0, 0), "0", (2,))
    reroll = table.only(Rerolled)
    assert (reroll.figure, reroll.source) == (REX, equipment.TARGETER.source)
    assert (reroll.old.value, reroll.new.value) == (0, 2)
    assert table.dead() == {ORK}


def test_aiming_cancels_the_forced_reroll_by_option():
    table = Table("ork", options={"aiming_cancels_forced_reroll": True})
    assert table.play(Fire(REX, ORK, FRONT, True), (2, 0)).dead() == {ORK}


def test_aiming_with_a_targeter_rerolls_one_die_twice():
    table = Table("android", targeter="bolter")
    table.play(Fire(REX, ANDROID, SIDE, True), (2, 0), "1", (0,), "1", (1,))
    assert table.dead() == {ANDROID}


def test_a_reroll_may_be_declined_and_a_worse_face_stands():
    Table("ork").play(Fire(REX, ORK, SIDE, True), (1, 0), "keep")
    table = Table("ork").play(Fire(REX, ORK, SIDE, True), (1, 0), "0", (0,))
    hit = table.only(Hit)
    assert (hit.figure, hit.total, hit.armour, hit.arc) == (ORK, 0, 1, SIDE)
    assert not table.dead()


def test_a_hopeless_reroll_is_not_offered():
    Table("android").play(Fire(REX, ANDROID, SIDE, True), (0, 0))


def test_a_gretchin_shot_from_the_rear_gives_a_reroll():
    table = Table("gretchin").play(Fire(REX, GRETCHIN, REAR, False), (0, 0), "0", (1,))
    assert table.dead() == {GRETCHIN}


def test_aiming_and_moving_exclude_each_other():
    table = Table("ork").play(Fire(REX, ORK, SIDE, True), (2, 2))
    assert table.refused(Move(REX)) == "aimed"
    assert Table("ork").play(Move(REX)).refused(Fire(REX, ORK, SIDE, True)) == "moved"


def test_a_figure_that_moved_is_not_asked_whether_it_aims():
    Table("ork").play(Move(REX)).play(Fire(REX, ORK, SIDE), (0, 0))


def test_without_facing_or_aimed_fire_only_the_dice_are_asked():
    table = Table("ork", options={"facing": False, "aimed_fire": False})
    assert table.impossible(Fire(REX, ORK, aimed=True)) == "cannot-aim"
    assert table.play(Fire(REX, ORK), (2, 0)).dead() == {ORK}


def test_a_xenos_hunter_rerolls_against_his_race_alone():
    table = Table("ork", "gretchin", skill="xenos-hunter:ork", options={"rapid_fire": False})
    assert table.question(Fire(REX, ORK, SIDE, False), (0, 0)).rule == "xenos-hunter"
    table.play(Fire(REX, GRETCHIN, SIDE, False), (0, 0))


def test_skills_count_for_nothing_without_the_veterans_option():
    table = Table("ork", skill="xenos-hunter:ork", options={"veterans": False})
    assert table[REX].skill is None
    table.play(Fire(REX, ORK, SIDE, False), (0, 0))


def test_three_bolters_roll_four_dice_and_all_spend_their_attack():
    table = Table("android", "gretchin")
    table.play(Fire(REX, ANDROID, SIDE, False, partners=(BOR, CAL)), "yes", (1, 1, 1, 0))
    assert table.dead() == {ANDROID}
    assert table.refused(Fire(CAL, GRETCHIN)) == "no-attack-left"


def test_a_marine_who_has_moved_joins_a_volley_which_is_then_not_aimed():
    table = Table("ork").play(Move(BOR)).play(Move(CAL))
    assert [each.id for each in overview.partners(table.state, table[REX], BOLTER)] == [BOR, CAL]
    assert table.refused(Fire(REX, ORK, SIDE, True, partners=(BOR,))) == "moved"
    table.play(Fire(REX, ORK, SIDE, partners=(BOR,)), "yes", (0, 0, 0))


def test_grouped_fire_takes_a_chain_of_plain_bolters_of_one_squad():
    table = Table("ork", rex="terminator", rivals=[squad("blue")])
    assert table.refused(Fire(BOR, ORK, partners=(CAL,)), "no") == "no-chain"
    for partner in (REX, HEAVY, SERGEANT, "blue:2"):
        assert table.impossible(Fire(BOR, ORK, partners=(partner,))) == "cannot-group"


def test_grouped_fire_can_be_switched_off():
    table = Table("ork", options={"grouped_fire": False})
    assert table.impossible(Fire(REX, ORK, partners=(BOR,))) == "cannot-group"
    assert not overview.partners(table.state, table[REX], BOLTER)


def test_rapid_fire_kills_an_ork_and_a_gretchin():
    table = Table("ork", "gretchin")
    table.play(Fire(REX, ORK, SIDE, False), (2, 1), GRETCHIN, "1", "side")
    assert (table.asked[1].topic, table.asked[2].likely) == (Topic.DECISION, "1")
    assert table.dead() == {ORK, GRETCHIN}


def test_rapid_fire_shares_dice_and_not_points():
    table = Table("android", "gretchin")
    table.play(Fire(REX, ANDROID, SIDE, False), (2, 2), GRETCHIN, "side")
    assert table.dead() == {GRETCHIN}


def test_the_second_target_forces_the_reroll_if_none_was_used():
    table = Table("ork", "ork")
    table.play(Fire(REX, ORK, SIDE, False), (2, 2), ORK_2, "front", "0", (0,))
    assert table.dead() == {ORK}


def test_a_shot_suffers_one_forced_reroll_at_most():
    table = Table("ork", "ork").play(Fire(REX, ORK, FRONT, False), (2, 2), "0", (2,), ORK_2)
    assert table.dead() == {ORK, ORK_2}


def test_a_terminator_moves_his_red_die_which_cannot_be_forced():
    table = Table("gretchin", "android", rex="terminator")
    table.play(Fire(REX, GRETCHIN, SIDE, False), (3, 1), ANDROID)
    assert table.dead() == {GRETCHIN, ANDROID}


def test_rapid_fire_is_for_bolters_and_can_be_switched_off():
    Table("ork", "ork").play(Fire(SERGEANT, ORK, SIDE, False), (2, 2))
    Table("ork", "ork", options={"rapid_fire": False}).play(Fire(REX, ORK, SIDE, False), (2, 2))


def test_a_marine_may_shoot_a_rival_for_no_points_but_not_his_own_squad():
    table = Table(rivals=[squad("blue")])
    assert table.refused(Fire(REX, BOR)) == "own-side"
    table.play(Fire(REX, "blue:1", SIDE, False), (2, 2))
    red, blue = report(table.state).squads
    assert (red.kills, blue.fates[1]) == ((), Fate.KILLED)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Fire("nobody", ORK), "unknown-figure"),
        (Fire(REX, REX), "named-twice"),
        (Fire(REX), "no-target"),
        (Fire(STEALER, REX), "unarmed"),
    ],
)
def test_nonsense_cannot_be_allowed(command, code):
    assert Table("ork", "genestealer").impossible(command) == code
