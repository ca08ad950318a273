"""What the reader must know about a text besides its words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from rules.klaisus.armies import WeaponType


class Source(Enum):
    WEAPON = auto()
    ABILITY = auto()
    POWER = auto()
    SMITE = auto()
    """A roster's own wording of that power, which gives effects only where it differs."""


@dataclass(frozen=True)
class Context:
    source: Source = Source.WEAPON
    bearers: Collection[str] = ()
    """Names that stand for "this model" or "this unit"."""
    weapons: Collection[str] = ()
    """In a weapon's rule, names that stand for "this weapon". Elsewhere, the unit's weapons."""
    keywords: Collection[str] = ()
    """The roster's keywords, which are then recognised in small letters and in the plural."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """The roster's rules by name. A sentence that is only a name is looked up here first."""
    weapon_type: WeaponType | None = None
    """That of the weapon whose rule it is. A change to another type is then left unread."""
    gear: str = ""
    """The stems of all that a weapon's bearer carries, run together. Empty if that is not known."""
    models: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Names that stand for only some of the unit's models, each with its ``When.models``."""
    items: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Its wargear, likewise. An item that all its models have needs no ``When.models``."""
    holders: tuple[str, ...] = ()
    """The ``When.models`` of those that have the ability, if not all do."""
    bolt_weapons: tuple[str, ...] | None = None
    """The roster's Rapid Fire weapons that have "bolt" in their name. None if not known."""
    may_have_bolt_relics: bool = True
    """One of its CHARACTERS has another Rapid Fire weapon, which a rule may count among those."""
