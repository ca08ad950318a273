"""The odds of an attack on a unit: exact, or as a quick forecast.

Both move weight along the unit's row of wounds. The exact odds keep the weights as whole numbers
over one denominator, and make fractions only at the end. The forecast keeps chances, as floats.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm, prod
from typing import Generic, NamedTuple

from rules.klaisus import estimates, rows
from rules.klaisus.attacks import Need
from rules.klaisus.rows import Wound
from rules.klaisus.tallies import (
    NEGLIGIBLE,
    Effort,
    TooLargeError,
    Ways,
    Weight,
    attack_tallies,
    count_of,
    repeated,
    ways_of,
)
from rules.klaisus.volleys import ONE, Salvo, Throw, Volley

EXACT_EFFORT = 8_000_000
FORECAST_EFFORT = 1_500_000
"""In products of small numbers, of which a computer does some ten million a second."""


class Expected(NamedTuple):
    slain: float
    wounds: float
    """Those lost, by the slain and by a survivor."""
    estimated: bool = False


class Odds(NamedTuple):
    slain: dict[int, Fraction]
    """The chance of each possible number of models slain."""
    mean_wounds: Fraction
    """Those lost, by the slain and by a survivor."""

    @property
    def mean_slain(self) -> Fraction:
        return sum((models * chance for models, chance in self.slain.items()), Fraction())


def exact_odds(salvos: Sequence[Salvo]) -> Odds:
    """Salvos are resolved in order, on the same models. Raises ``TooLargeError``."""
    slain_at = rows.slain_at(salvos[0].targets)
    row = _Exact(Effort(EXACT_EFFORT)).after(salvos, [1] + [0] * (len(slain_at) - 1))
    slain: Counter[int] = Counter()
    for models, weight in zip(slain_at, row, strict=True):
        slain[models] += weight
    total = sum(row)
    return Odds(
        {models: Fraction(weight, total) for models, weight in slain.items() if weight},
        Fraction(sum(lost * weight for lost, weight in enumerate(row)), total),
    )


def expected_casualties(salvos: Sequence[Salvo]) -> Expected:
    """The averages of the same attack. One too large to follow die by die is estimated."""
    return _expected(tuple(salvos)) if salvos else Expected(0.0, 0.0)


@lru_cache(maxsize=1024)
def _expected(salvos: tuple[Salvo, ...]) -> Expected:
    slain_at = rows.slain_at(salvos[0].targets)
    try:
        row = _Forecast(Effort(FORECAST_EFFORT)).after(salvos, [1.0] + [0.0] * (len(slain_at) - 1))
    except TooLargeError:
        return Expected(*estimates.casualties(salvos), estimated=True)
    return Expected(
        sum(models * chance for models, chance in zip(slain_at, row, strict=True)),
        sum(lost * chance for lost, chance in enumerate(row)),
    )


class _Method(ABC, Generic[Weight]):
    """A row's weights come back multiplied by the denominators of all that was rolled."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort

    @abstractmethod
    def weights(self, ways: Ways) -> Mapping[int, Weight]: ...

    @abstractmethod
    def wound(self, wound: Wound[int]) -> Wound[Weight]: ...

    @abstractmethod
    def mixed(self, branches: Sequence[tuple[int, list[Weight]]]) -> list[Weight]:
        """One of these rows comes about, each in so many ways."""

    def settled(self, row: list[Weight]) -> bool:
        """Whether the remaining attacks can be skipped."""
        return False

    def after(self, salvos: Sequence[Salvo], row: list[Weight]) -> list[Weight]:
        for salvo in salvos:
            branches = [
                (ways, self._volley(salvo, wound, aps, row)) for ways, wound, aps in _once(salvo)
            ]
            row = self.mixed(branches) if len(branches) > 1 else branches[0][1]
        return row

    def _volley(
        self, salvo: Salvo, need: Need, aps: Sequence[int], row: list[Weight]
    ) -> list[Weight]:
        volley, targets = salvo
        effort, shots = self.effort, self.weights(ways_of(volley.shots))
        if volley.blow and not (volley.on_hit or volley.on_wound or volley.hit_rolls != ONE):
            chance = volley.hit.in_36 * need.in_36, 36 * 36
            plain = self.wound(
                rows.blow_wound(volley, volley.blow, aps[0], targets, effort, chance)
            )
            return self._one_by_one(
                volley, shots, row, lambda row: self._moved(row, plain), plain.out_of
            )

        tallies = self.weights(attack_tallies(volley, need, effort))
        sorts: list[Wound[int]] = [
            rows.blow_wound(volley, blow, ap, targets, effort)
            for blow, ap in zip(volley.blows, aps, strict=True)
        ]
        wounds = {
            sort: self.wound(wound)
            for sort, wound in enumerate([*sorts, rows.mortal_wound(targets)])
            if any(count_of(tally, sort) for tally in tallies)
        }
        if len(wounds) > 1 and not all(wound.same_everywhere for wound in wounds.values()):
            attacks = repeated(shots, self.weights({volley.weapons: 1}), effort)
            return self._in_order(repeated(tallies, attacks, effort), wounds)(row)
        out_of = sum(tallies.values())
        for sort, wound in wounds.items():
            out_of *= wound.out_of ** max(count_of(tally, sort) for tally in tallies)
        return self._one_by_one(volley, shots, row, self._in_order(tallies, wounds), out_of)

    def _one_by_one(
        self,
        volley: Volley,
        shots: Mapping[int, Weight],
        row: list[Weight],
        attack: Callable[[list[Weight]], list[Weight]],
        out_of: Weight,
    ) -> list[Weight]:
        """Each attack whole before the next, for when the order of wounds cannot matter."""
        fewest, most = min(shots), max(shots)
        for _weapon in range(volley.weapons):
            if self.settled(row):
                break
            for _shot in range(fewest):
                row = attack(row)
            if fewest < most:
                after = [weight * shots[fewest] for weight in row]
                for fired in range(fewest + 1, most + 1):
                    row, ways = attack(row), shots.get(fired, 0)
                    self.effort.spend(len(row), max(row), out_of)
                    after = [one * out_of + two * ways for one, two in zip(after, row, strict=True)]
                row = after
        return row

    def _in_order(
        self, tallies: Mapping[int, Weight], wounds: Mapping[int, Wound[Weight]]
    ) -> Callable[[list[Weight]], list[Weight]]:
        """All the wounds of one sort, then all those of the next."""
        if not wounds:
            return lambda row: self._added([row[0] * 0] * len(row), row, tallies[0])
        first, *others = wounds
        most = {sort: max(count_of(tally, sort) for tally in tallies) for sort in wounds}

        def resolve(row: list[Weight]) -> list[Weight]:
            nothing, wound = [row[0] * 0] * len(row), wounds[first]
            longest = max(row) * wound.out_of ** most[first]
            self.effort.foresee(len(tallies) * (len(row) + 10), longest, max(tallies.values()))
            after = [row]
            for _count in range(most[first]):
                after.append(self._moved(after[-1], wound))
            if wound.out_of != 1:
                scales = (wound.out_of**count for count in range(most[first], -1, -1))
                after = [self._added(nothing, *pair) for pair in zip(after, scales, strict=True)]

            def horner(some: list[int], sorts: Sequence[int]) -> list[Weight]:
                """Horner's rule, in the last sort: the wounds that tallies share are moved once."""
                found = nothing
                if not sorts:
                    for tally in some:
                        found = self._added(found, after[count_of(tally, first)], tallies[tally])
                    return found
                *earlier, sort = sorts
                by_count: dict[int, list[int]] = {}
                for tally in some:
                    by_count.setdefault(count_of(tally, sort), []).append(tally)
                for count in range(max(by_count), -1, -1):
                    if count in by_count:
                        scale = wounds[sort].out_of ** (most[sort] - count)
                        found = self._added(found, horner(by_count[count], earlier), scale)
                    if count:
                        found = self._moved(found, wounds[sort])
                return found

            return horner(list(tallies), others)

        return resolve

    def _moved(self, row: list[Weight], wound: Wound[Weight]) -> list[Weight]:
        self.effort.spend(wound.products + 10, max(row), wound.out_of)
        return wound.after(row)

    def _added(self, row: list[Weight], other: list[Weight], times: Weight) -> list[Weight]:
        self.effort.spend(len(row) + 10, max(other), times)
        return [one + two * times for one, two in zip(row, other, strict=True)]


class _Exact(_Method[int]):
    def weights(self, ways: Ways) -> Ways:
        return ways

    def wound(self, wound: Wound[int]) -> Wound[int]:
        return wound

    def mixed(self, branches: Sequence[tuple[int, list[int]]]) -> list[int]:
        out_of, found = lcm(*(sum(row) for _ways, row in branches)), [0] * len(branches[0][1])
        for ways, row in branches:
            found = self._added(found, row, ways * out_of // sum(row))
        return found


class _Forecast(_Method[float]):
    def weights(self, ways: Ways) -> Mapping[int, float]:
        total = sum(ways.values())
        return {outcome: weight / total for outcome, weight in ways.items()}

    def wound(self, wound: Wound[int]) -> Wound[float]:
        return rows.in_floats(wound)

    def mixed(self, branches: Sequence[tuple[int, list[float]]]) -> list[float]:
        out_of, found = sum(ways for ways, _row in branches), [0.0] * len(branches[0][1])
        for ways, row in branches:
            found = self._added(found, row, ways / out_of)
        return found

    def settled(self, row: list[float]) -> bool:
        return row[-1] > 1 - NEGLIGIBLE


def _once(salvo: Salvo) -> list[tuple[int, Need, tuple[int, ...]]]:
    """What is rolled once for a whole volley: the ways to each roll to wound and each blow's AP."""
    volley, targets = salvo
    needs: Counter[Need] = Counter()
    for strength, ways in ways_of(Throw(volley.strength)).items():
        needs[volley.wound(strength, targets[0].toughness)] += ways
    aps = [ways_of(blow.ap) for blow in volley.blows]
    return [
        (ways * prod(each[ap] for each, ap in zip(aps, rolled, strict=True)), need, rolled)
        for need, ways in needs.items()
        for rolled in product(*aps)
    ]
