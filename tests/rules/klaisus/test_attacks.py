from fractions import Fraction

import pytest

from rules.klaisus.attacks import Need, Reroll, Save, best_save, hit_need, ignore_need, wound_need


@pytest.mark.parametrize(
    ("strength", "toughness", "face"),
    [(8, 4, 2), (7, 4, 3), (5, 4, 3), (4, 4, 4), (3, 4, 5), (4, 7, 5), (2, 4, 6), (3, 7, 6)],
)
def test_strength_against_toughness(strength, toughness, face):
    assert wound_need(strength, toughness) == Need(face)


def test_a_natural_one_always_fails():
    assert hit_need(2, +3) == wound_need(8, 4, +1) == best_save(2, cover=True).need == Need(2)


def test_a_natural_six_is_no_sure_hit():
    assert hit_need(6, -1).impossible
    assert hit_need(6, -1, Reroll.FAILED).chance == 0


def test_no_modifier_takes_a_roll_below_one():
    assert hit_need(1, -4) == Need(2)


def test_overwatch_hits_on_a_six_whatever_the_modifiers():
    assert hit_need(2, +1, overwatch=True) == hit_need(6, -2, overwatch=True) == Need(6)
    assert hit_need(3, reroll=Reroll.FAILED, overwatch=True).chance == Fraction(11, 36)


def test_some_weapons_hit_automatically_even_in_overwatch():
    assert hit_need(None, -2, auto_hit=True, overwatch=True).chance == 1


def test_a_model_with_no_skill_never_hits():
    assert hit_need(None, overwatch=True).impossible


def test_a_die_that_only_a_penalty_fails_is_not_rerolled():
    assert hit_need(3, -1, Reroll.FAILED) == Need(4, reroll_up_to=2)


def test_a_die_that_a_bonus_rescues_is_kept():
    assert hit_need(4, +1, Reroll.FAILED) == Need(3, reroll_up_to=2)


def test_rerolling_ones():
    assert hit_need(3, reroll=Reroll.ONES).chance == Fraction(7, 9)


def test_cover_adds_one_to_a_save():
    assert best_save(4, -1, cover=True).need == Need(4)


def test_an_invulnerable_save_ignores_ap_and_cover_and_is_taken_only_when_better():
    assert best_save(3, -4, 5, cover=True) == Save(Need(5), invulnerable=True)
    assert best_save(3, -1, 5) == Save(Need(4), invulnerable=False)


def test_ignoring_wounds():
    assert (ignore_need(5).chance, ignore_need(None).chance) == (Fraction(1, 3), 0)
