"""Exact odds of a shot or a fight, when each side plays its best re-rolls."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from rules.crusade.contest import SIDES, contest_of
from rules.crusade.fights import Fight
from rules.crusade.shots import Shot


class Odds(Struct, frozen=True):
    """The chance of losing 0, 1, 2… LP for each figure, however few it has, after dodges."""

    target_loses: tuple[Fraction, ...]
    attacker_loses: tuple[Fraction, ...]

    @property
    def target_wounded(self) -> Fraction:
        return at_least(self.target_loses, 1)

    @property
    def attacker_wounded(self) -> Fraction:
        return at_least(self.attacker_loses, 1)


def at_least(loses: tuple[Fraction, ...], life: int) -> Fraction:
    return sum(loses[life:], Fraction(0))


@lru_cache(maxsize=1024)
def odds_of(combat: Shot | Fight) -> Odds:
    """The exact odds. It assumes a free square to dodge to, and ignores any return shot."""
    contest = contest_of(combat)
    target: Counter[int] = Counter()
    attacker: Counter[int] = Counter()
    for lost, cases in contest.outcomes().items():
        target[lost.defender] += cases
        attacker[lost.attacker] += cases
    return Odds(
        _after_dodges(target, contest.defender_stays),
        _after_dodges(attacker, contest.attacker_stays),
    )


def _after_dodges(cases: Counter[int], stays: int) -> tuple[Fraction, ...]:
    wounds = [
        Fraction(cases[life] * stays, cases.total() * SIDES) for life in range(1, max(cases) + 1)
    ]
    return (1 - sum(wounds, Fraction(0)), *wounds)
