import pytest
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.content import equipment, orders, skills
from rules.crusade.dice import pool
from rules.crusade.fights import plan_fight
from rules.crusade.options import Options
from tests.rules.crusade.fighters import DREADNOUGHT, GRETCHIN, MARINE, ORK, figure

COUNTER = figure("marine", "counter-attack")


def fight(attacker, defender, arc="front", card=None, order=None):
    return plan_fight(replace(attacker, order=order).spending(card), defender, Arc(arc), Options())


def test_the_lower_total_loses_the_difference():
    assert fight(MARINE, ORK).losses(3, 1) == (0, 2)
    assert fight(MARINE, ORK).losses(1, 4) == (3, 0)


@pytest.mark.parametrize(
    ("attacker", "defender", "front_side_rear"),
    [
        (MARINE, ORK, [(0, 0), (0, 1), (0, 1)]),
        (MARINE, DREADNOUGHT, [(0, 0), (0, 0), (0, 0)]),
        (DREADNOUGHT, MARINE, [(0, 0), (0, 1), (0, 1)]),
        (ORK, figure("marine", "cautious"), [(0, 0), (0, 0), (0, 1)]),
        (COUNTER, ORK, [(0, 1), (0, 1), (0, 1)]),
        (ORK, COUNTER, [(1, 0), (1, 1), (0, 1)]),
    ],
)
def test_who_a_tie_wounds_in_each_arc(attacker, defender, front_side_rear):
    assert [fight(attacker, defender, arc).losses(2, 2) for arc in Arc] == front_side_rear


def test_a_higher_defence_from_the_rear_hurts_nobody():
    assert fight(ORK, COUNTER, "rear").losses(0, 4) == (0, 0)


def test_bolt_pistols_serve_bolter_marines_in_attack_and_defence():
    armed = figure("marine", cards=["bolt-pistols"])
    assert fight(armed, ORK).attacker.dice == fight(ORK, armed).defender.dice == pool(white=3)
    assert fight(figure("terminator", cards=["bolt-pistols"]), ORK).attacker.dice == pool(red=2)


def test_the_melta_bomb_adds_two_red_dice_even_for_the_commander():
    bombed = fight(figure("sergeant-glove-sword"), ORK, card=equipment.MELTA_BOMB)
    assert bombed.attacker.dice == pool(red=4, white=2)


def test_one_die_fewer_removes_the_strongest_and_adds_up():
    bladed = figure("marine", cards=["close-assault-blades"])
    assert fight(DREADNOUGHT, bladed).attacker.dice == pool(red=1, white=2)
    assert fight(bladed, DREADNOUGHT, order=orders.PHOTON_GRENADES).defender.dice == pool(white=2)
    assert fight(bladed, GRETCHIN, order=orders.PHOTON_GRENADES).defender.dice == ()


def test_photon_grenades_do_not_cover_the_commander():
    commander = figure("sergeant-pistol-axe")
    assert fight(commander, ORK, order=orders.PHOTON_GRENADES) == fight(commander, ORK)


def test_the_commanders_cards_help_his_attacks_and_xenos_hunter_his_defence_too():
    commander = figure("sergeant-pistol-axe", "xenos-hunter:ork", ["bionic-arm"])
    assert fight(commander, ORK).attacker.why.rerolls == (
        equipment.BIONIC_ARM.source,
        skills.XENOS_HUNTER.source,
    )
    assert fight(ORK, commander).defender.why.rerolls == (skills.XENOS_HUNTER.source,)
