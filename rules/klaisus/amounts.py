"""Numbers that may be dice, as a datasheet writes them: ``3``, ``D3``, ``2D6``, ``D6+1``."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.engine.dice import Die

D6 = Die("d6", (1, 2, 3, 4, 5, 6))
D3 = Die("d3", (1, 1, 2, 2, 3, 3))

_AMOUNT = re.compile(r"(\d{1,2})|([1-9]|1\d|20)?D([36])(?:\+(\d{1,2}))?", re.ASCII)


class Amount(NamedTuple):
    dice: tuple[Die, ...]
    plus: int

    @property
    def lowest(self) -> int:
        return len(self.dice) + self.plus

    @property
    def highest(self) -> int:
        return sum(max(die.faces) for die in self.dice) + self.plus

    @property
    def mean(self) -> Fraction:
        return sum((Fraction(sum(die.faces), 6) for die in self.dice), Fraction(self.plus))


@lru_cache(maxsize=512)
def amount(text: str) -> Amount:
    """Raises ``ValueError`` for anything but a number below 100, or up to 20 dice plus one."""
    found = _AMOUNT.fullmatch(text.replace(" ", "").upper())
    if not found:
        raise ValueError(f"Not a number or a roll: {text!r}")
    fixed, count, sides, plus = found.groups()
    if fixed:
        return Amount((), int(fixed))
    return Amount((D6 if sides == "6" else D3,) * int(count or 1), int(plus or 0))


def is_relative(text: str) -> bool:
    """Whether a weapon's Strength is worked out from its bearer's."""
    return text.strip().lower().startswith(("u", "x", "+", "-"))


@lru_cache(maxsize=512)
def strength(text: str, user: int) -> Amount:
    """A weapon's Strength, which may also be ``User``, ``+2``, ``-1`` or ``x2`` of its bearer's."""
    code = text.replace(" ", "").lower()
    if code == "user":
        return Amount((), user)
    if re.fullmatch(r"x[1-9]", code):
        return Amount((), user * int(code[1]))
    if re.fullmatch(r"-[1-9]", code):
        return Amount((), max(1, user + int(code)))
    if code.startswith("+"):
        dice, plus = amount(code[1:])
        return Amount(dice, plus + user)
    return amount(code)
