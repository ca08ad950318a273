"""What happened in a battle. These are stored: add fields with defaults, and never rename one.

An event holds every verdict that was reached, so that applying or wording it takes no rule.
"""

from typing import TypeAlias

from rules.crusade.battle.board.events import BoardEvent
from rules.crusade.battle.deck.events import DeckEvent
from rules.crusade.battle.events.attacks import (
    AttackMarked,
    Colour,
    Cornered,
    DodgeRolled,
    Face,
    Faces,
    FightSettled,
    Fired,
    Fought,
    HazardRolled,
    Hit,
    Rerolled,
    RerollForced,
    Share,
    ShotHeld,
    Trigger,
)
from rules.crusade.battle.events.cards import (
    BlipsScanned,
    EquipmentLost,
    EquipmentUsed,
    OrderGained,
    OrderPlayed,
    Screened,
)
from rules.crusade.battle.events.figures import (
    Arrival,
    Arrived,
    Halted,
    KillErased,
    Left,
    LifeSet,
    Moved,
    Restored,
    WeaponLost,
    WeaponRegained,
    WeaponSeen,
    Wounded,
)
from rules.crusade.battle.events.mission import (
    Corrected,
    LastEventDrawn,
    MissionEnded,
    MissionResumed,
    ModeSet,
    ObjectiveClaimed,
    PointsAdjusted,
    SecondaryAnnounced,
    TurnBegan,
    TurnEnded,
)
from rules.crusade.battle.goals.events import GoalEvent

__all__ = [
    "Arrival",
    "Arrived",
    "AttackMarked",
    "BlipsScanned",
    "Colour",
    "Cornered",
    "Corrected",
    "DodgeRolled",
    "EquipmentLost",
    "EquipmentUsed",
    "Event",
    "Face",
    "Faces",
    "FightSettled",
    "Fired",
    "Fought",
    "Halted",
    "HazardRolled",
    "Hit",
    "KillErased",
    "LastEventDrawn",
    "Left",
    "LifeSet",
    "MissionEnded",
    "MissionResumed",
    "ModeSet",
    "Moved",
    "ObjectiveClaimed",
    "OrderGained",
    "OrderPlayed",
    "PointsAdjusted",
    "RerollForced",
    "Rerolled",
    "Restored",
    "Screened",
    "SecondaryAnnounced",
    "Share",
    "ShotHeld",
    "Trigger",
    "TurnBegan",
    "TurnEnded",
    "WeaponLost",
    "WeaponRegained",
    "WeaponSeen",
    "Wounded",
]

Event: TypeAlias = (
    TurnEnded
    | TurnBegan
    | BlipsScanned
    | Arrived
    | Moved
    | Halted
    | Fired
    | ShotHeld
    | Rerolled
    | RerollForced
    | Hit
    | Fought
    | FightSettled
    | DodgeRolled
    | Cornered
    | Wounded
    | Left
    | WeaponLost
    | WeaponRegained
    | OrderPlayed
    | OrderGained
    | EquipmentUsed
    | EquipmentLost
    | Screened
    | LifeSet
    | Restored
    | HazardRolled
    | ObjectiveClaimed
    | SecondaryAnnounced
    | LastEventDrawn
    | PointsAdjusted
    | Corrected
    | MissionEnded
    | ModeSet
    | AttackMarked
    | KillErased
    | WeaponSeen
    | MissionResumed
    | BoardEvent
    | GoalEvent
    | DeckEvent
)
