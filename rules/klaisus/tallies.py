"""The odds of how many wounds of each sort a volley scores, before any save.

A tally counts the wounds of each of a volley's ``blows``, then its mortal wounds. It is packed into
one whole number, so that two tallies add as numbers do. ``Ways`` maps outcomes to weights.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb, gcd, lcm
from typing import TypeAlias, TypeVar

from rules.klaisus.amounts import Amount
from rules.klaisus.attacks import Need
from rules.klaisus.volleys import Blow, OnHit, OnWound, Throw, Volley

Weight = TypeVar("Weight", int, float)
Ways: TypeAlias = Mapping[int, int]

NEGLIGIBLE = 1e-10
"""Floating-point chances below this are dropped."""
_BITS = 32
_NONE: Ways = {0: 1}


class TooLargeError(Exception):
    """The odds would take too long to work out."""


class Effort:
    """Counts the arithmetic before it is done, and stops it at a limit."""

    def __init__(self, limit: int) -> None:
        self.left: float = limit

    def spend(self, products: int, one: float = 1.0, other: float = 1.0) -> None:
        """For so many products of numbers like these two."""
        self.left -= self.foresee(products, one, other)

    def foresee(self, products: int, one: float, other: float) -> float:
        """Their cost, which is more for long whole numbers. Stops at once if it is too much."""
        cost: float = products
        if isinstance(one, int) and isinstance(other, int):
            cost += products * one.bit_length() * (100 + other.bit_length()) / 100_000
        if cost > self.left:
            raise TooLargeError
        return cost


@lru_cache(maxsize=256)
def ways_of(throw: Throw) -> Ways:
    lowest_and_sum = Counter({(6 * throw.better, 0): 1})
    for die in throw.dice:
        before, lowest_and_sum = lowest_and_sum, Counter()
        for (lowest, total), count in before.items():
            for face in die.faces:
                lowest_and_sum[min(lowest, face), total + face] += count
    ways: Counter[int] = Counter()
    for (lowest, total), count in lowest_and_sum.items():
        ways[throw.limited(total - lowest * bool(throw.dice) + throw.amount.plus)] += count
    return ways


def faces_of(need: Need) -> Ways:
    """How a die finally lies, after its re-roll."""
    return {face: need.reroll_up_to + 6 * (face > need.reroll_up_to) for face in range(1, 7)}


def felt(wounds: int, ignoring: Need) -> Ways:
    """How many of so many wounds are lost, out of ``6 ** wounds``."""
    ignored = 7 - ignoring.face
    return {
        lost: comb(wounds, lost) * (6 - ignored) ** lost * ignored ** (wounds - lost)
        for lost in range(0 if ignored else wounds, wounds + 1)
    }


def count_of(tally: int, sort: int) -> int:
    return (tally >> _BITS * sort) % (1 << _BITS)


def attack_tallies(volley: Volley, wound: Need, effort: Effort) -> Ways:
    """Those of one attack, with all that its rolls set off."""
    mortal = 1 << _BITS * len(volley.blows)

    def one(blow: Blow | None) -> Ways:
        return {1 << _BITS * volley.blows.index(blow): 1} if blow else _NONE

    def times(ways: Ways, count: Amount) -> Ways:
        return repeated(ways, ways_of(Throw(count)), effort)

    def wound_roll(face: int, band: OnWound | None) -> Ways:
        if face < wound.face:
            return _NONE
        if not band:
            return one(volley.blow)
        return added(one(band.blow), times({mortal: 1}, band.mortal_wounds), effort)

    wounding = mixed(
        (ways, wound_roll(face, volley.after_wound(face))) for face, ways in faces_of(wound).items()
    )

    def hit_roll(face: int, band: OnHit | None, attack: Ways) -> Ways:
        if face < volley.hit.face:
            return _NONE
        if not band:
            return wounding
        found = _NONE if band.ends else one(volley.blow) if band.auto_wound else wounding
        found = added(found, times(wounding, band.extra_hits), effort)
        found = added(found, times({mortal: 1}, band.mortal_wounds), effort)
        return added(found, repeated(attack, {band.further_attacks: 1}, effort), effort)

    def attack(further: Ways) -> Ways:
        roll = mixed(
            (ways, hit_roll(face, volley.after_hit(face), further))
            for face, ways in faces_of(volley.hit).items()
        )
        return times(roll, volley.hit_rolls)

    last = attack(_NONE)
    return attack(last) if any(band.further_attacks for band in volley.on_hit) else last


def mixed(cases: Iterable[tuple[int, Ways]]) -> Ways:
    """One of several cases comes about, each in so many ways."""
    weighed = [(ways, case, sum(case.values())) for ways, case in cases if ways]
    out_of = lcm(*(total for _ways, _case, total in weighed))
    found: Counter[int] = Counter()
    for ways, case, total in weighed:
        for outcome, weight in case.items():
            found[outcome] += weight * ways * (out_of // total)
    common = gcd(*found.values())
    return {outcome: weight // common for outcome, weight in found.items() if weight}


def added(
    one: Mapping[int, Weight], other: Mapping[int, Weight], effort: Effort
) -> dict[int, Weight]:
    """The sum of two independent outcomes."""
    effort.spend(2 * len(one) * len(other), max(one.values()), max(other.values()))
    found: dict[int, Weight] = {}
    for first, weight in one.items():
        for second, ways in other.items():
            found[first + second] = found.get(first + second, 0) + weight * ways
    return found


def repeated(
    one: Mapping[int, Weight], counts: Mapping[int, Weight], effort: Effort
) -> dict[int, Weight]:
    """The sum of independent outcomes, whose number is itself left to chance."""
    out_of, most = sum(one.values()), max(counts)
    least = NEGLIGIBLE if isinstance(out_of, float) else 0
    found, scale = {0: counts[most]}, out_of
    for count in range(most - 1, -1, -1):
        effort.foresee(2 * count * len(found) * len(one), scale, out_of)
        found = {key: ways for key, ways in added(found, one, effort).items() if ways > least}
        found[0] = found.get(0, 0) + counts.get(count, 0) * scale
        scale *= out_of
    return {outcome: weight for outcome, weight in found.items() if weight}
