"""An attack worked out by icepool, die by die, with none of the project's arithmetic.

``python -m tests.rules.klaisus.oracle`` times ``slain_odds`` against it.
"""

from fractions import Fraction
from itertools import groupby
from statistics import median
from time import process_time

from icepool import Die, d6

from rules.klaisus.amounts import amount
from rules.klaisus.attacks import Reroll, hit_need
from rules.klaisus.odds import Target, Volley, slain_odds

WEAPON = {"weapons": 1, "shots": "1", "skill": 3, "modifier": 0, "reroll": Reroll.NONE}
WEAPON |= {"strength": "4", "ap": 0, "damage": "1", "cover": False}
MODEL = {"toughness": 4, "wounds": 1, "save": 3, "invulnerable": None, "ignore_wounds": None}


def ours(weapons, models):
    volleys = [
        Volley(
            weapons=one["weapons"],
            hit=hit_need(one["skill"], one["modifier"], one["reroll"]),
            wound_reroll=one["reroll"],
            ap=one["ap"],
            cover=one["cover"],
            **{name: amount(one[name]) for name in ("shots", "strength", "damage")},
        )
        for one in weapons
    ]
    return volleys, [Target(count=len(list(like)), **model) for model, like in groupby(models)]


def _rolled(text):
    dice, plus = amount(text)
    return sum((Die(die.faces) for die in dice), Die([plus]))


def _passes(target, modifier=0, reroll=Reroll.NONE):
    def passed(face):
        return target is not None and face > 1 and max(1, face + modifier) >= target

    again = {
        Reroll.NONE: [],
        Reroll.ONES: [1],
        Reroll.FAILED: [face for face in range(1, target or 1) if not passed(face)],
    }[reroll]
    return (d6.reroll(again, depth=1) if again else d6).map(passed)


def _loss(weapon, strength, model):
    ratio = Fraction(strength, model["toughness"])
    to_wound = 6 - sum((ratio > Fraction(1, 2), ratio >= 1, ratio > 1, ratio >= 2))
    saves = _passes(model["save"], weapon["ap"] + weapon["cover"]), _passes(model["invulnerable"])
    through = (
        _passes(weapon["skill"], weapon["modifier"], weapon["reroll"])
        & _passes(to_wound, 0, weapon["reroll"])
        & max(saves, key=lambda save: save.probability(True)).map(lambda saved: not saved)
    )
    felt = _passes(model["ignore_wounds"]).if_else(0, 1)
    return through.if_else(_rolled(weapon["damage"]) @ felt, 0).simplify()


def _volley(unit, weapon, strength, models):
    kinds = {str(model): model for model in models}
    by_kind = {kind: _loss(weapon, strength, model) for kind, model in kinds.items()}
    losses = [by_kind[str(model)] for model in models]

    def attack(slain, lost):
        if slain == len(models):
            return slain, 0
        wounds = models[slain]["wounds"]
        return losses[slain].map(
            lambda n: (slain + 1, 0) if lost + n >= wounds else (slain, lost + n)
        )

    shots = weapon["weapons"] @ _rolled(weapon["shots"])
    return shots.map(lambda count: unit.map(attack, star=True, repeat=count))


def icepool_odds(weapons, models):
    unit = Die([(0, 0)])
    for weapon in weapons:
        strengths = _rolled(weapon["strength"])
        after = [_volley(unit, weapon, strength, models) for strength in strengths.outcomes()]
        unit = Die(after, times=strengths.quantities())
    slain = unit.marginals[0]
    return {count: slain.probability(count) for count in slain if slain.probability(count)}


def _seconds(work):
    times = []
    for _ in range(15):
        start = process_time()
        work()
        times.append(process_time() - start)
    return median(times)


def timings(weapons, models):
    """Seconds for ``slain_odds``, which caches nothing, and for icepool."""
    return (
        _seconds(lambda: slain_odds(*ours(weapons, models))),
        _seconds(lambda: icepool_odds(weapons, models)),
    )


ATTACKS = {
    "20 shots, Damage 1, 10 models": ([WEAPON | {"shots": "20"}], [MODEL] * 10),
    "20 shots, Damage D3, 5 models of 3 wounds": (
        [WEAPON | {"shots": "20", "damage": "D3"}],
        [MODEL | {"wounds": 3}] * 5,
    ),
    "2D6 shots, Damage D6, 3 models of 6 wounds ignoring on 5+": (
        [WEAPON | {"shots": "2D6", "damage": "D6"}],
        [MODEL | {"wounds": 6, "ignore_wounds": 5}] * 3,
    ),
}

if __name__ == "__main__":
    for name, attack in ATTACKS.items():
        quick, slow = timings(*attack)
        print(f"{name}: {quick * 1000:.2f} ms, icepool {slow * 1000:.1f} ms, {slow / quick:.0f}x")
