"""What a player or the referee can ask for. Units and models are named by id.

A field left as ``None`` is asked for, if it turns out to matter.
"""

from typing import TypeAlias

from rules.klaisus.battle.commands.corrections import (
    MAX_REASON_LENGTH,
    CorrectAlarm,
    CorrectCarrier,
    Correction,
    CorrectModel,
    CorrectPlaces,
    CorrectUnit,
)
from rules.klaisus.battle.commands.effects import (
    MAX_COMMAND_POINTS,
    MAX_MODIFIER,
    AskCasualties,
    ChangeCommandPoints,
    EndEffects,
    GiveEffects,
    MortalWounds,
    OfferCommandReroll,
    OfferReroll,
    SetModifiers,
    TickAuras,
    UseAbility,
    UseCoreStratagem,
    UseStratagem,
)
from rules.klaisus.battle.commands.light import (
    Attack,
    EndTurn,
    Escape,
    Losses,
    Mark,
    MarkLosses,
    RaiseAlarm,
    RollOff,
    SetMode,
    SpendReroll,
    TakeCache,
)
from rules.klaisus.battle.commands.turns import (
    MAX_POWER_LENGTH,
    MAX_VOLLEYS,
    Cast,
    Charge,
    Concede,
    Deploy,
    EndBattle,
    EndPhase,
    Fight,
    MeasureByHand,
    Move,
    Shoot,
    TakeMorale,
    TryAgain,
    Volley,
)

__all__ = [
    "MAX_COMMAND_POINTS",
    "MAX_MODIFIER",
    "MAX_POWER_LENGTH",
    "MAX_REASON_LENGTH",
    "MAX_VOLLEYS",
    "AskCasualties",
    "Attack",
    "Cast",
    "ChangeCommandPoints",
    "Charge",
    "Command",
    "Concede",
    "CorrectAlarm",
    "CorrectCarrier",
    "CorrectModel",
    "CorrectPlaces",
    "CorrectUnit",
    "Correction",
    "Deploy",
    "EndBattle",
    "EndEffects",
    "EndPhase",
    "EndTurn",
    "Escape",
    "Fight",
    "GiveEffects",
    "Losses",
    "Mark",
    "MarkLosses",
    "MeasureByHand",
    "MortalWounds",
    "Move",
    "OfferCommandReroll",
    "OfferReroll",
    "RaiseAlarm",
    "RollOff",
    "SetMode",
    "SetModifiers",
    "Shoot",
    "SpendReroll",
    "TakeCache",
    "TakeMorale",
    "TickAuras",
    "TryAgain",
    "UseAbility",
    "UseCoreStratagem",
    "UseStratagem",
    "Volley",
]

Command: TypeAlias = (
    Deploy
    | Move
    | Cast
    | Shoot
    | Charge
    | Fight
    | TakeMorale
    | EndPhase
    | MortalWounds
    | SetModifiers
    | UseAbility
    | GiveEffects
    | EndEffects
    | TickAuras
    | AskCasualties
    | ChangeCommandPoints
    | OfferReroll
    | OfferCommandReroll
    | UseCoreStratagem
    | UseStratagem
    | MeasureByHand
    | Concede
    | EndBattle
    | TryAgain
    | SetMode
    | Mark
    | Correction
)
