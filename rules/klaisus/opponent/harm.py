"""What one unit can do to another, in wounds, from the rules' own odds."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.klaisus.armies import Model, Weapon, WeaponType
from rules.klaisus.battle.in_force import in_force
from rules.klaisus.battle.psychic import SMITE_RANGE
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.weapons import PLAIN
from rules.klaisus.effects.conditions import Facts, Party, keywords_of
from rules.klaisus.effects.effect import Contact, Effect, Named
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.limits import BACKFIRES
from rules.klaisus.effects.planning import plan_target, plan_volley
from rules.klaisus.effects.selection import weapon_effects
from rules.klaisus.odds import expected_casualties
from rules.klaisus.volleys import Salvo, Volley

WEIGHED = frozenset(
    kind
    for kind in Kind
    if kind.topic in (Topic.NUMBER, Topic.HIT, Topic.WOUND, Topic.SAVE, Topic.DAMAGE, Topic.DEFENCE)
) | {Kind.COUNTS_AS_STATIONARY, Kind.SHOOTS_AFTER_ADVANCE}
"""The kinds of effect that these averages take in."""
_MODELS_IN_LINE = 5
"""Enough for one model's attacks not to run out of victims."""
_FIGHTING_AT_ONCE = 10
_SIZES = (1, 6, 10, 11, 20)
"""A unit's size is rounded down to one of these, so that few casualties call for new odds."""
_SMITE = 1.6
"""Its average mortal wounds, failures and some denials included."""


class Fighter(Struct, frozen=True, cache_hash=True):
    """A kind of model, with what conditions ask about its unit, and the effects on that unit."""

    party: Party
    profile: Model
    effects: tuple[Named, ...]
    round: int

    @classmethod
    def of(cls, unit: BattleUnit, kind: int, effects: tuple[Named, ...], round: int) -> "Fighter":
        profile, models = unit.sheet.models[kind], len(unit.living)
        size = max(size for size in _SIZES if size <= models)
        party = Party(keywords=keywords_of(unit.sheet), size=size, model=profile)
        whens = [named.effect.when for named in effects]
        timed = any(when.first_round or when.last_round for when in whens)
        return cls(party, profile, effects, max(1, round) if timed else 1)


class Strength(NamedTuple):
    """A unit as the odds see it. It is taken to keep the auras that it is in."""

    fighters: tuple[tuple[Fighter, int], ...]
    """Each kind of model and how many are left, the most numerous first."""

    @classmethod
    def of(cls, state: BattleState, unit: BattleUnit, more: Iterable[Effect] = ()) -> "Strength":
        """With ``more`` effects than it has."""
        held = (*(one.effect for one in in_force(state, unit)), *more)
        effects = tuple(Named("", effect) for effect in held if effect.kind in WEIGHED)
        kinds = Counter(model.kind for model in unit.living).most_common()
        return cls(tuple((Fighter.of(unit, k, effects, state.round), n) for k, n in kinds))

    @property
    def typical(self) -> Fighter:
        return self.fighters[0][0]

    def fighter(self, profile: Model) -> Fighter:
        return next(fighter for fighter, _count in self.fighters if fighter.profile == profile)


class Stance(NamedTuple):
    """How an attack is made."""

    move: MoveKind | None = None
    cover: bool = False
    overwatch: bool = False
    half_range: bool = False


_STILL = Stance()


class Fire(NamedTuple):
    """The wounds that some weapons add, up to a range."""

    inches: float
    wounds: float


@lru_cache(maxsize=16384)
def weapon_harm(
    fighter: Fighter,
    weapon: Weapon,
    victim: Fighter,
    stance: Stance = _STILL,
    attacks: int | None = None,
) -> float:
    """The average wounds from one model's weapon. In a fight it uses ``attacks``, or all."""
    facts = _facts(fighter, weapon, victim, stance)
    volley = plan_volley(facts, fighter.effects, victim.effects, attacks=attacks).volley
    target = plan_target(victim.profile, facts, victim.effects, volley).target
    return expected_casualties([Salvo(volley, (replace(target, count=_MODELS_IN_LINE),))]).wounds


@lru_cache(maxsize=4096)
def backfire(fighter: Fighter, weapon: Weapon, victim: Fighter, stance: Stance = _STILL) -> float:
    """About how many wounds one model loses by using its weapon."""
    if not any(effect.kind in BACKFIRES for effect in _effects(fighter, weapon)):
        return 0
    facts = _facts(fighter, weapon, victim, stance)
    volley, wounds = (
        plan_volley(facts, fighter.effects, victim.effects).volley,
        fighter.profile.wounds,
    )
    rolls = volley.weapons * float(volley.hit_rolls.mean * volley.shots.amount.mean)
    lost = 0.0
    for band in volley.on_hit:
        chance = _chance_of(volley, band.faces)
        once = wounds if band.bearer_slain else float(band.bearer_wounds_once.mean)
        lost += once * (1 - (1 - chance) ** rolls) + rolls * chance * float(band.bearer_wounds.mean)
    return min(lost, wounds)


def _chance_of(volley: Volley, faces: range) -> float:
    """That a hit die shows one of these faces, after its re-roll."""
    again = volley.hit.reroll_up_to
    return sum((face > again) / 6 + again / 36 for face in faces)


@lru_cache(maxsize=8192)
def firepower(
    unit: Strength,
    victim: Fighter,
    move: MoveKind | None = None,
    cover: bool = False,
    overwatch: bool = False,
) -> tuple[Fire, ...]:
    """The unit's guns and Smite, by range. Grenades are too small to plan a move for."""
    ranges: dict[float, float] = {}
    stance = Stance(move, cover, overwatch)
    for fighter, count in unit.fighters:
        for weapon, far in _best_profiles(fighter, victim, stance):
            closer = stance._replace(half_range=_range_matters(fighter, weapon))
            near = weapon_harm(fighter, weapon, victim, closer)
            for inches, harm in ((weapon.range, far), (weapon.range / 2, near - far)):
                if harm:
                    ranges[inches] = ranges.get(inches, 0) + harm * count
    if not overwatch and any(fighter.profile.casts for fighter, _count in unit.fighters):
        ranges[SMITE_RANGE] = ranges.get(SMITE_RANGE, 0) + _SMITE
    return tuple(Fire(*each) for each in sorted(ranges.items(), reverse=True))


@lru_cache(maxsize=8192)
def blows(unit: Strength, victim: Fighter) -> float:
    """The average wounds from a round of close combat, in which a horde's rear ranks wait."""
    total = sum(count * _strikes(fighter, victim) for fighter, count in unit.fighters)
    return total * min(1, _FIGHTING_AT_ONCE / sum(count for _fighter, count in unit.fighters))


def absorbed(wounds: float, left: int) -> float:
    """About how much of an average result lands on a unit with only so many wounds left."""
    sharpness = min(4, 1 + left / 2)
    return float(wounds / (1 + (wounds / left) ** sharpness) ** (1 / sharpness))


def _best_profiles(
    fighter: Fighter, victim: Fighter, stance: Stance
) -> Iterable[tuple[Weapon, float]]:
    """Of each gun, with its wounds at long range. A safe one comes before any other."""
    guns = [(gun, weapon_harm(fighter, gun, victim, stance)) for gun in _guns(fighter, stance.move)]
    guns.sort(key=lambda each: (not backfire(fighter, each[0], victim, stance), each[1]))
    return {gun.profile_of or gun.name: (gun, harm) for gun, harm in guns}.values()


def _guns(fighter: Fighter, move: MoveKind | None) -> list[Weapon]:
    weapons = fighter.profile.weapons
    free = any(named.effect.kind is Kind.SHOOTS_AFTER_ADVANCE for named in fighter.effects)
    if move is MoveKind.ADVANCE and not free:
        return [weapon for weapon in weapons if weapon.type is WeaponType.ASSAULT]
    guns = [w for w in weapons if w.type not in (WeaponType.MELEE, WeaponType.GRENADE)]
    return [gun for gun in guns if gun.type is not WeaponType.PISTOL] or guns


def _strikes(fighter: Fighter, victim: Fighter) -> float:
    """Its own attacks with its best weapon, and the extra attacks of each."""
    blades = [PLAIN, *(w for w in fighter.profile.weapons if w.type is WeaponType.MELEE)]
    extras = {
        blade: weapon_harm(fighter, blade, victim, _STILL, 0)
        for blade in blades
        if any(effect.kind is Kind.EXTRA_ATTACKS for effect in _effects(fighter, blade))
    }
    own = max(weapon_harm(fighter, blade, victim) - extras.get(blade, 0) for blade in blades)
    return own + sum(extras.values())


def _effects(fighter: Fighter, weapon: Weapon) -> list[Effect]:
    return [named.effect for named in (*weapon_effects(weapon), *fighter.effects)]


def _range_matters(fighter: Fighter, weapon: Weapon) -> bool:
    whens = (effect.when for effect in _effects(fighter, weapon))
    return weapon.type is WeaponType.RAPID_FIRE or any(
        when.half_range is not None or when.within or when.beyond for when in whens
    )


def _facts(fighter: Fighter, weapon: Weapon, victim: Fighter, stance: Stance) -> Facts:
    """A fight is taken to follow the fighter's charge."""
    melee = weapon.type is WeaponType.MELEE
    own = replace(
        fighter.party,
        moved=stance.move is not None,
        advanced=stance.move is MoveKind.ADVANCE,
        contact=frozenset([Contact.CHARGED] if melee else []),
    )
    return Facts(
        own=own,
        enemy=victim.party,
        weapon=weapon,
        overwatch=stance.overwatch,
        cover=stance.cover,
        half_range=stance.half_range,
        distance=weapon.range / 2 if stance.half_range else weapon.range,
        round=max(fighter.round, victim.round),
    )
