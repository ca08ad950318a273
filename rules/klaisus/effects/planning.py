"""What effects do to an attack. Battles, forecasts, exact odds and the opponent all start here.

``effects`` are those in force on the attacker, apart from the weapon's own, which are added here.
``defences`` are those in force on the target. Neither need be sifted by kind or by condition.
``facts`` are the attacker's, and must have the weapon and its bearer, ``facts.own.model``.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.klaisus.amounts import Amount, amount, is_relative, strength
from rules.klaisus.armies import Model, Weapon, WeaponType
from rules.klaisus.attacks import AUTOMATIC, IMPOSSIBLE, Need, need, rerolled_up_to
from rules.klaisus.effects import triggers
from rules.klaisus.effects.conditions import Facts, holds
from rules.klaisus.effects.effect import Named, Step
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.selection import Selection, added, holding, weapon_effects
from rules.klaisus.volleys import ONE, Blow, OnHit, OnWound, Target, Throw, Volley

OVERWATCH = 6


class Aim(NamedTuple):
    """Where the roll needed to hit comes from."""

    skill: int | None
    modifier: int = 0
    """All of them, with the two penalties below."""
    unsteady: bool = False
    """-1 for moving with a Heavy weapon, or Advancing with an Assault weapon."""
    both_profiles: bool = False


class Plan(NamedTuple):
    volley: Volley
    aim: Aim
    acted: tuple[Named, ...]
    """The effects that went into it, the target's included. Some wait for a trigger."""


class Defence(NamedTuple):
    target: Target
    acted: tuple[Named, ...]


class Allowance(NamedTuple):
    """What a melee weapon does to its bearer's number of attacks."""

    extra: Amount
    most: int | None
    """With this weapon, the extra ones included."""


def plan_volley(
    facts: Facts,
    effects: Sequence[Named] = (),
    defences: Sequence[Named] = (),
    *,
    models: int = 1,
    attacks: int | None = None,
) -> Plan:
    """The attacks of like ``models``. In a fight, each uses ``attacks`` of its own, or all."""
    return _Planner(facts, effects, defences).plan(models, attacks)


def plan_target(
    model: Model, facts: Facts, defences: Sequence[Named] = (), volley: Volley | None = None
) -> Defence:
    """One whole model of the target. Wounds that come from no attack have no weapon or volley."""
    facts = facts.for_target(model)
    blows = volley.blows if volley and defences else ()
    first, *others = [_defence(model, _dealing(facts, blow), defences) for blow in blows] or [
        _defence(model, facts, defences)
    ]
    otherwise = tuple(
        (blow, other.target)
        for blow, other in zip(blows[1:], others, strict=True)
        if other.target != first.target
    )
    acted = dict.fromkeys(named for each in (first, *others) for named in each.acted)
    return Defence(replace(first.target, otherwise=otherwise), tuple(acted))


def own_attacks(facts: Facts, effects: Sequence[Named] = ()) -> Amount:
    """The bearer's Attacks, which it shares among its melee weapons."""
    return _Planner(facts, effects).own_attacks()


def allowance(facts: Facts, effects: Sequence[Named] = ()) -> Allowance:
    return _Planner(facts, effects).allowance()


def usable(facts: Facts, effects: Sequence[Named] = ()) -> bool:
    """False if the weapon is only for some condition that does not hold."""
    return _Planner(facts, effects).usable()


def granted(kind: Kind, facts: Facts, effects: Sequence[Named] = ()) -> list[Named]:
    """The weapon's and the attacker's effects of one kind that hold."""
    return _Planner(facts, effects).ours.every(kind)


class _Planner:
    def __init__(
        self, facts: Facts, effects: Sequence[Named], defences: Sequence[Named] = ()
    ) -> None:
        if facts.weapon is None or facts.own.model is None:
            raise ValueError("An attack needs a weapon and its bearer.")
        self.weapon: Weapon = facts.weapon
        self.bearer: Model = facts.own.model
        self.built_in = weapon_effects(self.weapon)
        self.all = (*self.built_in, *effects)
        self.steadied: list[Named] = []
        if facts.melee:
            facts = replace(facts, cover=False, half_range=False)
        elif facts.own.moved or facts.own.mates_moved or facts.own.advanced:
            still = (named for named in self.all if named.effect.kind is Kind.COUNTS_AS_STATIONARY)
            self.steadied = holding(still, facts)[:1]
            if self.steadied:
                own = replace(facts.own, moved=False, mates_moved=False, advanced=False)
                facts = replace(facts, own=own)
        self.facts = facts
        self.held = holding(self.all, facts)
        self.standing = [named for named in self.held if named.effect.on is None]
        self.ours = Selection(self.standing)
        self.theirs = Selection(holding(defences, facts.for_target()) if defences else ())

    def plan(self, models: int, attacks: int | None) -> Plan:
        ours = self.ours
        weapons, shots = self._number(attacks)
        hit, aim, on_hit = self._hit()
        wounds_on = int(ours.last(Kind.WOUNDS_ON) or 0) or None
        modifier = ours.total(Kind.WOUND_MODIFIER) + self.theirs.total(Kind.TO_BE_WOUNDED)
        volley = Volley(
            weapons=models * weapons * self.usable(),
            shots=shots,
            per_bearer=max(1, weapons) if any(band.harms_bearer for band in on_hit) else 1,
            hit_rolls=amount(ours.last(Kind.HIT_ROLLS) or "1"),
            hit=hit,
            on_hit=on_hit,
            strength=ONE if wounds_on else self._strength(),
            wounds_on=wounds_on,
            always_wounds_on=ours.lowest(Kind.ALWAYS_WOUNDS_ON),
            wound_modifier=modifier,
            wound_reroll=ours.reroll(Kind.WOUND_REROLL),
            on_wound=self._on_wound(modifier),
            blow=self._blow(ours),
            cover=self.facts.cover and not ours.has(Kind.IGNORES_COVER),
            ignores_invulnerable=ours.has(Kind.IGNORES_INVULNERABLE),
        )
        acted = dict.fromkeys((*self.steadied, *ours.acted, *self.theirs.acted))
        return Plan(volley, aim, tuple(acted))

    def usable(self) -> bool:
        limits = (named.effect for named in self.all if named.effect.kind is Kind.ONLY_WHEN)
        return all(holds(effect.when, self.facts) for effect in limits)

    def own_attacks(self) -> Amount:
        return _changed(amount(self.bearer.attacks), self.ours.total(Kind.ATTACKS_MODIFIER))

    def allowance(self) -> Allowance:
        extra = [
            amount(named.effect.value)
            for named in self.ours.every(Kind.EXTRA_ATTACKS)
            for _copy in range(self._copies(named))
        ]
        limits = self.ours.every(Kind.MOST_ATTACKS)
        most = min((int(one.effect.value) * self._copies(one) for one in limits), default=None)
        return Allowance(added(*extra), most)

    def _copies(self, named: Named) -> int:
        """Each of two melee weapons has its rule, unless that rule is about the pair."""
        each = self.facts.melee and named in self.built_in and not named.effect.when.paired
        return self.weapon.count if each else 1

    def _number(self, attacks: int | None) -> tuple[int, Throw]:
        """One model's rolls for its number of attacks. A fixed number is so many single shots."""
        ours, weapon, rolls = self.ours, self.weapon, 1
        if self.facts.melee:
            base = self.own_attacks() if attacks is None else Amount((), attacks)
        else:
            base, rolls = amount(ours.last(Kind.SHOTS) or weapon.shots), weapon.count
            if weapon.type is WeaponType.RAPID_FIRE and (
                self.facts.half_range or ours.has(Kind.RAPID_FIRE_AT_FULL_RANGE)
            ):
                rolls *= 2
        if base.dice and ours.has(Kind.FULL_SHOTS):
            base = Amount((), base.highest)
        better = bool(base.dice) and ours.has(Kind.BETTER_SHOTS)
        least = ours.highest(Kind.LEAST_SHOTS, base.lowest)
        extra, most = self.allowance()
        shots = _throw(added(base, extra), better, least + extra.lowest, most)
        return (rolls, shots) if shots.dice else (rolls * shots.lowest, Throw(ONE))

    def _hit(self) -> tuple[Need, Aim, tuple[OnHit, ...]]:
        ours = self.ours
        if ours.has(Kind.AUTO_HIT):
            return AUTOMATIC, Aim(None), ()
        aim = self._aim()
        if aim.skill is None:
            return IMPOSSIBLE, aim, ()
        reroll = ours.reroll(Kind.HIT_REROLL)
        hit = need(aim.skill, aim.modifier, reroll)
        if hit.impossible and ours.has(Kind.SIXES_HIT):
            hit = Need(6, rerolled_up_to(aim.skill, 6, reroll))
        on_hit = tuple(triggers.on_hit(self.held, hit, aim.modifier, ours.acted))
        if hit.impossible and on_hit:
            hit = Need(hit.face, rerolled_up_to(aim.skill, hit.face, reroll))
        return hit, aim, on_hit

    def _aim(self) -> Aim:
        ours, facts, bearer = self.ours, self.facts, self.bearer
        skill = bearer.weapon_skill if facts.melee else bearer.ballistic_skill
        if facts.overwatch and skill is not None:
            return Aim(ours.lowest(Kind.OVERWATCH_HITS_ON, OVERWATCH))
        skill = int(ours.last(Kind.HITS_ON) or 0) or skill
        if facts.overwatch:
            return Aim(skill and OVERWATCH)
        if ours.has(Kind.IGNORES_HIT_MODIFIERS):
            return Aim(skill)
        if ours.has(Kind.IGNORES_HIT_PENALTIES):
            return Aim(skill, ours.bonus(Kind.HIT_MODIFIER) + self.theirs.bonus(Kind.TO_BE_HIT))
        unsteady = self._unsteady()
        modifier = ours.total(Kind.HIT_MODIFIER) + self.theirs.total(Kind.TO_BE_HIT)
        return Aim(skill, modifier - unsteady - facts.both_profiles, unsteady, facts.both_profiles)

    def _unsteady(self) -> bool:
        own, kind = self.facts.own, self.weapon.type
        if kind is WeaponType.ASSAULT:
            return own.advanced and not self.ours.has(Kind.NO_ADVANCE_PENALTY)
        return kind is WeaponType.HEAVY and own.moved and not self.ours.has(Kind.NO_MOVE_PENALTY)

    def _strength(self) -> Amount:
        text = self.ours.last(Kind.STRENGTH) or self.weapon.strength
        bonus = self.ours.total(Kind.MODEL_STRENGTH_MODIFIER) if is_relative(text) else 0
        base = strength(text, max(1, self.bearer.strength + bonus))
        return _changed(base, self.ours.total(Kind.STRENGTH_MODIFIER))

    def _on_wound(self, modifier: int) -> tuple[OnWound, ...]:
        found = []
        for faces, fired in triggers.bands(self.held, Step.WOUND, modifier, succeeds_on=2):
            self.ours.acted += fired
            these = Selection((*self.standing, *fired))
            mortal = Selection(fired)
            found.append(
                OnWound(
                    faces=faces,
                    causes=triggers.names(fired),
                    blow=None if mortal.has(Kind.MORTAL_WOUNDS_INSTEAD) else self._blow(these),
                    mortal_wounds=triggers.mortal_wounds(mortal),
                )
            )
        return tuple(found)

    def _blow(self, these: Selection) -> Blow | None:
        if these.has(Kind.NO_DAMAGE):
            return None
        ap = amount(these.last(Kind.AP) or str(-self.weapon.ap))
        damage = amount(these.last(Kind.DAMAGE) or self.weapon.damage)
        if not damage.highest:
            return None
        better = bool(damage.dice) and these.has(Kind.BETTER_DAMAGE)
        least = these.highest(Kind.LEAST_DAMAGE, damage.lowest)
        more = these.total(Kind.DAMAGE_MODIFIER)
        return Blow(
            ap=_throw(Amount(ap.dice, ap.plus - these.total(Kind.AP_MODIFIER))),
            damage=_throw(Amount(damage.dice, damage.plus + more), better, max(1, least + more)),
            carries_over=these.has(Kind.DAMAGE_CARRIES_OVER),
        )


def _dealing(facts: Facts, blow: Blow) -> Facts:
    """Conditions on a weapon's Damage read that of the blow."""
    damage = "D6" if blow.damage.dice else str(min(blow.damage.lowest, 99))
    return replace(facts, weapon=facts.weapon and replace(facts.weapon, damage=damage))


def _defence(model: Model, facts: Facts, defences: Sequence[Named]) -> Defence:
    these = Selection(holding(defences, facts))
    target = Target(
        toughness=max(1, model.toughness + these.total(Kind.TOUGHNESS_MODIFIER)),
        wounds=model.wounds,
        save=model.save,
        invulnerable=these.lowest(Kind.INVULNERABLE, model.invulnerable),
        ignore_wounds=these.lowest(Kind.IGNORES_WOUNDS, model.ignore_wounds),
        ignore_mortal_wounds=these.lowest(Kind.IGNORES_MORTAL_WOUNDS),
        save_modifier=these.total(Kind.SAVE_MODIFIER),
        armour_modifier=these.total(Kind.ARMOUR_MODIFIER),
        cover_bonus=1 + (these.total(Kind.COVER_MODIFIER) if facts.cover else 0),
        save_reroll=these.reroll(Kind.SAVE_REROLL),
        damage_halved=these.has(Kind.DAMAGE_HALVED),
        damage_reduced=these.total(Kind.DAMAGE_REDUCED),
    )
    return Defence(target, tuple(these.acted))


def _changed(base: Amount, change: int) -> Amount:
    """No penalty takes it below 1."""
    return Amount(base.dice, max(base.plus + change, 1 - len(base.dice))) if change else base


def _throw(base: Amount, better: bool = False, least: int = 0, most: int | None = None) -> Throw:
    """Without the limits that cannot matter, so that like attacks are equal and roll together."""
    throw = Throw(base, better, least, most)
    if throw.lowest == throw.highest:
        return Throw(Amount((), throw.lowest))
    binds = most is not None and most < base.highest
    return Throw(base, better, least if least > base.lowest else 0, most if binds else None)
