"""Rulings where the booklets are silent, and questions that must not be asked in vain."""

from rules.crusade.battle import overview
from rules.crusade.battle.commands import Fight, Fire, Move, PlayOrder
from rules.crusade.content import profiles
from rules.crusade.content.orders import BY_SECTIONS, PHOTON_GRENADES
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CANNON,
    DREADNOUGHT,
    FRONT,
    GRETCHIN,
    NOBODY,
    ORK,
    ORK_2,
    REX,
    SIDE,
    Table,
    offered,
)


def test_blades_take_a_die_from_an_attacker_too():
    table = Table("ork", cards=["close-assault-blades"]).end_turn()
    assert len(table.question(Fight(ORK, REX, FRONT)).dice) == 1


def test_blades_and_photon_grenades_take_a_die_each():
    table = Table("android", cards=["close-assault-blades"], orders=["photon-grenades"])
    table.play(PlayOrder(PHOTON_GRENADES)).play(Fight(REX, ANDROID, FRONT), (1, 0))
    assert table.dead() == {ANDROID}


def test_by_sections_leaves_the_ordinary_turn_but_adds_nothing_to_it():
    table = Table("ork", orders=["by-sections"]).play(PlayOrder(BY_SECTIONS))
    table.play(Move(REX)).play(Fire(REX, ORK, SIDE), (0, 0))
    assert table.refused(Move(REX)) == "no-move-left"
    assert table.refused(Fire(REX, ORK, SIDE)) == "no-attack-left"


def test_a_figure_cannot_go_back_to_its_attack_once_another_has_acted():
    assert Table("ork").play(Move(REX)).play(Move(BOR)).refused(Fire(REX, ORK)) == "finished"


def test_a_dead_alien_goes_back_in_the_box():
    table = Table("ork")
    assert overview.box(table.state)[profiles.ORK] == 7
    assert overview.box(table.play(Fire(REX, ORK, SIDE, False), (2, 2)).state)[profiles.ORK] == 8


def test_rapid_fire_is_not_offered_when_no_die_could_wound_another_figure():
    assert not Table("ork", "gretchin").play(Fire(REX, ORK, SIDE, False), (0, 0)).dead()
    assert Table("ork", "android").play(Fire(REX, ORK, SIDE, False), (1, 1)).dead() == {ORK}
    assert Table("ork", "genestealer").play(Fire(REX, ORK, SIDE, False), (2, 2)).dead() == {ORK}


def test_rapid_fire_says_who_can_be_wounded_only_from_the_rear():
    question = Table("ork", "ork", "gretchin").question(Fire(REX, ORK, SIDE, False), (1, 0))
    assert offered(question) == ["nobody", ORK_2, GRETCHIN]
    assert [each.value for each in question.options if each.hint] == [ORK_2]


def test_a_watcher_that_the_shot_kills_is_not_asked_about():
    table = Table("ork").next_round(watching=(ORK,))
    assert table.play(Fire(REX, ORK, SIDE, False), (2, 2)).dead() == {ORK}


def test_only_those_still_on_watch_are_asked_about():
    table = Table("ork", "ork").next_round(watching=(ORK_2,))
    assert offered(table.question(Fire(REX, ORK, SIDE, False), (0, 0))) == [ORK_2]
    table.play(Fire(REX, ORK, SIDE, False), (0, 0), (ORK_2,), (0, 0))
    table.play(Fire(BOR, ORK, SIDE, False), (0, 0))


def test_the_dreadnoughts_next_weapon_asks_about_watchers_only_if_a_kill_may_expose_it():
    table = Table("dreadnought").end_turn(watching=(REX,))
    table.play(Fire(DREADNOUGHT, BOR, SIDE), (0, 0), NOBODY)
    cannon = Fire(DREADNOUGHT, BOR, SIDE, weapon=CANNON)
    assert table.run(cannon, (0, 0)).done
    assert table.question(cannon, (3, 0), BOR).key == f"seen:{DREADNOUGHT}"
