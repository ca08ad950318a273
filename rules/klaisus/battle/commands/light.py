"""The commands of the light mode, which say what happened at the table."""

from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.battle.commands.turns import Volley
from rules.klaisus.battle.state import AttackKind, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.effects.effect import Contact, Effect
from rules.klaisus.muster import Side


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class SetMode(_Command, frozen=True, tag="set-mode"):
    light: bool


class Losses(Struct, frozen=True, omit_defaults=True):
    """What a unit lost at the table. Each model falls before the next one loses a wound."""

    wounds: int
    first: tuple[str, ...] = ()
    """The models that take them first. The others follow in the usual order."""


class MarkLosses(_Command, frozen=True, tag="mark-losses"):
    """Casualties, however caused. The sentries count as one unit."""

    unit: str
    losses: Losses
    loud: bool | None = None
    """Before the alarm, whether a shot or a psychic power caused them."""


class Attack(_Command, frozen=True, tag="attack"):
    """One unit's attack on another, with every fact stated. All the sentries attack together."""

    unit: str
    target: str
    kind: AttackKind = AttackKind.SHOOTING
    volleys: tuple[Volley, ...] = ()
    """Empty for the usual weapons."""
    cover: bool = False
    move: MoveKind | None = None
    """How the unit moved this turn. None if it stood still."""
    lost: int | None = None
    """The wounds that the dice took at the table. None to have each pool rolled in turn."""
    first: tuple[str, ...] = ()
    """The models that take the wounds first, whoever rolls."""
    app_dice: bool = False
    """The app rolls, even at a table that has its own dice."""
    modifiers: Modifiers | None = None
    sentries: int = 1
    """How many sentries it is aimed at. Each is a unit, so the attacks are shared among them."""
    effects: tuple[Effect, ...] = ()
    auras: dict[str, dict[str, bool]] | None = None
    """These two are as in ``Shoot``."""
    contact: dict[str, tuple[Contact, ...]] = {}
    """How the unit, or its target, came into combat this turn."""
    within: float | None = None
    """The target is within so many inches. None for as far as each weapon reaches."""


class TakeCache(_Command, frozen=True, tag="take-cache"):
    model: str


class Escape(_Command, frozen=True, tag="escape"):
    """The carrier has reached the point that wins the mission."""


class RaiseAlarm(_Command, frozen=True, tag="raise-alarm"):
    """A shot, a power or a fight that was not recorded has raised the alarm."""


class RollOff(_Command, frozen=True, tag="roll-off"):
    """The sentries' roll-offs, which the light mode otherwise leaves to the table."""


class SpendReroll(_Command, frozen=True, tag="spend-reroll"):
    """The re-roll won in the last battle was used at the table."""

    side: Side


class EndTurn(_Command, frozen=True, tag="end-turn"):
    """Ends every phase that is left."""


Mark: TypeAlias = (
    MarkLosses | Attack | TakeCache | Escape | RaiseAlarm | RollOff | SpendReroll | EndTurn
)
"""The commands of the light mode."""
