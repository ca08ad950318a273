"""Turns, objectives and the end of the mission."""

from rules.crusade.battle.commands import Objective
from rules.crusade.battle.events.base import BaseEvent
from rules.crusade.battle.state import Ending, Figure


class TurnEnded(BaseEvent, frozen=True, tag="turn-ended"):
    side: str
    watchers: tuple[str, ...] = ()


class TurnBegan(BaseEvent, frozen=True, tag="turn-began"):
    side: str
    round: int
    last: bool = False


class ObjectiveClaimed(BaseEvent, frozen=True, tag="objective-claimed"):
    side: str
    objective: Objective
    achieved: bool


class SecondaryAnnounced(BaseEvent, frozen=True, tag="secondary-announced"):
    pass


class LastEventDrawn(BaseEvent, frozen=True, tag="last-event-drawn"):
    last_round: int


class PointsAdjusted(BaseEvent, frozen=True, tag="points-adjusted"):
    side: str
    points: int


class Corrected(BaseEvent, frozen=True, tag="corrected"):
    """The referee's reason for the events that follow."""

    reason: str


class MissionEnded(BaseEvent, frozen=True, tag="mission-ended"):
    ending: Ending


class MissionResumed(BaseEvent, frozen=True, tag="mission-resumed"):
    """A marine is back on the board, in a mission that had ended for want of any."""


class ModeSet(BaseEvent, frozen=True, tag="mode-set"):
    light: bool
    figures: tuple[Figure, ...]
    """Those that the switch changes, as it leaves them."""
