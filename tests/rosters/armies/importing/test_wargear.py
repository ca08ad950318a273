"""Wargear that is counted in its name, has no profile, or comes in absurd amounts."""

import pytest

from rosters.armies.importing import Code, UnreadableRosterError, read_roster
from tests.rosters.armies.rosters import (
    ability,
    as_json,
    gear,
    hero,
    model,
    roster,
    selection,
    stats,
    unit,
    weapon,
)

IF_TWO = "If a model is armed with two hooks, it can make 1 additional attack with them."


def read(*units):
    return read_roster(as_json(roster(*units)))


def read_hero(*parts):
    imported = read(hero("Chief", stats("Chief"), *parts))
    return imported.army.units[0].models[0], imported.unit_notices[0]


@pytest.mark.parametrize(
    ("name", "profile", "text", "count"),
    [
        ("Hook (Pair)", "Hook", "-", 2),
        ("Pair of hooks", "Hook", "-", 2),
        ("Hook (Pair)", "Hook (Pair)", IF_TWO, 2),
        ("Pair of hooks", "Pair of hooks", "-", 1),
        ("Hook of despair", "Hook", "-", 1),
    ],
)
def test_a_pair_is_two_weapons_unless_the_profile_is_of_both(name, profile, text, count):
    chief, _notices = read_hero(selection(name, weapon(profile, "Melee", Abilities=text)))
    assert [one.count for one in chief.weapons] == [count]


def test_an_armed_models_weapon_with_no_profile_is_flagged():
    _chief, notices = read_hero(gear("Rifle"), selection("Ember axe"), selection("Warlord"))
    assert [(one.code, one.found) for one in notices] == [(Code.NO_WEAPON_PROFILE, "Ember axe")]


def test_wargear_that_the_unit_describes_is_not_flagged():
    smoke = ability("Smoke launchers", "It smokes.")
    assert read_hero(gear("Rifle"), selection("Smoke launcher"), smoke)[1] == ()


def test_more_weapons_than_models_are_dealt_in_turn():
    guards = unit("Guards", model("Guard", stats("Guard"), number=3), gear("Rifle", number=7))
    models = read(guards).army.units[0].models
    assert [(one.count, one.weapons[0].count) for one in models] == [(1, 3), (2, 2)]


def test_a_roster_of_hordes_that_each_carry_a_hundred_things_is_refused():
    things = [selection(f"Thing {number}", number=997) for number in range(100)]
    horde = unit("Horde", model("Hand", stats("Hand"), number=60), *things)
    with pytest.raises(UnreadableRosterError, match="too many entries"):
        read(*[horde] * 60)
