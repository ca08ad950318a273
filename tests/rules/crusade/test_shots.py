import pytest

from rules.crusade.arcs import Arc, arc_at
from rules.crusade.content import equipment, skills, sources
from rules.crusade.dice import pool
from rules.crusade.options import Options
from rules.crusade.shots import can_group, can_rapid_fire, plan_shot
from tests.rules.crusade.fighters import ANDROID, DREADNOUGHT, GRETCHIN, MARINE, ORK, figure


def shoot(firer, target, arc="side", options=None, **how):
    return plan_shot(firer, target, Arc(arc), options or Options(), **how)


@pytest.mark.parametrize(
    ("ahead", "across", "arc"),
    [(3, 0, "front"), (2, -2, "front"), (1, 2, "side"), (-2, 2, "side"), (-3, -2, "rear")],
)
def test_a_diagonal_goes_to_the_arc_that_suits_the_target(ahead, across, arc):
    assert arc_at(ahead, across) == arc


def test_the_target_loses_the_total_less_its_armour():
    assert [shoot(MARINE, ANDROID).loss(total) for total in range(5)] == [0, 0, 0, 1, 2]


def test_only_white_dice_at_the_front_can_be_forced():
    assert shoot(MARINE, ORK, "front").forced_reroll
    assert not shoot(MARINE, ORK, "side").forced_reroll
    assert not shoot(figure("heavy-marine"), ORK, "front").forced_reroll


def test_the_rear_lowers_armour_or_gives_a_reroll_against_a_gretchin():
    ork, gretchin = shoot(MARINE, ORK, "rear"), shoot(MARINE, GRETCHIN, "rear")
    assert (ork.armour, ork.rerolls) == (0, 0)
    assert (gretchin.armour, gretchin.why.rerolls) == (0, (sources.EXPOSED_REAR,))


@pytest.mark.parametrize("arc", Arc)
def test_arcs_do_nothing_against_the_dreadnought_or_with_facing_off(arc):
    assert shoot(MARINE, DREADNOUGHT, arc) == shoot(MARINE, DREADNOUGHT, snap=True)
    plain = shoot(MARINE, ORK, arc, Options(facing=False))
    assert (plain.armour, plain.forced_reroll) == (1, False)


def test_a_targeter_cancels_the_forced_reroll_and_adds_to_aiming():
    shot = shoot(figure("marine", targeter="bolter"), ORK, "front", aimed=True)
    assert (shot.why.rerolls, shot.forced_reroll) == (
        (sources.AIMING, equipment.TARGETER.source),
        False,
    )


def test_a_bolter_targeter_covers_storm_bolters_but_no_commander_and_no_other_weapon():
    assert shoot(figure("terminator", targeter="bolter"), ORK).why.rerolls == (
        equipment.TARGETER.source,
    )
    assert not shoot(figure("terminator-sergeant", targeter="bolter"), ORK).rerolls
    assert not shoot(figure("heavy-marine", targeter="plasma-gun"), ORK).rerolls


def test_aiming_cancels_the_forced_reroll_only_as_an_option():
    option = Options(aiming_cancels_forced_reroll=True)
    assert shoot(MARINE, ORK, "front", aimed=True).forced_reroll
    assert not shoot(MARINE, ORK, "front", option, aimed=True).forced_reroll


def test_nobody_aims_in_a_dreadnought_or_with_the_rule_off():
    assert not shoot(DREADNOUGHT, MARINE, aimed=True).rerolls
    assert not shoot(MARINE, ORK, options=Options(aimed_fire=False), aimed=True).rerolls


def test_a_snap_shot_hits_the_front_unaimed_and_keeps_its_other_rerolls():
    shot = shoot(figure("marine", "xenos-hunter:ork"), ORK, "rear", aimed=True, snap=True)
    assert (shot.arc, shot.why.rerolls) == (Arc.FRONT, (skills.XENOS_HUNTER.source,))


def test_a_volley_rolls_one_die_more_than_its_firers_with_one_reroll_from_each_source():
    hunter = figure("marine", "xenos-hunter:ork")
    shot = shoot(MARINE, ORK, joined_by=[hunter, hunter])
    assert (shot.dice, shot.why.rerolls) == (pool(white=4), (skills.XENOS_HUNTER.source,))


def test_a_storm_bolter_fires_rapidly_but_joins_no_group():
    figures = (MARINE, figure("chaos-marine"), figure("terminator"), ORK)
    assert [can_group(each, Options()) for each in figures] == [True, True, False, False]
    assert [can_rapid_fire(each, Options()) for each in figures] == [True, True, True, False]


def test_the_chaos_commander_is_a_chaos_marine_to_a_xenos_hunter():
    assert shoot(figure("marine", "xenos-hunter:chaos-marine"), figure("chaos-commander")).rerolls


def test_the_commanders_cards_are_his_alone():
    cards = ("bionic-eye", "digital-weapons", "force-field")
    commander, marine = figure("sergeant-pistol-axe", cards=cards), figure("marine", cards=cards)
    assert shoot(commander, ORK).why.rerolls == (
        equipment.BIONIC_EYE.source,
        equipment.DIGITAL_WEAPONS.source,
    )
    assert (shoot(ORK, commander).armour, shoot(ORK, commander, "rear").armour) == (3, 2)
    assert (shoot(marine, ORK).rerolls, shoot(ORK, marine).armour) == (0, 2)


def test_a_cautious_marine_turns_his_side_but_not_his_rear():
    cautious = figure("marine", "cautious")
    assert [shoot(ORK, cautious, arc).arc for arc in Arc] == ["front", "front", "rear"]


def test_lightning_reflexes_keep_full_armour_from_the_rear():
    quick = figure("marine", "lightning-reflexes")
    assert shoot(ORK, quick, "rear").armour == 2
