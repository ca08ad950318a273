"""What happened, as data. Each event carries all that is needed to apply it and to word it."""

from typing import TypeAlias

from rules.klaisus.battle.events.attack_effects import AttackEvent
from rules.klaisus.battle.events.attacks import (
    AmountRolled,
    Attacked,
    AttackMade,
    Damaged,
    Fought,
    MortallyWounded,
    PoolRolled,
    Quantity,
    Shot,
    Step,
)
from rules.klaisus.battle.events.corrections import (
    AlarmCorrected,
    CarrierCorrected,
    ModelCorrected,
    PlacesCorrected,
    UnitCorrected,
)
from rules.klaisus.battle.events.missions import (
    AlarmCause,
    AlarmRaised,
    AttemptBegan,
    AttemptDeclined,
    AttemptEnded,
    CacheDropped,
    CacheTaken,
    ControlJudged,
    Deployed,
    EdgeRolled,
    Ending,
    LengthRolled,
    Patrolled,
    ReserveRolled,
)
from rules.klaisus.battle.events.powers import PowerEvent
from rules.klaisus.battle.events.turns import (
    ChargeBlocked,
    ChargeDeclared,
    ChargeRolled,
    CommandPointsChanged,
    DenialTried,
    Engaged,
    MeasurerChanged,
    ModeSet,
    ModifiersSet,
    MoraleTaken,
    Moved,
    PerilsSuffered,
    PhaseBegan,
    Placed,
    PowerTried,
    RerollOffered,
    RerollSpent,
    TurnBegan,
)
from rules.klaisus.battle.given import UnitEvent

__all__ = [
    "AlarmCause",
    "AlarmCorrected",
    "AlarmRaised",
    "AmountRolled",
    "AttackMade",
    "Attacked",
    "AttemptBegan",
    "AttemptDeclined",
    "AttemptEnded",
    "CacheDropped",
    "CacheTaken",
    "CarrierCorrected",
    "ChargeBlocked",
    "ChargeDeclared",
    "ChargeRolled",
    "CommandPointsChanged",
    "ControlJudged",
    "Damaged",
    "DenialTried",
    "Deployed",
    "EdgeRolled",
    "Ending",
    "Engaged",
    "Event",
    "Fought",
    "LengthRolled",
    "MeasurerChanged",
    "ModeSet",
    "ModelCorrected",
    "ModifiersSet",
    "MoraleTaken",
    "MortallyWounded",
    "Moved",
    "Patrolled",
    "PerilsSuffered",
    "PhaseBegan",
    "Placed",
    "PlacesCorrected",
    "PoolRolled",
    "PowerTried",
    "Quantity",
    "RerollOffered",
    "RerollSpent",
    "ReserveRolled",
    "Shot",
    "Step",
    "TurnBegan",
    "UnitCorrected",
]

Event: TypeAlias = (
    Deployed
    | TurnBegan
    | PhaseBegan
    | Moved
    | Placed
    | Engaged
    | Patrolled
    | AlarmRaised
    | EdgeRolled
    | ReserveRolled
    | CacheTaken
    | CacheDropped
    | ControlJudged
    | PowerTried
    | DenialTried
    | PerilsSuffered
    | PowerEvent
    | Shot
    | Fought
    | Attacked
    | AttackMade
    | PoolRolled
    | AmountRolled
    | MortallyWounded
    | Damaged
    | ChargeDeclared
    | ChargeRolled
    | ChargeBlocked
    | MoraleTaken
    | LengthRolled
    | RerollSpent
    | RerollOffered
    | MeasurerChanged
    | ModeSet
    | ModifiersSet
    | CommandPointsChanged
    | AttemptEnded
    | AttemptBegan
    | AttemptDeclined
    | ModelCorrected
    | UnitCorrected
    | CarrierCorrected
    | AlarmCorrected
    | PlacesCorrected
    | AttackEvent
    | UnitEvent
)
