"""Effects that a unit holds until an end, and the events of the effects on a unit."""

from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase


class Given(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    """Empty for the plain modifiers that a referee typed."""
    effects: tuple[Effect, ...]
    until: Until
    side: Side
    """The giver's."""
    giver: str | None = None
    """The unit whose ability or power it is."""
    round: int
    turn: Side
    phase: Phase
    """With ``round`` and ``turn``, when it was given."""
    untimed: bool = False
    """The light mode did not know the phase. It is that of the next attack or power."""


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class EffectsGiven(_Event, frozen=True, tag="effects-given"):
    unit: str
    given: Given


class EffectsEnded(_Event, frozen=True, tag="effects-ended"):
    unit: str
    given: Given
    expired: bool = True
    """False when the referee ended it."""


class AurasJudged(_Event, frozen=True, tag="auras-judged"):
    unit: str
    auras: dict[str, bool]
    """Whether the unit is in each aura, by its key."""


class EffectsActed(_Event, frozen=True, tag="unit-effects-acted"):
    """Names the effects that changed the unit's move, roll or test which follows."""

    unit: str
    names: tuple[str, ...]


class AbilityUsed(_Event, frozen=True, tag="ability-used"):
    unit: str
    name: str


class CasualtiesAsked(_Event, frozen=True, tag="casualties-asked"):
    unit: str
    asked: bool


class HeldBack(_Event, frozen=True, tag="held-back"):
    """They will arrive later, by an ability."""

    units: tuple[str, ...]


class MoralePassed(_Event, frozen=True, tag="morale-passed"):
    """Its effects leave it no test to fail."""

    unit: str


class ModelsReturned(_Event, frozen=True, tag="models-returned"):
    unit: str
    models: tuple[str, ...]


class WoundsRegained(_Event, frozen=True, tag="wounds-regained"):
    model: str
    regained: int


UnitEvent: TypeAlias = (
    EffectsGiven
    | EffectsEnded
    | AurasJudged
    | EffectsActed
    | AbilityUsed
    | CasualtiesAsked
    | HeldBack
    | MoralePassed
    | ModelsReturned
    | WoundsRegained
)
