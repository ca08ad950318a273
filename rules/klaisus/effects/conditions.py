"""Whether an effect's conditions hold, given the facts of the moment."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.klaisus.amounts import amount
from rules.klaisus.armies import Model, Unit, Weapon, WeaponType
from rules.klaisus.effects.effect import Contact, Keywords, When

_ALWAYS = When()


class Party(Struct, frozen=True, kw_only=True):
    """A unit, as conditions see it."""

    keywords: frozenset[str] = frozenset()
    """Faction keywords too."""
    size: int = 1
    model: Model | None = None
    """The model in question. For the target of an attack, its commonest."""
    moved: bool = False
    """That model moved this turn. An Advance is a move."""
    mates_moved: bool = False
    """Its unit made a move, whether or not that model did."""
    advanced: bool = False
    contact: frozenset[Contact] = frozenset()


class Facts(Struct, frozen=True, kw_only=True):
    """What is so, for the unit that an effect is on. A condition on a fact that is None fails."""

    own: Party = Party()
    enemy: Party | None = None
    weapon: Weapon | None = None
    overwatch: bool = False
    both_profiles: bool = False
    """The bearer fires both profiles of this combi-weapon."""
    cover: bool = False
    """The target of the attack is in cover."""
    half_range: bool = False
    distance: float | None = None
    """Inches to the enemy. Any figure on the right side of each of ``ranges`` will do."""
    round: int = 1

    @property
    def melee(self) -> bool:
        return self.weapon is not None and self.weapon.type is WeaponType.MELEE

    def for_target(self, model: Model | None = None) -> "Facts":
        """The same attack as its target sees it, or as one of that unit's models does."""
        target = self.enemy or Party()
        return replace(self, own=replace(target, model=model or target.model), enemy=self.own)


def keywords_of(unit: Unit) -> frozenset[str]:
    return frozenset((*unit.keywords, *unit.factions))


def matches(wanted: Keywords, keywords: frozenset[str]) -> bool:
    return all(not keywords.isdisjoint(group) for group in wanted)


def holds(when: When, facts: Facts) -> bool:
    return when == _ALWAYS or (
        _of_own(when, facts.own)
        and _of_enemy(when, facts.enemy)
        and _of_weapon(when, facts.weapon)
        and _of_distance(when, facts.distance)
        and when.overwatch in (None, facts.overwatch)
        and when.cover in (None, facts.cover)
        and when.half_range in (None, facts.half_range)
        and _between(when.first_round, facts.round, when.last_round)
    )


def may_hold_with(when: When, weapon: Weapon) -> bool:
    """False if it is about other weapons. A trigger may yet change this one's Damage."""
    return _of_weapon(replace(when, most_damage=None), weapon)


def ranges(conditions: Iterable[When]) -> list[int]:
    """The distances, nearest first, at which one of these starts or stops holding."""
    limits = {limit for when in conditions for limit in (when.within, when.beyond)}
    return sorted(limit for limit in limits if limit is not None)


def _of_own(when: When, own: Party) -> bool:
    return (
        matches(when.has, own.keywords)
        and (not when.models or _is_named(when.models, _names_of(own.model)))
        and _between(when.least_models, own.size, None)
        and when.moved in (None, own.moved)
        and when.unit_moved in (None, own.moved or own.mates_moved)
        and when.advanced in (None, own.advanced)
        and (not when.contact or not own.contact.isdisjoint(when.contact))
    )


def _of_enemy(when: When, enemy: Party | None) -> bool:
    sizes = when.enemy_least_models, when.enemy_most_models
    if enemy is None:
        figures = (*sizes, when.enemy_worst_save)
        return not (when.enemy_has or when.enemy_lacks) and figures == (None, None, None)
    save = enemy.model.save if enemy.model else None
    return (
        matches(when.enemy_has, enemy.keywords)
        and enemy.keywords.isdisjoint(when.enemy_lacks)
        and _between(sizes[0], enemy.size, sizes[1])
        and (when.enemy_worst_save is None or (save is not None and save <= when.enemy_worst_save))
    )


def _of_weapon(when: When, weapon: Weapon | None) -> bool:
    if weapon is None:
        figures = when.melee, when.paired, when.most_damage
        return not (when.weapons or when.weapon_types) and figures == (None, None, None)
    damage = amount(weapon.damage)
    return (
        when.melee in (None, weapon.type is WeaponType.MELEE)
        and (not when.weapons or _is_named(when.weapons, (weapon.name, weapon.profile_of)))
        and (not when.weapon_types or weapon.type in when.weapon_types)
        and when.paired in (None, weapon.count > 1)
        and (when.most_damage is None or (not damage.dice and damage.plus <= when.most_damage))
    )


def _of_distance(when: When, distance: float | None) -> bool:
    if distance is None:
        return when.within is None and when.beyond is None
    return _between(None, distance, when.within) and (when.beyond is None or distance > when.beyond)


def _between(least: int | None, value: float, most: int | None) -> bool:
    return (least is None or value >= least) and (most is None or value <= most)


def _names_of(model: Model | None) -> tuple[str, ...]:
    if model is None:
        return ()
    weapons = (name for weapon in model.weapons for name in (weapon.name, weapon.profile_of))
    return (model.name, *model.wargear, *weapons)


def _is_named(wanted: Iterable[str], names: Iterable[str]) -> bool:
    return not {name.casefold() for name in names if name}.isdisjoint(map(str.casefold, wanted))
