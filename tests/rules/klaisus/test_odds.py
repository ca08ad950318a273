from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.klaisus.amounts import amount
from rules.klaisus.armies import Model
from rules.klaisus.attacks import AUTOMATIC, IMPOSSIBLE, Reroll
from rules.klaisus.odds import exact_odds, expected_casualties
from rules.klaisus.volleys import Blow, Salvo, Target, Throw, Volley
from tests.rules.klaisus.oracle import icepool_odds, ours

rolls = st.integers(2, 6)
weapons = st.fixed_dictionaries(
    {
        "weapons": st.integers(1, 2),
        "shots": st.sampled_from(["1", "3", "D3"]),
        "skill": rolls,
        "modifier": st.integers(-2, 2),
        "reroll": st.sampled_from(Reroll),
        "strength": st.sampled_from(["3", "4", "8", "D6"]),
        "ap": st.integers(-4, 0),
        "damage": st.sampled_from(["1", "2", "D3", "D6+1"]),
        "cover": st.booleans(),
    }
)
models = st.fixed_dictionaries(
    {
        "wounds": st.integers(1, 3),
        **dict.fromkeys(("save", "invulnerable", "ignore_wounds"), st.none() | rolls),
    }
)
units = st.builds(
    lambda models, toughness: [model | {"toughness": toughness} for model in models],
    st.lists(models, min_size=1, max_size=3),
    st.integers(2, 8),
)
attacks = given(st.lists(weapons, min_size=1, max_size=2), units)


def slain_odds(salvos):
    return exact_odds(salvos).slain


@settings(max_examples=60, deadline=None, derandomize=True)
@attacks
def test_the_odds_are_those_that_icepool_finds(weapons, models):
    assert slain_odds(ours(weapons, models)) == icepool_odds(weapons, models)


@settings(deadline=None, derandomize=True)
@attacks
def test_the_quick_average_is_that_of_the_exact_odds(weapons, models):
    attack = ours(weapons, models)
    exact = float(exact_odds(attack).mean_slain)
    assert expected_casualties(attack).slain == pytest.approx(exact, abs=1e-6)


def beams(count, damage):
    """Each hits, and wounds five times in six."""
    blow = Blow(damage=Throw(amount(damage)))
    return Volley(weapons=count, hit=AUTOMATIC, strength=amount("8"), blow=blow)


def at(volleys, targets):
    return [Salvo(volley, tuple(targets)) for volley in volleys]


def unarmoured(count, wounds):
    return Target(count=count, wounds=wounds, toughness=4, save=None)


def test_damage_left_over_is_lost():
    assert slain_odds(at([beams(1, "6")], [unarmoured(5, 1)])) == {
        0: Fraction(1, 6),
        1: Fraction(5, 6),
    }
    assert expected_casualties(at([beams(1, "6")], [unarmoured(5, 2)])) == pytest.approx(
        (5 / 6, 10 / 6, False)
    )


def test_a_wounded_model_falls_first():
    brute = Model(
        name="Brute",
        move=6,
        weapon_skill=3,
        ballistic_skill=3,
        strength=4,
        toughness=4,
        wounds=3,
        attacks="1",
        leadership=7,
        save=None,
    )
    assert slain_odds(at([beams(1, "1")], [Target.of(brute, 2)])) == {0: 1}
    unit = [Target.of(brute, wounds=1), Target.of(brute)]
    assert slain_odds(at([beams(1, "1")], unit))[1] == Fraction(5, 6)


def test_the_order_of_mixed_weapons_matters():
    unit, light, heavy = [unarmoured(2, 2)], beams(2, "1"), beams(1, "2")
    assert slain_odds(at([light, heavy], unit))[2] == Fraction(125, 216)
    assert 2 not in slain_odds(at([beams(1, "1"), heavy, beams(1, "1")], unit))


def test_an_attack_that_cannot_hit_slays_nobody():
    assert slain_odds(at([Volley(hit=IMPOSSIBLE, strength=amount("4"))], [unarmoured(3, 1)])) == {
        0: 1
    }


def test_an_overwhelming_attack_is_expected_to_slay_the_unit_and_no_more():
    assert expected_casualties(at([beams(5000, "D6")], [unarmoured(60, 2)])).slain == pytest.approx(
        60
    )
