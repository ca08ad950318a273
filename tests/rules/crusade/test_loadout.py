from itertools import combinations

import pytest
from msgspec.structs import replace

from rules.crusade.careers.fold import career_of
from rules.crusade.careers.records import Founder, Start
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.equipment import TARGETER, Gear
from rules.crusade.content.orders import FIRE, PHOTON_GRENADES
from rules.crusade.content.profiles import MARINE, TERMINATOR, TERMINATOR_SERGEANT
from rules.crusade.content.weapons import (
    ASSAULT_CANNON,
    BOLTER,
    MISSILE_LAUNCHER,
    PLASMA_GUN,
    STORM_BOLTER,
)
from rules.crusade.hands import equipment_errors, gear_of, order_errors
from rules.crusade.loadout import (
    lineup_of,
    loadout_for,
    warnings,
)
from rules.crusade.options import Options

from .careers.histories import CALM, NAMES, after

ANGELS = BLOOD_ANGELS
CANNON, PLASMA = ASSAULT_CANNON, PLASMA_GUN


def lineup(career, chapter=ANGELS, options=None, **changes):
    loadout = replace(loadout_for(career, chapter), **changes)
    return lineup_of(career, loadout, key="1", name="", player="", chapter=chapter, options=options)


def with_terminators(*slots):
    return career_of(Start(tuple(Founder(n, CALM, i in slots) for i, n in enumerate(NAMES))))


@pytest.mark.parametrize("chapter", BUILT_IN.chapters)
def test_the_default_is_a_regular_squad_with_four_equipment_cards_and_one_order(chapter):
    squad = lineup(after(), chapter)
    assert (len(squad.equipment), len(squad.orders), warnings(squad)) == (4, 1, ())


@pytest.mark.parametrize(("badges", "cards"), [(1, 5), (4, 8), (9, 8)])
def test_each_badge_adds_an_equipment_card_up_to_eight(badges, cards):
    assert len(lineup(after(badges=badges)).equipment) == cards


def test_the_last_loadout_grows_and_shrinks_with_rank_and_badges():
    last = replace(loadout_for(after(badges=2), ANGELS), orders=(PHOTON_GRENADES,))
    now = loadout_for(after(rank=1), ANGELS, last)
    assert now.equipment == last.equipment[:4]
    assert now.orders == (PHOTON_GRENADES, FIRE)


def test_cards_left_behind_on_purpose_stay_behind():
    last = replace(loadout_for(after(), ANGELS), equipment=(), spare_equipment=4)
    assert loadout_for(after(), ANGELS, last).equipment == ()


def test_cards_beyond_rank_badges_or_the_deck_are_refused():
    assert equipment_errors(ANGELS, gear_of(ANGELS)[:5], badges=0) == [
        "Your badges allow 4 equipment cards, and you picked 5.",
        "Targeter: the chapter has only 2.",
    ]
    assert order_errors(ANGELS.orders[:2], rank=0)
    assert not order_errors(ANGELS.orders[:2], rank=1)


@pytest.mark.parametrize(
    ("weapons", "warning"),
    [
        ((BOLTER,) * 4, "at least one heavy weapon"),
        ((CANNON, PLASMA, MISSILE_LAUNCHER, CANNON), "at least one marine with a bolter"),
        ((BOLTER, BOLTER, PLASMA, PLASMA), "only once: Plasma gun"),
    ],
)
def test_an_irregular_squad_gets_a_warning(weapons, warning):
    assert warning in warnings(lineup(after(), weapons=weapons, equipment=()))[0]


def test_a_card_that_nobody_can_use_gets_a_warning():
    squad = lineup(after(), equipment=(Gear(TARGETER, PLASMA),))
    assert warnings(squad) == ("Nobody in the squad can use this card: Targeter (Plasma gun).",)


def test_a_terminator_takes_no_other_weapon_and_his_storm_bolter_counts_as_the_bolter():
    weapons = (CANNON, CANNON, PLASMA, MISSILE_LAUNCHER)
    squad = lineup(with_terminators(0, 1), weapons=weapons, equipment=())
    assert [t.kind for t in squad.troopers[:2]] == [TERMINATOR_SERGEANT, TERMINATOR]
    assert (squad.troopers[1].weapon, warnings(squad)) == (STORM_BOLTER, ())


@pytest.mark.parametrize("chapter", BUILT_IN.chapters)
@pytest.mark.parametrize("slots", [s for n in range(1, 5) for s in combinations(range(5), n)])
def test_a_marines_weapon_and_worth_do_not_depend_on_who_else_is_a_terminator(chapter, slots):
    def comrades(career):
        return [
            trooper for trooper in lineup(career, chapter).troopers if trooper.slot not in slots
        ]

    assert comrades(with_terminators(*slots)) == comrades(with_terminators())


def test_four_terminators_need_no_heavy_weapon():
    assert warnings(lineup(with_terminators(1, 2, 3, 4))) == ()


def test_without_the_veterans_option_skills_and_armour_stay_at_home():
    remus = lineup(with_terminators(1), options=Options(veterans=False)).troopers[1]
    assert (remus.kind, remus.skill) == (MARINE, None)


@pytest.mark.parametrize("chapter", BUILT_IN.chapters)
def test_the_default_never_takes_a_card_that_nobody_can_use(chapter):
    assert len(lineup(after(badges=4), chapter).equipment) == 8
    assert warnings(lineup(after(badges=4), chapter)) == ()
    assert warnings(lineup(replace(with_terminators(0, 1, 2, 3, 4), badges=4), chapter)) == ()
