"""An attack worked out by icepool, die by die, with none of the project's arithmetic."""

from fractions import Fraction
from itertools import groupby

from icepool import Die, d6

from rules.klaisus.amounts import amount
from rules.klaisus.attacks import Reroll, need
from rules.klaisus.volleys import Blow, Salvo, Target, Throw, Volley

WEAPON = {"weapons": 1, "shots": "1", "skill": 3, "modifier": 0, "reroll": Reroll.NONE}
WEAPON |= {"strength": "4", "ap": 0, "damage": "1", "cover": False}
MODEL = {"toughness": 4, "wounds": 1, "save": 3, "invulnerable": None, "ignore_wounds": None}


def ours(weapons, models):
    volleys = [
        Volley(
            weapons=one["weapons"],
            hit=need(one["skill"], one["modifier"], one["reroll"]),
            wound_reroll=one["reroll"],
            blow=Blow(ap=Throw(amount(str(-one["ap"]))), damage=Throw(amount(one["damage"]))),
            cover=one["cover"],
            shots=Throw(amount(one["shots"])),
            strength=amount(one["strength"]),
        )
        for one in weapons
    ]
    targets = tuple(Target(count=len(list(like)), **model) for model, like in groupby(models))
    return [Salvo(volley, targets) for volley in volleys]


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
        Reroll.ANY: [face for face in range(1, 7) if not passed(face)],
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
