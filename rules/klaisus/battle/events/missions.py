"""The events of the missions: sentries, Reserves, the Cache, attempts and endings."""

from enum import StrEnum

from msgspec import Struct

from rules.klaisus.battle.state import Patrol
from rules.klaisus.layout import Edge
from rules.klaisus.muster import Attempt, Side


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class AlarmCause(StrEnum):
    SHOT = "shot"
    POWER = "power"
    FIGHT = "fight"
    SPOTTED = "spotted"
    CACHE = "cache"
    NOISE = "noise"
    """A shot, a power or a fight, by a unit that the app was not told of."""


class Ending(StrEnum):
    ESCAPED = "escaped"
    TIME = "time"
    CAPTURED = "captured"
    HELD = "held"
    CONCEDED = "conceded"
    WIPED_OUT = "wiped-out"
    REFEREE = "referee"


class Deployed(_Event, frozen=True, tag="deployed"):
    reserves: tuple[str, ...] = ()
    edge: Edge | None = None


class Patrolled(_Event, frozen=True, tag="patrolled"):
    patrols: tuple[Patrol, ...]


class AlarmRaised(_Event, frozen=True, tag="alarm-raised"):
    cause: AlarmCause
    unit: str | None = None


class EdgeRolled(_Event, frozen=True, tag="edge-rolled"):
    face: int
    edge: Edge


class ReserveRolled(_Event, frozen=True, tag="reserve-rolled"):
    unit: str
    face: int
    arrives: bool


class CacheTaken(_Event, frozen=True, tag="cache-taken"):
    model: str


class CacheDropped(_Event, frozen=True, tag="cache-dropped"):
    model: str


class ControlJudged(_Event, frozen=True, tag="control-judged"):
    side: Side | None


class LengthRolled(_Event, frozen=True, tag="length-rolled"):
    side: Side
    face: int
    goes_on: bool


class AttemptEnded(_Event, frozen=True, tag="attempt-ended"):
    attempt: Attempt
    ending: Ending
    last: bool = True
    reason: str = ""


class AttemptBegan(_Event, frozen=True, tag="attempt-began"):
    number: int
    restored: dict[str, int]
    """The wounds of each model that takes part."""


class AttemptDeclined(_Event, frozen=True, tag="attempt-declined"):
    pass
