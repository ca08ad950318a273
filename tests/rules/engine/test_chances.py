from fractions import Fraction

import pytest

from rules.engine.chances import percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/100000", "0.1%"),
        ("5/54", "9.3%"),
        ("1/2", "50%"),
        ("99999/100000", "99.9%"),
        ("1", "100%"),
    ],
)
def test_rounding_never_turns_a_chance_into_a_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
