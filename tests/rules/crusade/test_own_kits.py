"""Loadouts and careers with a group's own profiles, weapons, chapters and skills."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.crusade.careers.choices import objection_to
from rules.crusade.careers.fold import career_of
from rules.crusade.careers.records import START, BuySkill, Founder, Start
from rules.crusade.careers.renewal import renewed_career
from rules.crusade.careers.state import Objection
from rules.crusade.content import BUILT_IN, Content, profiles
from rules.crusade.content import effects as fx
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.equipment import MELTA_BOMB, TARGETER, Gear
from rules.crusade.content.races import ORK
from rules.crusade.content.skills import HeldSkill
from rules.crusade.content.weapons import PLASMA_GUN
from rules.crusade.hands import equipment_errors, gear_of
from rules.crusade.kits import Kit, kits_for
from rules.crusade.loadout import (
    Loadout,
    carried_by,
    lineup_of,
    loadout_for,
    renewed_loadout,
    unfit_kits,
    warnings,
)
from rules.crusade.options import Options
from rules.engine.storing import convert, to_builtins
from tests.rules.crusade.careers.histories import NAMES, after
from tests.rules.crusade.homemade import SPIT, WARDENS, WARY

RIFLE = SPIT.replace(code="own-rifle", name="Rifle", issued=True)
MORTAR = SPIT.replace(code="own-mortar", name="Mortar", issued=True, heavy=True)
MEDIC = profiles.MARINE.replace(code="own-medic", name="Medic", gun=None)
GUNNER = profiles.HEAVY_MARINE.replace(code="own-gunner", name="Gunner")
CHAPLAIN = profiles.SERGEANT_PISTOL_AXE.replace(code="own-chaplain", name="Chaplain")
BREACHER = profiles.TERMINATOR.replace(code="own-breacher", name="Breacher", gun=SPIT)
OWN = Content.of((SPIT, RIFLE, MORTAR, MEDIC, GUNNER, CHAPLAIN, BREACHER))


def fielded(career, loadout, chapter=BLOOD_ANGELS, options=None):
    return lineup_of(career, loadout, key="1", name="", player="", chapter=chapter, options=options)


def own_labels(**role):
    standard = kits_for(BUILT_IN, **role)
    return [kit.label for kit in kits_for(BUILT_IN | OWN, **role) if kit not in standard]


def test_each_man_is_offered_the_profiles_of_his_role_and_the_issued_weapons():
    assert own_labels(commander=True, terminator=False) == ["Chaplain"]
    assert own_labels(commander=False, terminator=True) == ["Breacher"]
    assert own_labels(commander=True, terminator=True) == []
    assert own_labels(commander=False, terminator=False) == [
        "Rifle",
        "Mortar",
        "Medic",
        "Gunner · Assault cannon",
        "Gunner · Missile launcher",
        "Gunner · Plasma gun",
        "Gunner · Mortar",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_any_choice_of_kits_is_stored_fielded_and_read_back_from_its_line_up(seed):
    random = Random(seed)
    career = career_of(Start(tuple(Founder(name, None, random.random() < 0.3) for name in NAMES)))
    loadout, kits = loadout_for(career, BLOOD_ANGELS), []
    for one in career.members:
        offered = kits_for(BUILT_IN | OWN, commander=one.commander, terminator=one.terminator)
        assert len({kit.code for kit in offered}) == len(offered)
        kits.append(random.choice(offered))
        loadout = loadout.with_kit(one.slot, kits[-1])
    lineup = fielded(career, renewed_loadout(convert(to_builtins(loadout), Loadout), OWN))
    assert [trooper.kit for trooper in lineup.troopers] == kits
    assert fielded(career, carried_by(lineup, loadout_for(career, BLOOD_ANGELS))) == lineup


def test_own_terminator_armour_counts_only_with_veterans():
    career = career_of(Start(tuple(Founder(name, terminator=True) for name in NAMES)))
    loadout = loadout_for(career, BLOOD_ANGELS).with_kit(1, Kit.of(BREACHER))
    assert fielded(career, loadout).troopers[1].kind is BREACHER
    plain = fielded(career, loadout, options=Options(veterans=False))
    assert plain.troopers[1].kind is profiles.MARINE


def test_a_kit_follows_its_edited_weapon_or_profile():
    loadout = loadout_for(after(), BLOOD_ANGELS)
    loadout = loadout.with_kit(1, Kit.carrying(RIFLE)).with_kit(2, Kit.of(MEDIC))
    heavy, armed = RIFLE.replace(heavy=True), MEDIC.replace(gun=PLASMA_GUN)
    now = renewed_loadout(loadout, Content.of((heavy, armed)))
    assert now.kit(1, False) == Kit(profiles.HEAVY_MARINE, heavy)
    assert now.kit(2, False) == Kit(armed, PLASMA_GUN)


def test_a_weapon_that_is_no_longer_issued_gives_way_to_the_standard_one():
    usual = loadout_for(after(), BLOOD_ANGELS)
    loadout = usual.with_kit(1, Kit.carrying(RIFLE))
    content = Content.of([RIFLE.replace(issued=False)])
    assert renewed_loadout(loadout, content) == usual
    assert [one.slot for one in unfit_kits(loadout, content)] == [1]


def test_a_chapter_with_no_cards_gives_an_empty_hand():
    bare, career = WARDENS.replace(equipment=(), orders=()), after(rank=2, badges=3)
    loadout = loadout_for(career, bare, loadout_for(career, BLOOD_ANGELS))
    assert (loadout.equipment, loadout.orders) == ((), ())
    assert warnings(fielded(career, loadout, bare)) == ()


def test_a_squad_takes_as_many_of_a_card_as_its_chapter_has():
    chapter = WARDENS.replace(equipment=(MELTA_BOMB, TARGETER, MELTA_BOMB))
    hand = loadout_for(after(), chapter).equipment
    assert [gear.card for gear in hand] == [MELTA_BOMB, TARGETER, MELTA_BOMB]
    assert loadout_for(after(), chapter, loadout_for(after(), chapter)).equipment == hand
    assert equipment_errors(chapter, (*hand, Gear(TARGETER, PLASMA_GUN)), 0) == [
        "Targeter: the chapter has only 1."
    ]


def test_a_card_left_out_of_a_small_hand_stays_out():
    chapter = WARDENS.replace(equipment=(MELTA_BOMB, TARGETER))
    last = replace(loadout_for(after(), chapter), equipment=(Gear(MELTA_BOMB),), spare_equipment=1)
    assert loadout_for(after(), chapter, last).equipment == last.equipment


def test_a_targeter_can_name_a_weapon_of_the_group():
    assert Gear(TARGETER, RIFLE) in gear_of(BLOOD_ANGELS, BUILT_IN | OWN)


def test_a_renamed_skill_cannot_be_bought_again():
    career = career_of(Start(tuple(Founder(name, HeldSkill(WARY)) for name in NAMES), badges=5))
    again = BuySkill(HeldSkill(WARY.replace(name="Sly")), marine="0", after=START)
    assert objection_to(career, again) is Objection.ALREADY_SKILLED


def test_a_skill_is_renewed_unless_it_needs_a_race_that_he_never_chose():
    hunter = WARY.replace(effects=(fx.RerollsAgainstRace(),))
    plain, hunting = HeldSkill(WARY), HeldSkill(hunter, ORK)
    for held, version, wanted in ((plain, hunter, plain), (hunting, WARY, plain)):
        career = career_of(Start(tuple(Founder(name, held) for name in NAMES)))
        assert renewed_career(career, Content.of([version])).commander.skill == wanted
