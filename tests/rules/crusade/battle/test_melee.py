import pytest

from rules.crusade.battle import overview
from rules.crusade.battle.commands import (
    Fight,
    PlayOrder,
)
from rules.crusade.battle.events import FightSettled, Fought
from rules.crusade.battle.game import report
from rules.crusade.content import equipment, profiles
from rules.crusade.content.equipment import BOLT_PISTOLS, CLOSE_ASSAULT_BLADES
from rules.crusade.content.orders import PHOTON_GRENADES
from rules.crusade.dice import RED, WHITE
from rules.crusade.report import Kills
from tests.rules.crusade.battle.table import (
    DREADNOUGHT,
    FRONT,
    GRETCHIN,
    ORK,
    ORK_2,
    REAR,
    REX,
    SERGEANT,
    SIDE,
    STEALER,
    Table,
)


def test_the_lower_total_loses_the_difference_whatever_the_armour():
    table = Table("genestealer").end_turn().play(Fight(STEALER, SERGEANT, FRONT), (3, 1), (1, 0))
    assert table[SERGEANT].life == 3
    fought, settled = table.events[:2]
    assert (fought.attacker, fought.defender, fought.arc) == (STEALER, SERGEANT, FRONT)
    assert [face.value for face in fought.attack + fought.defence] == [3, 1, 1, 0]
    assert settled == FightSettled(
        STEALER, SERGEANT, attack=4, defence=1, attacker_loss=0, defender_loss=3, arc=FRONT
    )


def test_the_attacker_can_die_and_the_defender_scores_the_kill():
    table = Table("ork").end_turn().play(Fight(ORK, REX, FRONT), (0, 0), (1, 0))
    assert report(table.state).squads[0].kills == (Kills(profiles.ORK, 1, 1),)


@pytest.mark.parametrize(("arc", "dead"), [(FRONT, set()), (SIDE, {ORK}), (REAR, {ORK})])
def test_a_tie_goes_to_an_attacker_at_the_side_or_rear(arc, dead):
    assert Table("ork").play(Fight(REX, ORK), arc, (1, 0), (0, 1)).dead() == dead


def test_a_higher_defence_from_the_rear_hurts_nobody():
    assert not Table("ork").play(Fight(REX, ORK, REAR), (0, 0), (2, 2)).dead()


def test_fights_against_the_dreadnought_ignore_arcs():
    table = Table("dreadnought")
    assert not overview.arc_matters(table.state, Fight(REX, DREADNOUGHT))
    assert table.play(Fight(REX, DREADNOUGHT), (0, 0), (1, 0, 0, 0)).dead() == {REX}


def test_a_cautious_marines_side_counts_as_his_front():
    table = Table("ork", skill="cautious").end_turn()
    assert not table.play(Fight(ORK, REX, SIDE), (1, 0), (1, 0)).dead()


def test_a_xenos_hunter_rerolls_when_he_defends():
    table = Table("ork", skill="xenos-hunter:ork").end_turn()
    assert table.play(Fight(ORK, REX, FRONT), (1, 0), (0, 0), "0", (2,)).dead() == {ORK}


def test_the_commanders_rerolls_add_up_and_follow_both_rolls():
    table = Table("ork", cards=["bionic-arm", "digital-weapons"])
    table.play(Fight(SERGEANT, ORK, FRONT), (0, 0), (2, 1), "0", (3,), "1", (1,))
    assert table.dead() == {ORK}


@pytest.mark.parametrize(("arc", "dead"), [(FRONT, {ORK}), (SIDE, {ORK, REX}), (REAR, {REX})])
def test_counter_attack_on_a_tie_in_defence(arc, dead):
    table = Table("ork", skill="counter-attack").end_turn()
    assert table.play(Fight(ORK, REX, arc), (1, 0), (1, 0)).dead() == dead


def test_counter_attack_wins_a_tie_when_he_attacks_the_front():
    table = Table("ork", skill="counter-attack").play(Fight(REX, ORK, FRONT), (0, 0), (0, 0))
    tie = table.only(FightSettled)
    assert (tie.attack, tie.defence, tie.counter_attack) == (0, 0, True)
    assert (tie.defender, tie.attacker_loss, tie.defender_loss) == (ORK, 0, 1)


def test_lightning_reflexes_save_an_attacker_too():
    table = Table("ork", skill="lightning-reflexes")
    assert not table.play(Fight(REX, ORK, FRONT), (0, 0), (2, 2), (3,), "yes").dead()


def test_the_melta_bomb_adds_two_red_dice_once():
    table = Table("ork", "ork", cards=["melta-bomb"])
    assert overview.abilities(table.state, table[SERGEANT]).fight_cards
    table.play(Fight(SERGEANT, ORK, FRONT, card=equipment.MELTA_BOMB), (0, 0, 0, 1), (0, 0))
    assert table.refused(Fight(REX, ORK_2, FRONT, card=equipment.MELTA_BOMB)) == "not-held"


def test_bolt_pistols_add_a_white_die_and_blades_take_the_strongest():
    table = Table("dreadnought", cards=["bolt-pistols", "close-assault-blades"])
    table.play(Fight(REX, DREADNOUGHT), (0, 0, 0), (0, 0, 0))
    assert [each.dice for each in table.asked] == [(WHITE,) * 3, (RED, WHITE, WHITE)]
    assert table.only(Fought).sources == (BOLT_PISTOLS.source, CLOSE_ASSAULT_BLADES.source)


def test_photon_grenades_leave_a_gretchin_with_no_dice():
    table = Table("gretchin", orders=["photon-grenades"]).play(PlayOrder(PHOTON_GRENADES))
    assert table.play(Fight(REX, GRETCHIN, FRONT), (1, 0)).dead() == {GRETCHIN}
