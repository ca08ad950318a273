"""What effects did to an attack."""

from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.effects.effect import Named, Step


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class EffectsApplied(_Event, frozen=True, tag="effects-applied"):
    """They changed the rolls that follow."""

    effects: tuple[Named, ...]


class Triggered(_Event, frozen=True, tag="triggered"):
    step: Step
    names: tuple[str, ...]
    dice: int
    """How many of them set those effects off."""


class Backfired(_Event, frozen=True, tag="backfired"):
    """The bearer's wounds follow."""

    model: str
    weapon: str


class WeaponSpent(_Event, frozen=True, tag="weapon-spent"):
    """It may be used once a battle."""

    unit: str
    models: tuple[str, ...]
    weapon: str


AttackEvent: TypeAlias = EffectsApplied | Triggered | Backfired | WeaponSpent
