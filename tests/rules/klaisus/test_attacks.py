from fractions import Fraction

import pytest

from rules.klaisus.attacks import Need, Reroll, Save, best_save, need, wound_target


@pytest.mark.parametrize(
    ("strength", "toughness", "face"),
    [(8, 4, 2), (7, 4, 3), (5, 4, 3), (4, 4, 4), (3, 4, 5), (4, 7, 5), (2, 4, 6), (3, 7, 6)],
)
def test_strength_against_toughness(strength, toughness, face):
    assert wound_target(strength, toughness) == face


def test_a_natural_one_always_fails():
    assert need(2, +3) == best_save(2, +1).need == Need(2)


def test_a_natural_six_is_no_sure_hit():
    assert need(6, -1).impossible
    assert need(6, -1, Reroll.FAILED).chance == 0


def test_no_modifier_takes_a_roll_below_one():
    assert need(1, -4) == Need(2)


def test_a_die_that_only_a_penalty_fails_is_not_rerolled():
    assert need(3, -1, Reroll.FAILED) == Need(4, reroll_up_to=2)
    assert need(3, -1, Reroll.ANY) == Need(4, reroll_up_to=3)


def test_a_die_that_a_bonus_rescues_is_kept():
    assert need(4, +1, Reroll.FAILED) == Need(3, reroll_up_to=2)


def test_rerolling_ones():
    assert need(3, reroll=Reroll.ONES).chance == Fraction(7, 9)


def test_an_invulnerable_save_ignores_ap_and_is_taken_only_when_better():
    assert best_save(3, -4, 5) == Save(Need(5), invulnerable=True)
    assert best_save(3, -1, 5) == Save(Need(4), invulnerable=False)
