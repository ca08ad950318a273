"""The commands for abilities, given effects, command points and re-rolls."""

from msgspec import Struct

from rules.klaisus.battle.events.powers import Core
from rules.klaisus.battle.state import CarryOver
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.muster import Side

MAX_COMMAND_POINTS = 99
MAX_MODIFIER = 12


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class MortalWounds(_Command, frozen=True, tag="mortal-wounds"):
    unit: str
    amount: str = "1"
    reason: str = ""


class SetModifiers(_Command, frozen=True, tag="set-modifiers"):
    unit: str
    modifiers: Modifiers


class UseAbility(_Command, frozen=True, tag="use-ability"):
    unit: str
    place: int
    """Its index in ``in_force.abilities_of``."""


class GiveEffects(_Command, frozen=True, tag="give-effects"):
    unit: str
    name: str
    effects: tuple[Effect, ...]
    until: Until = Until.END_OF_PHASE
    side: Side | None = None
    """Who gives them, for an end that is in the giver's next turn. None for the unit's side."""


class EndEffects(_Command, frozen=True, tag="end-effects"):
    unit: str
    place: int | None
    """Its index in the unit's ``given``. None for its stored ``modifiers``."""


class TickAuras(_Command, frozen=True, tag="tick-auras"):
    unit: str
    auras: dict[str, bool]


class AskCasualties(_Command, frozen=True, tag="ask-casualties"):
    """Have the unit's owner asked who takes the wounds, or no longer."""

    unit: str
    asked: bool = True


class ChangeCommandPoints(_Command, frozen=True, tag="change-command-points"):
    side: Side
    change: int
    reason: str = ""


class OfferReroll(_Command, frozen=True, tag="offer-reroll"):
    """Have the carry-over re-roll offered on every roll, or on the key rolls alone."""

    side: Side
    every_roll: bool = True


class OfferCommandReroll(_Command, frozen=True, tag="offer-command-reroll"):
    """Say after which rolls the side is asked whether to buy a re-roll."""

    side: Side
    when: CarryOver


class UseCoreStratagem(_Command, frozen=True, tag="use-core-stratagem"):
    """For the re-roll, it pays for one that was made at the table."""

    side: Side
    stratagem: Core
    unit: str | None = None
    """The unit that fights next, or that passes its Morale test."""


class UseStratagem(_Command, frozen=True, tag="use-stratagem"):
    side: Side
    place: int
    """Its index among the army's own."""
