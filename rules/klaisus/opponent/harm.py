"""What one unit can do to another, in wounds, from the rules' own odds."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.klaisus.armies import Model, Role, Unit, Weapon, WeaponType
from rules.klaisus.battle.abilities import offence
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.psychic import SMITE_RANGE
from rules.klaisus.battle.state import Activity, BattleUnit, Figure, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.weapons import PLAIN
from rules.klaisus.muster import Side
from rules.klaisus.odds import expected_casualties
from rules.klaisus.volleys import Salvo

_MODELS_IN_LINE = 5
"""Enough for one model's attacks not to run out of victims."""
_FIGHTING_AT_ONCE = 10
_SMITE = 1.6
"""Its average mortal wounds, failures and some denials included."""


class Fighter(NamedTuple):
    """A kind of model, with its unit's abilities."""

    profile: Model
    modifiers: Modifiers


class Strength(NamedTuple):
    """A unit as the odds see it, wherever it stands."""

    fighters: tuple[tuple[Fighter, int], ...]
    """Each kind of model and how many are left, the most numerous first."""

    @classmethod
    def of(cls, unit: BattleUnit) -> "Strength":
        kinds = Counter(model.kind for model in unit.living).most_common()
        return cls(tuple((Fighter(unit.sheet.models[k], unit.modifiers), n) for k, n in kinds))

    @property
    def typical(self) -> Fighter:
        return self.fighters[0][0]


class Fire(NamedTuple):
    """The wounds that some weapons add, up to a range."""

    inches: float
    wounds: float


@lru_cache(maxsize=8192)
def weapon_harm(
    fighter: Fighter,
    weapon: Weapon,
    victim: Fighter,
    move: MoveKind | None = None,
    cover: bool = False,
    overwatch: bool = False,
) -> float:
    """The average wounds from one model's weapon, at long range."""
    unit, target = _specimen(fighter, move), _specimen(victim, None)
    strike = Strike(unit, target, offence(fighter.modifiers), overwatch=overwatch)
    volley = strike.volley(Group(weapon, unit.models, cover=cover))
    line = replace(strike.defence(target.models[0]), count=_MODELS_IN_LINE)
    return expected_casualties([Salvo(volley, (line,))]).wounds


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
    for fighter, count in unit.fighters:
        best: dict[str, tuple[float, Weapon]] = {}
        for weapon in _guns(fighter.profile, move):
            harm = weapon_harm(fighter, weapon, victim, move, cover, overwatch)
            key = weapon.profile_of or weapon.name
            if key not in best or harm > best[key][0]:
                best[key] = harm, weapon
        for harm, weapon in best.values():
            rapid = weapon.type is WeaponType.RAPID_FIRE
            for inches in (weapon.range, weapon.range / 2) if rapid else (weapon.range,):
                ranges[inches] = ranges.get(inches, 0) + harm * count
    if not overwatch and any(fighter.profile.casts for fighter, _count in unit.fighters):
        ranges[SMITE_RANGE] = ranges.get(SMITE_RANGE, 0) + _SMITE
    return tuple(Fire(*each) for each in sorted(ranges.items(), reverse=True))


@lru_cache(maxsize=8192)
def blows(unit: Strength, victim: Fighter) -> float:
    """The average wounds from a round of close combat, in which a horde's rear ranks wait."""
    total = sum(
        count * max(weapon_harm(fighter, weapon, victim) for weapon in _blades(fighter.profile))
        for fighter, count in unit.fighters
    )
    return total * min(1, _FIGHTING_AT_ONCE / sum(count for _fighter, count in unit.fighters))


def absorbed(wounds: float, left: int) -> float:
    """About how much of an average result lands on a unit with only so many wounds left."""
    sharpness = min(4, 1 + left / 2)
    return float(wounds / (1 + (wounds / left) ** sharpness) ** (1 / sharpness))


def _guns(profile: Model, move: MoveKind | None) -> list[Weapon]:
    if move is MoveKind.ADVANCE:
        return [weapon for weapon in profile.weapons if weapon.type is WeaponType.ASSAULT]
    guns = [w for w in profile.weapons if w.type not in (WeaponType.MELEE, WeaponType.GRENADE)]
    return [gun for gun in guns if gun.type is not WeaponType.PISTOL] or guns


def _blades(profile: Model) -> list[Weapon]:
    return [PLAIN, *(weapon for weapon in profile.weapons if weapon.type is WeaponType.MELEE)]


def _specimen(fighter: Fighter, move: MoveKind | None) -> BattleUnit:
    return BattleUnit(
        id="",
        side=Side.ATTACKER,
        sheet=Unit(name="", power_level=0, role=Role.OTHER, models=(fighter.profile,)),
        models=(Figure("", 0, fighter.profile.wounds),),
        activity=Activity(move=move),
        modifiers=fighter.modifiers,
    )
