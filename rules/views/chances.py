"""A chance as the odds pages show it."""

from fractions import Fraction
from typing import NamedTuple

from rules.engine.chances import percent


class Chance(NamedTuple):
    label: str
    exact: Fraction

    @property
    def percent(self) -> str:
        return percent(self.exact)
