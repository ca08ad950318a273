from rules.crusade.battle import overview
from rules.crusade.battle.commands import Fight, Fire, Move, Reveal
from rules.crusade.battle.events import Arrival, Arrived
from rules.crusade.content import profiles
from rules.crusade.content.weapons import TWIN_BOLTERS
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    CANNON,
    DREADNOUGHT,
    FRONT,
    GRETCHIN,
    GRETCHIN_2,
    HEAVY,
    MISSILE,
    ORK,
    ORK_2,
    PLASMA,
    REAR,
    REX,
    SERGEANT,
    SIDE,
    STEALER,
    Table,
    offered,
)


def test_the_assault_cannon_shares_its_total():
    table = Table("android", "ork", "gretchin")
    table.play(Fire(HEAVY, ANDROID, SIDE, False), (3, 3), ANDROID, ORK, "side", GRETCHIN)
    assert table.dead() == {ANDROID, ORK, GRETCHIN}


def test_a_share_must_be_able_to_beat_the_armour():
    table = Table("ork", "android", "gretchin")
    question = table.question(Fire(HEAVY, ORK, SIDE, False), (3, 0), ORK)
    assert offered(question) == [GRETCHIN, "nobody"]


def test_a_total_too_low_for_the_first_target_may_go_to_another():
    table = Table("android", "gretchin").play(Fire(HEAVY, ANDROID, SIDE, False), (1, 0), GRETCHIN)
    assert table.dead() == {GRETCHIN}


def test_a_share_that_fails_from_its_arc_is_not_spent():
    table = Table("gretchin", "ork", "gretchin")
    table.play(Fire(HEAVY, GRETCHIN, SIDE, False), (2, 0), GRETCHIN, ORK, "front", GRETCHIN_2)
    assert table.dead() == {GRETCHIN, GRETCHIN_2}


def test_the_firer_chooses_the_share_of_a_figure_with_several_lp():
    table = Table("dreadnought", "gretchin")
    table.play(Fire(HEAVY, DREADNOUGHT, aimed=False), (3, 3), DREADNOUGHT, 5, CANNON, GRETCHIN)
    assert (table[DREADNOUGHT].life, table.dead()) == (2, {GRETCHIN})


def test_a_missile_gives_its_total_to_the_square_and_its_higher_die_to_the_neighbours():
    table = Table("genestealer", "ork", "android", heavy=MISSILE)
    table.play(Fire(HEAVY, STEALER, SIDE, False), (2, 2), (ORK, ANDROID, BOR), "side", "rear")
    assert table.dead() == {STEALER, ORK, BOR}
    assert table.asked[2].key == f"arc:{ANDROID}"


def test_a_missile_may_land_on_an_empty_square():
    table = Table("gretchin", "android", heavy=MISSILE)
    table.play(Fire(HEAVY, aimed=False), (1, 0), (GRETCHIN,))
    assert offered(table.asked[1]) == [GRETCHIN, "blips"]
    assert table.dead() == {GRETCHIN}


def test_a_blast_of_nothing_asks_nothing():
    Table("ork", "gretchin", heavy=MISSILE).play(Fire(HEAVY, ORK, SIDE, False), (0, 0))


def test_a_blip_in_the_blast_is_revealed_then_hit():
    table = Table(heavy=MISSILE).play(Fire(HEAVY, aimed=False), (2, 0), ("blips",), 1, "ork")
    assert table.dead() == {ORK}


def test_everyone_in_the_plasma_beam_takes_the_total():
    table = Table("ork", "genestealer", heavy=PLASMA)
    table.play(Fire(HEAVY, ORK, FRONT, False), (3, 1), (STEALER, SERGEANT), "front")
    assert HEAVY not in offered(table.asked[1])
    assert (table.dead(), table[SERGEANT].life) == ({ORK, STEALER}, 4)


def test_a_combi_weapon_fires_as_a_plasma_gun():
    shot = Fire(SERGEANT, ORK, SIDE, False, PLASMA)
    assert Table("ork", sergeant="sergeant-heavy-bolter").refused(shot) == "not-carried"
    table = Table("ork", "ork", sergeant="sergeant-heavy-bolter", cards=["combi-weapon"])
    assert table.play(shot, (2, 0), (ORK_2,)).dead() == {ORK, ORK_2}


def test_the_dreadnought_takes_two_different_heavy_weapons():
    table = Table()
    assert table.refused(Reveal(profiles.DREADNOUGHT, weapons=(PLASMA, PLASMA))) == "same-weapons"
    assert table.impossible(Reveal(profiles.DREADNOUGHT, weapons=(PLASMA,))) == "wrong-weapons"
    table.play(Reveal(profiles.DREADNOUGHT), (MISSILE, PLASMA))
    assert table.events == (Arrived((table[DREADNOUGHT],), Arrival.REVEALED),)
    assert table[DREADNOUGHT].weapons == (TWIN_BOLTERS, MISSILE, PLASMA)


def test_each_lp_that_the_dreadnought_loses_costs_a_heavy_weapon():
    table = Table("dreadnought").play(Fire(HEAVY, DREADNOUGHT, aimed=False), (3, 2), CANNON)
    assert table[DREADNOUGHT].weapons == (TWIN_BOLTERS, MISSILE)
    table.next_round().play(Fire(HEAVY, DREADNOUGHT, aimed=False), (3, 2))
    assert (table[DREADNOUGHT].life, table[DREADNOUGHT].weapons) == (1, (TWIN_BOLTERS,))


def test_two_lp_at_once_cost_both_weapons():
    table = Table("dreadnought").play(Fire(HEAVY, DREADNOUGHT, REAR, False), (3, 3))
    assert table[DREADNOUGHT].weapons == (TWIN_BOLTERS,)


def test_the_dreadnought_fires_each_weapon_once_or_fights_and_never_aims():
    table = Table("dreadnought").end_turn()
    assert table.impossible(Fire(DREADNOUGHT, REX, aimed=True)) == "cannot-aim"
    table.play(Fire(DREADNOUGHT, REX, SIDE), (0, 0))
    assert overview.abilities(table.state, table[DREADNOUGHT]).weapons == (CANNON, MISSILE)
    assert table.refused(Fight(DREADNOUGHT, REX)) == "no-attack-left"
    table.play(Fire(DREADNOUGHT, BOR, SIDE), (0, 0)).play(Fire(DREADNOUGHT, CAL, SIDE), (0, 0))
    assert table.refused(Fire(DREADNOUGHT, REX)) == "no-attack-left"


def test_the_dreadnought_does_not_move_in_the_middle_of_its_attack():
    table = Table("dreadnought").end_turn().play(Fire(DREADNOUGHT, REX, SIDE), (0, 0))
    table.play(Move(DREADNOUGHT))
    assert table.refused(Fire(DREADNOUGHT, REX, weapon=CANNON)) == "no-attack-left"
