"""The casualties of an attack too large to follow die by die, worked out from averages alone.

Such an attack rolls so many dice that its result stays near its average.
"""

from collections.abc import Sequence

from rules.klaisus.attacks import Need
from rules.klaisus.tallies import Ways, faces_of, felt, ways_of
from rules.klaisus.volleys import Blow, Salvo, Target, Throw, Volley, save_against


def casualties(salvos: Sequence[Salvo]) -> tuple[float, float]:
    """The models slain, and the wounds lost."""
    left = [float(target.wounds) for target in salvos[0].targets for _model in range(target.count)]
    whole = sum(left)
    for volley, targets in salvos:
        models = [target for target in targets for _model in range(target.count)]
        for blow, count in _mean_wounds(volley, targets[0].toughness).items():
            takes = {target: _mean_loss(volley, blow, target) for target in targets}
            unspent = count
            for place, model in enumerate(models):
                lost = min(left[place], unspent * takes[model])
                left[place] -= lost
                unspent = max(0, unspent - lost / takes[model])
    return float(left.count(0)), whole - sum(left)


def _mean_wounds(volley: Volley, toughness: int) -> dict[Blow | None, float]:
    """The number of each sort before saves, in their order. Mortal wounds are under None."""
    found: dict[Blow | None, float] = dict.fromkeys((*volley.blows, None), 0.0)
    hit = _chances(faces_of(volley.hit), volley.hit)
    bands = [(chance, volley.after_hit(face)) for face, chance in hit.items()]
    further = sum(chance * band.further_attacks for chance, band in bands if band)
    each = float(volley.hit_rolls.mean)
    rolls = volley.weapons * _mean(ways_of(volley.shots)) * each * (1 + further * each)
    hits = 0.0
    for chance, band in bands:
        hits += rolls * chance * (not band or not (band.ends or band.auto_wound))
        if band:
            hits += rolls * chance * float(band.extra_hits.mean)
            found[None] += rolls * chance * float(band.mortal_wounds.mean)
            if volley.blow:
                found[volley.blow] += rolls * chance * band.auto_wound
    for strength, share in _chances(ways_of(Throw(volley.strength))).items():
        wound = volley.wound(strength, toughness)
        for face, chance in _chances(faces_of(wound), wound).items():
            after = volley.after_wound(face)
            if blow := after.blow if after else volley.blow:
                found[blow] += hits * share * chance
            if after:
                found[None] += hits * share * chance * float(after.mortal_wounds.mean)
    return found


def _mean_loss(volley: Volley, blow: Blow | None, target: Target) -> float:
    """What one wound takes from a model, with the excess that kills it spread over them all."""
    if blow is None:
        return _mean(felt(1, target.ignoring(mortal=True)))
    guard = target.facing(blow)
    unsaved = sum(
        chance * (1 - save_against(volley, guard, ap).need.in_36 / 36)
        for ap, chance in _chances(ways_of(blow.ap)).items()
    )
    losses = [
        (lost, share * chance)
        for damage, share in _chances(ways_of(blow.damage)).items()
        for lost, chance in _chances(felt(guard.damage_taken(damage), guard.ignoring())).items()
        if lost
    ]
    if blow.carries_over:
        return unsaved * sum(lost * chance for lost, chance in losses)
    harms, to_slay = sum(chance for _lost, chance in losses), [0.0]
    for left in range(1, target.wounds + 1):
        then = sum(chance * to_slay[max(0, left - lost)] for lost, chance in losses)
        to_slay.append((1 + then) / harms)
    return unsaved * target.wounds / to_slay[-1]


def _chances(ways: Ways, need: Need | None = None) -> dict[int, float]:
    """With a ``need``, only those of the faces that meet it."""
    total = sum(ways.values())
    return {key: weight / total for key, weight in ways.items() if not need or key >= need.face}


def _mean(ways: Ways) -> float:
    return sum(outcome * chance for outcome, chance in _chances(ways).items())
