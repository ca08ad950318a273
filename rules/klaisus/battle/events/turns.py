"""The events of a turn outside its attacks: moves, tests, charges and the players' settings."""

from msgspec import Struct

from rules.klaisus.battle.state import CarryOver, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.layout import Point
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class TurnBegan(_Event, frozen=True, tag="turn-began"):
    round: int
    side: Side
    restarted: bool = False
    moved: tuple[str, ...] = ()
    """The enemy units that moved in their last turn, which effects still ask about."""


class PhaseBegan(_Event, frozen=True, tag="phase-began"):
    phase: Phase


class Moved(_Event, frozen=True, tag="moved"):
    unit: str
    kind: MoveKind
    inches: int = 0
    """The most that it may move."""
    faces: tuple[int, ...] = ()
    carrier_inches: int | None = None
    """The most that the Cache's carrier may move, when that is less."""
    covered: int | None = None
    """On a map, how far its farthest model ends from where it began, in hundredths of an inch."""
    stayed: tuple[str, ...] = ()
    """On a map, the models that have not moved in this Movement phase."""
    intervenes: bool = False
    """The effects that wait for a Heroic Intervention hold from now on."""


class Placed(_Event, frozen=True, tag="placed"):
    places: dict[str, Point]
    allowed: bool = False
    """It breaks a rule, and the referee let it stand."""


class Engaged(_Event, frozen=True, tag="engaged"):
    unit: str
    foes: tuple[str, ...]


class PowerTried(_Event, frozen=True, tag="power-tried"):
    unit: str
    power: str
    faces: tuple[int, ...]
    total: int
    passed: bool


class DenialTried(_Event, frozen=True, tag="denial-tried"):
    unit: str
    faces: tuple[int, ...]
    denied: bool


class PerilsSuffered(_Event, frozen=True, tag="perils-suffered"):
    unit: str


class ChargeDeclared(_Event, frozen=True, tag="charge-declared"):
    unit: str
    targets: tuple[str, ...]


class ChargeRolled(_Event, frozen=True, tag="charge-rolled"):
    unit: str
    targets: tuple[str, ...]
    faces: tuple[int, ...]
    needed: int
    reached: bool


class ChargeBlocked(_Event, frozen=True, tag="charge-blocked"):
    """The roll was enough, but there is no way to end the move within the rules."""

    unit: str


class MoraleTaken(_Event, frozen=True, tag="morale-taken"):
    unit: str
    face: int
    slain: int
    leadership: int
    fled: tuple[str, ...] = ()


class RerollSpent(_Event, frozen=True, tag="reroll-spent"):
    side: Side
    was: int | None = None
    now: int | None = None


class RerollOffered(_Event, frozen=True, tag="reroll-offered"):
    side: Side
    when: CarryOver


class MeasurerChanged(_Event, frozen=True, tag="measurer-changed"):
    by_hand: bool


class ModeSet(_Event, frozen=True, tag="mode-set"):
    light: bool


class ModifiersSet(_Event, frozen=True, tag="modifiers-set"):
    unit: str
    modifiers: Modifiers


class CommandPointsChanged(_Event, frozen=True, tag="command-points-changed"):
    side: Side
    change: int
    left: int
    reason: str = ""
