"""What happened, as data. Each event carries all that is needed to apply it and to word it."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.battle.attack_events import AttackEvent
from rules.klaisus.battle.given import UnitEvent
from rules.klaisus.battle.power_events import PowerEvent
from rules.klaisus.battle.state import AttackKind, CarryOver, MoveKind, Patrol, Status
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.layout import Edge, Point
from rules.klaisus.muster import Attempt, Side
from rules.klaisus.phases import Phase
from rules.klaisus.rolling import Rolled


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


class Step(StrEnum):
    """What a pool of dice is rolled for."""

    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    IGNORE = "ignore"
    RETURN = "return"


class Quantity(StrEnum):
    """What dice are added up for."""

    ATTACKS = "attacks"
    STRENGTH = "strength"
    DAMAGE = "damage"
    EXTRA_HITS = "extra-hits"
    AP = "ap"
    MORTAL_WOUNDS = "mortal-wounds"
    REGAINED = "regained"


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class Deployed(_Event, frozen=True, tag="deployed"):
    reserves: tuple[str, ...] = ()
    edge: Edge | None = None


class TurnBegan(_Event, frozen=True, tag="turn-began"):
    round: int
    side: Side
    restarted: bool = False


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


class Placed(_Event, frozen=True, tag="placed"):
    places: dict[str, Point]
    allowed: bool = False
    """It breaks a rule, and the referee let it stand."""


class Engaged(_Event, frozen=True, tag="engaged"):
    unit: str
    foes: tuple[str, ...]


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


class Shot(_Event, frozen=True, tag="shot"):
    unit: str
    overwatch: bool = False


class Fought(_Event, frozen=True, tag="fought"):
    unit: str
    first: bool = False
    """By an effect, it fights among the chargers."""


class Attacked(_Event, frozen=True, tag="attacked"):
    unit: str
    target: str
    weapon: str
    """Its name; empty for the plain melee weapon."""
    attacks: int
    cover: bool = False
    band: bool = False
    """Whether all the sentries attack, and ``unit`` is only the first of them."""


class AttackMade(_Event, frozen=True, tag="attack-made"):
    """An attack in the light mode. Its dice, if the app saw them, and its casualties follow."""

    units: tuple[str, ...]
    """One unit, or the sentries."""
    target: str
    kind: AttackKind
    harmless: bool = False
    """It was rolled at the table, and cost the target nothing."""


class PoolRolled(_Event, frozen=True, tag="pool-rolled"):
    step: Step
    rolled: Rolled


class AmountRolled(_Event, frozen=True, tag="amount-rolled"):
    quantity: Quantity
    total: int
    faces: tuple[int, ...] = ()
    apart: bool = False
    """``faces`` are separate results, not dice. They always are for Damage."""


class MortallyWounded(_Event, frozen=True, tag="mortally-wounded"):
    unit: str
    wounds: int
    reason: str = ""


class Damaged(_Event, frozen=True, tag="damaged"):
    unit: str
    wounds: dict[str, int]
    """What each model that lost any has left. With none it is slain."""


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


class LengthRolled(_Event, frozen=True, tag="length-rolled"):
    side: Side
    face: int
    goes_on: bool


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


class ModelCorrected(_Event, frozen=True, tag="model-corrected"):
    model: str
    wounds: int
    status: Status
    reason: str = ""
    earlier: bool = False
    """It puts right an earlier turn, so this turn's Morale does not count it."""


class UnitCorrected(_Event, frozen=True, tag="unit-corrected"):
    unit: str
    in_reserve: bool
    act_again: bool = False
    reason: str = ""


class CarrierCorrected(_Event, frozen=True, tag="carrier-corrected"):
    model: str | None
    reason: str = ""


class AlarmCorrected(_Event, frozen=True, tag="alarm-corrected"):
    raised: bool
    reason: str = ""


class PlacesCorrected(_Event, frozen=True, tag="places-corrected"):
    places: dict[str, Point]
    cache: Point | None = None
    reason: str = ""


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
