"""Progress on an objective. These are stored: add fields with defaults, and never rename one."""

from typing import TypeAlias

from msgspec import Struct

from rules.crusade.battle.commands import Objective
from rules.crusade.board.plan import Square


class _Event(Struct, frozen=True, omit_defaults=True):
    objective: Objective


class KillsCounted(_Event, frozen=True, tag="kills-counted"):
    side: str
    count: int
    needed: int


class ConsoleActivated(_Event, frozen=True, tag="console-activated"):
    figure: str
    square: Square
    count: int
    needed: int


class AreaHeld(_Event, frozen=True, tag="area-held"):
    side: str
    count: int
    needed: int


class AreaLost(_Event, frozen=True, tag="area-lost"):
    side: str


class RelicTaken(_Event, frozen=True, tag="relic-taken"):
    figure: str


class RelicDropped(_Event, frozen=True, tag="relic-dropped"):
    figure: str
    square: Square


class RelicRegained(_Event, frozen=True, tag="relic-regained"):
    """A correction has taken back its bearer's fall, or his docking."""

    figure: str


class RelicBroughtHome(_Event, frozen=True, tag="relic-brought-home"):
    figure: str


class GoalMet(_Event, frozen=True, tag="goal-met"):
    """The squad joins those that may score it or, after a correction, leaves them."""

    side: str
    met: bool = True


GoalEvent: TypeAlias = (
    KillsCounted
    | ConsoleActivated
    | AreaHeld
    | AreaLost
    | RelicTaken
    | RelicDropped
    | RelicRegained
    | RelicBroughtHome
    | GoalMet
)
