"""The odds of an attack on a unit.

Wounds go to one model until it dies, so a unit's whole condition is one number: how far along its
row of wounds the attack has got. Each attack moves weight along that row. The exact odds keep the
weights as whole numbers over one denominator, and make fractions only at the end.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, gcd
from typing import NamedTuple, TypeAlias, TypeVar

from rules.klaisus.amounts import Amount
from rules.klaisus.attacks import Need, ignore_need
from rules.klaisus.volleys import Blow, Salvo, Target, Volley, save_against

_NEGLIGIBLE = 1e-9


class Expected(NamedTuple):
    slain: float
    wounds: float
    """Those lost, by the slain and by a survivor."""


def slain_odds(salvos: Sequence[Salvo]) -> dict[int, Fraction]:
    """The chance of each possible number of models slain.

    Volleys are resolved in order. ``targets`` take wounds in order: a wounded model comes first.
    """
    slain_at = _slain_at(salvos[0].targets)
    row = [1] + [0] * (len(slain_at) - 1)
    for volley, targets in salvos:
        shots, after = _ways(volley.shots.amount), [0] * len(row)
        for ways, moves, out_of in _attacks(volley, targets):
            branch = row
            for _weapon in range(volley.weapons):
                branch = _fire(branch, shots, moves, out_of)
            after = _add(after, branch, ways)
        row = after
    slain: Counter[int] = Counter()
    for models, weight in zip(slain_at, row, strict=True):
        slain[models] += weight
    total = sum(row)
    return {models: Fraction(weight, total) for models, weight in slain.items() if weight}


def expected_casualties(salvos: Sequence[Salvo]) -> Expected:
    """The averages of the same attack, in floating point: quick at any size."""
    return _expected(tuple(salvos)) if salvos else Expected(0, 0)


@lru_cache(maxsize=1024)
def _expected(salvos: tuple[Salvo, ...]) -> Expected:
    slain_at = _slain_at(salvos[0].targets)
    row = [1.0] + [0.0] * (len(slain_at) - 1)
    for volley, targets in salvos:
        shots, after = _ways(volley.shots.amount), [0.0] * len(row)
        shot_chances = {count: ways / shots.total() for count, ways in shots.items()}
        for ways, moves, out_of in _attacks(volley, targets):
            chances = [[(lost, weight / out_of) for lost, weight in move] for move in moves]
            branch = row
            for _weapon in range(volley.weapons):
                if branch[-1] > 1 - _NEGLIGIBLE:
                    break
                branch = _fire(branch, shot_chances, chances, 1.0)
                branch = [chance if chance > _NEGLIGIBLE else 0.0 for chance in branch]
            after = _add(after, branch, ways / 6 ** len(volley.strength.dice))
        row = after
    return Expected(
        sum(models * chance for models, chance in zip(slain_at, row, strict=True)),
        sum(lost * chance for lost, chance in enumerate(row)),
    )


def mean_slain(odds: dict[int, Fraction]) -> Fraction:
    return sum((models * chance for models, chance in odds.items()), Fraction())


Weight = TypeVar("Weight", int, float)
Moves: TypeAlias = list[list[tuple[int, Weight]]]
"""For each place on the row, the wounds that one attack may take from there, with their weights."""


def _slain_at(targets: Sequence[Target]) -> list[int]:
    """The number of models slain at each place on the row."""
    wounds = [target.wounds for target in targets for _model in range(target.count)]
    return [slain for slain, left in enumerate(wounds) for _wound in range(left)] + [len(wounds)]


def _ways(amount: Amount) -> Counter[int]:
    ways = Counter({amount.plus: 1})
    for die in amount.dice:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in die.faces:
                ways[total + face] += count
    return ways


def _attacks(volley: Volley, targets: Sequence[Target]) -> Iterator[tuple[int, Moves[int], int]]:
    """For each Strength that wounds differently: its ways, an attack's moves, their total."""
    strengths: Counter[tuple[Need, ...]] = Counter()
    for strength, ways in _ways(volley.strength).items():
        needs = tuple(volley.wound(strength, target.toughness) for target in targets)
        strengths[needs] += ways
    ignoring = any(target.ignore_wounds for target in targets)
    rolls = (volley.blow or Blow()).damage.amount.highest if ignoring else 0
    out_of = 36**3 * 6 ** (len((volley.blow or Blow()).damage.amount.dice) + rolls)
    losses = {
        (needs, at): _losses(volley, target, needs[at], rolls, out_of)
        for needs in strengths
        for at, target in enumerate(targets)
    }
    common = gcd(out_of, *(weight for loss in losses.values() for weight in loss.values()))
    for needs, ways in strengths.items():
        moves: Moves[int] = []
        for at, target in enumerate(targets):
            model = [
                _capped(losses[needs, at], left, common) for left in range(target.wounds, 0, -1)
            ]
            moves += model * target.count
        yield ways, [*moves, [(0, out_of // common)]], out_of // common


def _losses(volley: Volley, target: Target, wound: Need, rolls: int, out_of: int) -> Counter[int]:
    """The wounds that one attack takes, as if ``rolls`` dice were always rolled to ignore them."""
    save = save_against(volley, target, (volley.blow or Blow()).ap.lowest)
    through = volley.hit.in_36 * wound.in_36 * (36 - save.need.in_36)
    ignored = 7 - ignore_need(target.ignore_wounds).face
    losses: Counter[int] = Counter()
    for damage, ways in _ways((volley.blow or Blow()).damage.amount).items():
        if not ignored:
            losses[damage] += through * ways * 6**rolls
            continue
        for lost in range(damage + 1):
            dice = comb(damage, lost) * (6 - ignored) ** lost * ignored ** (damage - lost)
            losses[lost] += through * ways * dice * 6 ** (rolls - damage)
    losses[0] += out_of - losses.total()
    return losses


def _capped(losses: Counter[int], left: int, common: int) -> list[tuple[int, int]]:
    """Damage beyond a model's last wound is lost."""
    capped: Counter[int] = Counter()
    for lost, weight in losses.items():
        capped[min(lost, left)] += weight // common
    return [(lost, weight) for lost, weight in capped.items() if weight]


def _fire(
    row: list[Weight], shots: dict[int, Weight], moves: Moves[Weight], out_of: Weight
) -> list[Weight]:
    """One weapon. Fewer shots are scaled up, so that every number has the same denominator."""
    most = max(shots)
    after = [weight * 0 for weight in row]
    for fired in range(most + 1):
        if fired:
            row = _attack(row, moves)
        if fired in shots:
            if len(shots) == 1:
                return row
            after = _add(after, row, shots[fired] * out_of ** (most - fired))
    return after


def _attack(row: list[Weight], moves: Moves[Weight]) -> list[Weight]:
    after = [row[0] * 0] * len(row)
    for place, weight in enumerate(row):
        if weight:
            for lost, ways in moves[place]:
                after[place + lost] += weight * ways
    return after


def _add(row: list[Weight], other: list[Weight], times: Weight) -> list[Weight]:
    return [one + two * times for one, two in zip(row, other, strict=True)]
