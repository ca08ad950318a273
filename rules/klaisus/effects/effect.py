"""An effect: what changes, when, for whom and for how long."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.effects.kinds import Kind

Keywords: TypeAlias = tuple[tuple[str, ...], ...]
"""A unit matches if it has a keyword of each group. Faction keywords count. All are in capitals."""


class _Data(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Step(StrEnum):
    HIT = "hit"
    WOUND = "wound"


class Trigger(_Data, frozen=True, kw_only=True):
    """A roll of ``face`` or more, after modifiers. With a ``face`` of 1, any that succeeds."""

    step: Step
    face: int
    or_less: bool = False
    unmodified: bool = False


class Contact(StrEnum):
    """How a unit came into combat this turn."""

    CHARGED = "charged"
    WAS_CHARGED = "was-charged"
    INTERVENED = "intervened"


class When(_Data, frozen=True, kw_only=True):
    """Conditions that must all hold. One left at its default is not asked.

    The enemy is the other unit in an attack: its target, or for a defence, its maker.
    """

    melee: bool | None = None
    overwatch: bool | None = None
    weapons: tuple[str, ...] = ()
    """The weapon's name, or that of the weapon whose profile it is, is one of these."""
    weapon_types: tuple[str, ...] = ()
    """Codes of ``WeaponType``."""
    paired: bool | None = None
    """The bearer has two of the weapon."""
    most_damage: int | None = None
    """The weapon's Damage is a fixed number, and no more than this."""

    enemy_has: Keywords = ()
    enemy_lacks: tuple[str, ...] = ()
    """It has none of these keywords."""
    enemy_least_models: int | None = None
    enemy_most_models: int | None = None
    enemy_worst_save: int | None = None
    """Its Save is this or better."""
    cover: bool | None = None
    half_range: bool | None = None
    within: int | None = None
    beyond: int | None = None

    has: Keywords = ()
    """The unit that the effect is on."""
    models: tuple[str, ...] = ()
    """Only its models that have one of these as their name, a weapon or wargear.

    In an effect that has a reach, these are the models that give it.
    """
    least_models: int | None = None
    moved: bool | None = None
    """The model in question."""
    unit_moved: bool | None = None
    """Any model of its unit."""
    advanced: bool | None = None
    contact: tuple[Contact, ...] = ()
    """Any of these."""
    first_round: int | None = None
    last_round: int | None = None


class Whom(StrEnum):
    AURA = "aura"
    """Every matching unit within range."""
    CHOSEN = "chosen"
    """One matching unit, which the player picks."""
    CLOSEST = "closest"
    ARMY = "army"
    """Every matching unit, wherever it is."""


PICKED = (Whom.CHOSEN, Whom.CLOSEST)


class Reach(_Data, frozen=True, kw_only=True):
    """The units that an effect goes to. They may include the one that gives it."""

    whom: Whom
    enemy: bool = False
    inches: int | None = None
    wholly: bool = False
    visible: bool = False
    """A unit that is picked, or is the closest, must be in the giver's sight."""
    keywords: Keywords = ()


class Until(StrEnum):
    END_OF_ATTACK = "end-of-attack"
    END_OF_PHASE = "end-of-phase"
    END_OF_TURN = "end-of-turn"
    NEXT_TURN = "next-turn"
    """The start of the giver's next turn."""
    NEXT_PHASE = "next-phase"
    """The start of the phase that it was given in, in the giver's next turn."""
    END_OF_BATTLE = "end-of-battle"


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    value: str = ""
    """What ``kind.takes`` says."""
    on: Trigger | None = None
    when: When = When()
    to: Reach | None = None
    """None for the weapon or the unit that has it."""
    until: Until | None = None
    """None for an effect that is always on. Any other has to be given: by a tap, a power or CP."""


class Named(Struct, frozen=True):
    """An effect, with the name of the weapon, ability, power or stratagem that it comes from."""

    name: str
    effect: Effect
