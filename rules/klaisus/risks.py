"""The risk that a weapon which overheats is to its bearer."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from rules.klaisus.amounts import Amount
from rules.klaisus.odds import Expected
from rules.klaisus.tallies import NEGLIGIBLE, Ways, faces_of, felt, mixed, ways_of
from rules.klaisus.volleys import NOTHING, Target, Throw, Volley

_NO_FACE = 7
_Harm: TypeAlias = dict[tuple[int, int], float]
"""Chances of the wounds lost so far, with the lowest face that brings harm suffered only once."""
_UNHARMED: _Harm = {(0, _NO_FACE): 1.0}


@lru_cache(maxsize=1024)
def risk_to_bearer(volley: Volley, bearer: Target) -> Expected:
    """One bearer's chance of being slain, and the wounds that he loses on average.

    The volley has ``volley.bearers`` of them.
    """
    if not (volley.harms_bearer and volley.weapons):
        return Expected(0.0, 0.0)
    risk = _Risk(volley, bearer)
    weapon = risk.repeated(risk.attack(further=risk.attack(_UNHARMED)), ways_of(volley.shots))
    slain = wounds = 0.0
    for (lost, face), chance in risk.repeated(weapon, {volley.per_bearer: 1}).items():
        band = volley.after_hit(face)
        once = risk.mortal(band.bearer_wounds_once) if band else _UNHARMED
        for (total, _face), weight in risk.both({(lost, face): chance}, once).items():
            slain += weight * (total == bearer.wounds)
            wounds += weight * total
    return Expected(slain, wounds)


class _Risk:
    def __init__(self, volley: Volley, bearer: Target) -> None:
        self.volley, self.bearer = volley, bearer

    def attack(self, further: _Harm) -> _Harm:
        faces = faces_of(self.volley.hit)
        roll = _mixed((ways / 36, self.hit_roll(face, further)) for face, ways in faces.items())
        return self.repeated(roll, ways_of(Throw(self.volley.hit_rolls)))

    def hit_roll(self, face: int, further: _Harm) -> _Harm:
        band = self.volley.after_hit(face)
        if not band:
            return _UNHARMED
        once = _NO_FACE if band.bearer_wounds_once == NOTHING else band.faces.start
        harm = {(self.bearer.wounds * band.bearer_slain, once): 1.0}
        harm = self.both(harm, self.mortal(band.bearer_wounds))
        return self.both(harm, self.repeated(further, {band.further_attacks: 1}))

    def mortal(self, wounds: Amount) -> _Harm:
        ignoring = self.bearer.ignoring(mortal=True)
        lost = mixed((ways, felt(n, ignoring)) for n, ways in ways_of(Throw(wounds)).items())
        total = sum(lost.values())
        return {(count, _NO_FACE): ways / total for count, ways in lost.items()}

    def both(self, one: _Harm, other: _Harm) -> _Harm:
        found: _Harm = defaultdict(float)
        for (lost, face), chance in one.items():
            for (more, another), weight in other.items():
                found[min(lost + more, self.bearer.wounds), min(face, another)] += chance * weight
        return {harm: chance for harm, chance in found.items() if chance > NEGLIGIBLE}

    def repeated(self, one: _Harm, counts: Ways) -> _Harm:
        after = [_UNHARMED]
        for _count in range(max(counts)):
            after.append(self.both(after[-1], one))
        total = sum(counts.values())
        return _mixed((ways / total, after[count]) for count, ways in counts.items())


def _mixed(cases: Iterable[tuple[float, _Harm]]) -> _Harm:
    found: _Harm = defaultdict(float)
    for share, case in cases:
        for harm, chance in case.items():
            found[harm] += share * chance
    return found
