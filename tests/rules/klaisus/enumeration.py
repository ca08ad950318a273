"""An attack with effects, played down every branch, with none of the project's arithmetic.

It follows the written rules: attacks, hits, wounds, then ordinary wounds, triggered ones and mortal
wounds in that order. Conditions are not its subject, so it applies every effect that it is given.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from rules.klaisus.amounts import amount
from rules.klaisus.effects.effect import Step
from rules.klaisus.effects.kinds import Kind

FACES = range(1, 7)
AS_WELL = Kind.GREATER_MORTAL_WOUNDS, Kind.MORTAL_WOUNDS


def then(chances, step):
    """Follows each outcome with the chances that ``step`` gives for it."""
    after = Counter()
    for outcome, chance in chances.items():
        for result, share in step(outcome).items():
            after[result] += chance * share
    return after


def each(chances, change):
    return then(chances, lambda outcome: {change(outcome): 1})


def evenly(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


@cache
def rolled(text, better=False):
    dice, plus = amount(text)
    spare = 1 if better and dice else 0
    throws = product(*(die.faces for die in dice + dice[:spare]))
    return evenly(sum(sorted(faces)[spare:]) + plus for faces in throws)


def together(*parts):
    """Independent outcomes, each a tuple of things that happened."""
    found = {(): 1}
    for part in parts:
        found = then(found, lambda a, part=part: each(part, lambda b: tuple(sorted(a + b))))
    return found


def so_many(counts, part):
    return then(counts, lambda count: together(*[part] * count))


def passes(face, target, modifier, sure=7):
    if face >= sure:
        return True
    return target is not None and face > 1 and max(1, face + modifier) >= target


def die(target, modifier, rerolls, sure=7):
    def again(face):
        fails = not passes(face, target, modifier, sure)
        return fails and (
            "any" in rerolls
            or ("ones" in rerolls and face == 1)
            or ("failed" in rerolls and not passes(face, target, 0))
        )

    return evenly(second if again(first) else first for first in FACES for second in FACES)


class Enumeration:
    """``victims`` pairs each model of the target with the effects on it."""

    def __init__(self, weapon, bearer, bearers, victims, cover=False):
        self.weapon, self.bearer, self.bearers, self.victims = weapon, bearer, bearers, victims
        self.effects, self.melee = weapon.rule.effects, weapon.type == "melee"
        self.always = [effect for effect in self.effects if not effect.on]
        self.cover = cover and not self.melee and not self.values(Kind.IGNORES_COVER)
        self.shared = victims[0][1]

    def values(self, kind, effects=None):
        return [e.value for e in (self.always if effects is None else effects) if e.kind is kind]

    def total(self, kind, effects=None):
        return sum(map(int, self.values(kind, effects)))

    def last(self, kind, default, effects=None):
        return [default, *self.values(kind, effects)][-1]

    def fired(self, step, face, modifier, succeeded):
        found = []
        for effect in self.effects:
            if (on := effect.on) and on.step is step:
                roll = face if on.unmodified else max(1, face + modifier)
                if roll <= on.face if on.or_less else succeeded and roll >= on.face:
                    found.append(effect)
        return found

    def attacks(self):
        if self.melee:
            change = self.total(Kind.ATTACKS_MODIFIER)
            found = {max(1, int(self.bearer.attacks) + change): 1}
        else:
            shots = self.last(Kind.SHOTS, self.weapon.shots)
            found = rolled(shots, bool(self.values(Kind.BETTER_SHOTS)))
            if self.values(Kind.FULL_SHOTS):
                found = {max(found): 1}
        found = each(found, lambda n: max([n, *map(int, self.values(Kind.LEAST_SHOTS))]))
        for extra in self.values(Kind.EXTRA_ATTACKS):
            found = then(found, lambda n, extra=extra: each(rolled(extra), lambda more: n + more))
        return each(found, lambda n: min([n, *map(int, self.values(Kind.MOST_ATTACKS))]))

    def attack(self, result, *, further=False):
        """``result`` gives what a hit roll does, from its face, its success and its effects."""
        rolls = rolled(self.last(Kind.HIT_ROLLS, "1"))
        if self.values(Kind.AUTO_HIT):
            return so_many(rolls, result(0, True, []))
        skill = int(self.last(Kind.HITS_ON, self.bearer.weapon_skill))
        changes = self.values(Kind.HIT_MODIFIER) + self.values(Kind.TO_BE_HIT, self.shared)
        steady = self.values(Kind.IGNORES_HIT_PENALTIES)
        modifier = sum(n for n in map(int, changes) if n > 0 or not steady)
        modifier *= not self.values(Kind.IGNORES_HIT_MODIFIERS)
        sure = 6 if self.values(Kind.SIXES_HIT) else 7

        def after(face):
            hit = passes(face, skill, modifier, sure)
            fired = self.fired(Step.HIT, face, modifier, hit)
            more = 0 if further else self.total(Kind.FURTHER_ATTACKS, fired)
            again = [self.attack(result, further=True)] * more if more else []
            return together(result(face, hit, fired), *again)

        roll = then(die(skill, modifier, self.values(Kind.HIT_REROLL), sure), after)
        return so_many(rolls, roll)

    def mortal(self, fired):
        greater, usual = (self.values(kind, fired) for kind in AS_WELL)
        texts = (greater or usual) + self.values(Kind.MORTAL_WOUNDS_INSTEAD, fired)
        return together(*(so_many(rolled(text), {((9, ()),): 1}) for text in texts))

    def wound_roll(self, strength):
        """Each wound is its rank in the order, and the places of the effects that it triggered."""
        toughness = self.victims[0][0].toughness + self.total(Kind.TOUGHNESS_MODIFIER, self.shared)
        ratio = Fraction(strength, max(1, toughness))
        table = 6 - sum((ratio > Fraction(1, 2), ratio >= 1, ratio > 1, ratio >= 2))
        target = int(self.last(Kind.WOUNDS_ON, table))
        modifier = self.total(Kind.WOUND_MODIFIER) + self.total(Kind.TO_BE_WOUNDED, self.shared)
        sure = min([7, *map(int, self.values(Kind.ALWAYS_WOUNDS_ON))])

        def after(face):
            if not passes(face, target, modifier, sure):
                return {(): 1}
            fired = self.fired(Step.WOUND, face, modifier, True)
            if self.values(Kind.MORTAL_WOUNDS_INSTEAD, fired):
                return self.mortal(fired)
            changes = tuple(self.effects.index(e) for e in fired if e.kind not in AS_WELL)
            return together({((len(changes), changes),): 1}, self.mortal(fired))

        return then(die(target, modifier, self.values(Kind.WOUND_REROLL), sure), after)

    def wounds(self, strength):
        wound = self.wound_roll(strength)

        def result(_face, hit, fired):
            own = {((0, ()),): 1} if self.values(Kind.AUTO_WOUND, fired) else wound
            if not hit or self.values(Kind.MORTAL_WOUNDS_INSTEAD, fired):
                own = {(): 1}
            extra = [so_many(rolled(text), wound) for text in self.values(Kind.EXTRA_HITS, fired)]
            return together(own, *extra, self.mortal(fired))

        return together(*[so_many(self.attacks(), self.attack(result))] * self.bearers)

    def strengths(self):
        text = self.last(Kind.STRENGTH, self.weapon.strength)
        own = max(1, self.bearer.strength + self.total(Kind.MODEL_STRENGTH_MODIFIER))
        relative = {"User": own, "x2": own * 2, "+1": own + 1}
        found = {relative[text]: 1} if text in relative else rolled(text)
        return each(found, lambda strength: max(1, strength + self.total(Kind.STRENGTH_MODIFIER)))

    def lose(self, unit, *, mortal):
        """One wound, on the first model that lives. A unit is the wounds that each has left."""
        if not any(unit):
            return {unit: 1}
        at = next(at for at, left in enumerate(unit) if left)
        model, effects = self.victims[at]
        rolls = [model.ignore_wounds or 7, *self.values(Kind.IGNORES_WOUNDS, effects)]
        rolls += self.values(Kind.IGNORES_MORTAL_WOUNDS, effects) * mortal
        hurt = (*unit[:at], unit[at] - 1, *unit[at + 1 :])
        return evenly(unit if face >= min(map(int, rolls)) else hurt for face in FACES)

    def saved(self, model, effects, ap):
        both = self.total(Kind.SAVE_MODIFIER, effects)
        armour = both + self.total(Kind.ARMOUR_MODIFIER, effects) - ap
        armour += self.cover * (1 + self.total(Kind.COVER_MODIFIER, effects))
        saves = [(model.save, armour)]
        if not self.values(Kind.IGNORES_INVULNERABLE):
            fields = [model.invulnerable, *map(int, self.values(Kind.INVULNERABLE, effects))]
            saves += [(field, both) for field in fields]
        rerolls = self.values(Kind.SAVE_REROLL, effects)
        return max(
            sum(chance for face, chance in die(*save, rerolls).items() if passes(face, *save))
            for save in saves
        )

    def strike(self, unit, changes, rolled_ap):
        if not any(unit) or self.values(Kind.NO_DAMAGE):
            return {unit: 1}
        at = next(at for at, left in enumerate(unit) if left)
        model, guards = self.victims[at]
        effects = self.always + [self.effects[place] for place in changes]
        ap = self.last(Kind.AP, str(-self.weapon.ap), effects)
        ap = max(
            0, (int(ap) if ap.isdecimal() else rolled_ap) - self.total(Kind.AP_MODIFIER, effects)
        )

        def damaged(damage):
            damage = max([damage, *map(int, self.values(Kind.LEAST_DAMAGE))])
            damage = max(1, damage + self.total(Kind.DAMAGE_MODIFIER, effects))
            if self.values(Kind.DAMAGE_HALVED, guards):
                damage = -(-damage // 2)
            spills, found = self.values(Kind.DAMAGE_CARRIES_OVER), {unit: 1}
            for _point in range(max(1, damage - self.total(Kind.DAMAGE_REDUCED, guards))):
                found = then(
                    found, lambda u: self.lose(u, mortal=False) if u[at] or spills else {u: 1}
                )
            return found

        text = self.last(Kind.DAMAGE, self.weapon.damage, effects)
        unsaved = then(rolled(text, bool(self.values(Kind.BETTER_DAMAGE))), damaged)
        saved = self.saved(model, guards, ap)
        return then({True: saved, False: 1 - saved}, lambda ok: {unit: 1} if ok else unsaved)

    def units(self):
        """The chances of what is left of the target. It can follow one rolled AP."""
        strike, lose = cache(self.strike), cache(self.lose)
        aps = [e.value for e in self.effects if e.kind is Kind.AP and not e.value.isdecimal()]

        @cache
        def resolve(wounds, ap):
            if not wounds:
                return {tuple(model.wounds for model, _effects in self.victims): 1}
            rank, changes = wounds[-1]
            before = resolve(wounds[:-1], ap)
            return then(
                before, lambda u: lose(u, mortal=True) if rank == 9 else strike(u, changes, ap)
            )

        wounds = then(self.strengths(), self.wounds)
        return then(rolled([*aps, "0"][0]), lambda ap: then(wounds, lambda all_: resolve(all_, ap)))

    def bearer_left(self):
        """The chances of the wounds that one bearer has left."""

        def result(face, _hit, fired):
            return {((face, tuple(map(self.effects.index, fired))),) if fired else (): 1}

        def harmed(dice):
            fired = [[self.effects[place] for place in places] for _face, places in dice]
            if any(self.values(Kind.BEARER_SLAIN, effects) for effects in fired):
                return {0: 1}
            once = [self.values(Kind.BEARER_WOUNDED_ONCE, effects) for effects in fired]
            texts = [
                text for effects in fired for text in self.values(Kind.BEARER_WOUNDED, effects)
            ]
            texts += next(filter(None, once), [])
            felt = evenly(
                () if face >= (self.bearer.ignore_wounds or 7) else (1,) for face in FACES
            )
            lost = together(*(so_many(rolled(text), felt) for text in texts))
            return each(lost, lambda wounds: max(0, self.bearer.wounds - len(wounds)))

        return then(so_many(self.attacks(), self.attack(result)), harmed)
