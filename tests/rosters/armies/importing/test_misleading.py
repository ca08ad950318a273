"""Rosters of invented units whose shape misleads: each is read right, or its guess is named."""

from pathlib import Path

import pytest

from rosters.armies.importing import Code, UnreadableRosterError, read_roster


def imported(name):
    return read_roster((Path(__file__).parent / "misleading" / f"{name}.ros").read_bytes())


CASES = {
    "troopers-typed-as-upgrades": (
        [
            (1, "Ruin prime", ["Arc rifle", "Spark pistol"]),
            (4, "Ruiner w/ sun lance", ["Sun lance"]),
        ],
        [],
    ),
    "troopers-without-a-stat-line": (
        [
            (1, "Ruin prime", ["Arc rifle", "Spark pistol"]),
            (4, "Ruiner w/ sun lance", ["Sun lance"]),
        ],
        [Code.COUNTED_AS_MODEL, Code.STAT_LINE_GUESSED],
    ),
    "unit-typed-as-a-model": ([(1, "Augur", ["Bow"]), (2, "Seer", ["Bow"])], []),
    "one-launcher": (
        [
            (1, "Wick prime", ["Arc rifle", "Spark pistol"]),
            (1, "Wickman", ["Arc rifle", "Spark pistol", "Lob tube"]),
            (3, "Wickman", ["Arc rifle", "Spark pistol"]),
        ],
        [Code.GIVEN_TO_SOME],
    ),
    "squad-totals": (
        [(3, "Wickman", ["Arc rifle"]), (1, "Wickman", ["Torch"]), (1, "Wickman", ["Sun lance"])],
        [],
    ),
    "count-in-the-name": ([(1, "Siege barge", ["Sun lance"]), (2, "Gnat", ["Needler"] * 2)], []),
}


@pytest.mark.parametrize("name", CASES)
def test_models_and_their_weapons(name):
    found = imported(name)
    models = [
        (each.count, each.name, [arm.name for arm in each.weapons for _ in range(arm.count)])
        for each in found.army.units[0].models
    ]
    assert (models, [notice.code for notice in found.unit_notices[0]]) == CASES[name]


def test_an_entry_with_points_and_no_stat_line_is_reported():
    (warning,) = imported("costed-entry-without-a-stat-line").warnings
    assert warning.text == "“Moss king” has no stat line, so it is left out."


def test_a_leaders_own_save_is_not_his_attendants():
    models = imported("leaders-own-save").army.units[0].models
    assert [(each.count, each.invulnerable) for each in models] == [(1, 4), (2, None)]


def test_a_save_that_is_one_choice_of_an_ability_is_not_permanent():
    found = imported("optional-save")
    assert found.army.units[0].models[0].invulnerable == 5
    assert [(each.code, each.found) for each in found.unit_notices[0]] == [
        (Code.CONDITIONAL_SAVE, "Surge")
    ]


def test_a_roster_saved_without_profiles_is_refused_with_the_remedy():
    with pytest.raises(UnreadableRosterError, match=r"no profiles.*low-memory mode"):
        imported("no-profiles")
