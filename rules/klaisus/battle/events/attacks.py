"""The events of an attack: who made it, its dice, and the wounds that it took."""

from enum import StrEnum

from msgspec import Struct

from rules.klaisus.battle.state import AttackKind
from rules.klaisus.rolling import Rolled


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class Step(StrEnum):
    """What a pool of dice is rolled for."""

    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    IGNORE = "ignore"
    RETURN = "return"


class Quantity(StrEnum):
    """What dice are added up for."""

    ATTACKS = "attacks"
    HIT_ROLLS = "hit-rolls"
    STRENGTH = "strength"
    DAMAGE = "damage"
    EXTRA_HITS = "extra-hits"
    AP = "ap"
    MORTAL_WOUNDS = "mortal-wounds"
    REGAINED = "regained"


class Shot(_Event, frozen=True, tag="shot"):
    unit: str
    overwatch: bool = False


class Fought(_Event, frozen=True, tag="fought"):
    unit: str
    first: bool = False
    """It fights among the chargers, so the enemy may pay to fight next."""


class Attacked(_Event, frozen=True, tag="attacked"):
    unit: str
    target: str
    weapon: str
    """Its name; empty for the plain melee weapon."""
    attacks: int
    cover: bool = False
    band: bool = False
    """Whether all the sentries attack, and ``unit`` is only the first of them."""


class AttackMade(_Event, frozen=True, tag="attack-made"):
    """An attack in the light mode. Its dice, if the app saw them, and its casualties follow."""

    units: tuple[str, ...]
    """One unit, or the sentries."""
    target: str
    kind: AttackKind
    harmless: bool = False
    """It was rolled at the table, and cost the target nothing."""


class PoolRolled(_Event, frozen=True, tag="pool-rolled"):
    step: Step
    rolled: Rolled


class AmountRolled(_Event, frozen=True, tag="amount-rolled"):
    quantity: Quantity
    total: int
    faces: tuple[int, ...] = ()
    apart: bool = False
    """``faces`` are separate results, not dice. They always are for Damage."""


class MortallyWounded(_Event, frozen=True, tag="mortally-wounded"):
    unit: str
    wounds: int
    reason: str = ""


class Damaged(_Event, frozen=True, tag="damaged"):
    unit: str
    wounds: dict[str, int]
    """What each model that lost any has left. With none it is slain."""
