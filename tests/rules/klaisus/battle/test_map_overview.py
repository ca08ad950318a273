"""What the map shows for a selected unit."""

import pytest

from rules.klaisus.battle import overview as plain
from rules.klaisus.battle.commands import Fight, MeasureByHand, Shoot
from rules.klaisus.battle.table import overview
from rules.klaisus.layout import INCH, Circle
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import HERE, RADIUS, alter, battle, east, ruin, stand, west
from tests.rules.klaisus.battle.table import squad
from tests.rules.klaisus.battle.test_measured import ONE, TOUGH, duel


def test_ranges_are_drawn_from_the_rim_of_each_base():
    state = duel(east(30)).state
    assert overview.weapon_ranges(state, state.units["a1"]) == (
        ("Rifle", 24, False, (Circle(HERE, 24 * INCH + RADIUS),)),
        ("Rifle", 24, True, (Circle(HERE, 12 * INCH + RADIUS),)),
    )


def test_spotting_circles_fit_the_selected_unit_until_the_alarm():
    table = battle(Phase.MOVEMENT, [squad(1, level=11)], [ONE], Scenario.THE_CACHE, sentries=1)
    state = stand(table, a1=east(20), s1=HERE).state
    unit = state.units["a1"]
    assert overview.spotting_circles(state, unit) == (Circle(HERE, 9 * INCH + RADIUS),)
    assert not overview.spotting_circles(state, state.units["s1"])
    assert not overview.spotting_circles(alter(table, quiet=False).state, unit)


def test_each_enemy_is_listed_with_its_distance_and_what_can_be_done_to_it():
    table = battle(Phase.SHOOTING, [squad(2)], [ONE, TOUGH])
    stand(table, [ruin(west(11).x)], a1=[HERE, east(1)], d1=east(30), d2=west(11))
    near, far = overview.prospects(table.state, table.state.units["a1"])
    assert (near.target.id, near.distance, near.offered, near.charge) == ("d2", 1100, True, 10)
    assert (near.in_range, near.half_range, near.covered) == (2, 1, 2)
    assert near.expected.wounds == pytest.approx(3 * 2 / 3 * 1 / 2 * 1 / 3)
    assert (far.offered, far.in_range, far.expected, far.charge) == (False, 0, None, None)


def test_a_unit_in_reserve_has_nothing_to_show():
    table = battle(Phase.MOVEMENT, [ONE], [ONE], Scenario.THE_CACHE, sentries=1)
    state = stand(table, s1=HERE).state
    assert not overview.prospects(state, state.units["a1"])
    assert not overview.weapon_ranges(state, state.units["a1"])


def test_expected_losses_use_the_measured_range_even_when_the_referee_measures():
    state = duel(east(12), defender=TOUGH).play(MeasureByHand()).state
    assert overview.expected(state, Shoot("a1", "d1"))["d1"].wounds == pytest.approx(1 / 3)
    assert overview.expected(state, Shoot("a1", "nobody")) == {}


def test_in_a_fight_the_expected_losses_are_those_of_the_blows():
    table = alter(duel(east(0), defender=TOUGH, phase=Phase.FIGHT), engaged=(("a1", "d1"),))
    (foe,) = overview.prospects(table.state, table.state.units["a1"])
    ((strike, groups),) = plain.strikes(table.state, Fight("a1", "d1"))
    assert (strike.target.id, foe.expected) == ("d1", strike.expected(groups))
