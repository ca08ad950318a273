"""What happened in a battle. These are stored: add fields with defaults, and never rename one.

An event holds every verdict that was reached, so that applying or wording it takes no rule.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.battle.board.events import BoardEvent
from rules.crusade.battle.commands import Objective
from rules.crusade.battle.deck.events import DeckEvent
from rules.crusade.battle.goals.events import GoalEvent
from rules.crusade.battle.state import Ending, Figure, Status
from rules.crusade.content import implied
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.sources import Source
from rules.crusade.content.weapons import Weapon
from rules.crusade.dice import RED, WHITE
from rules.engine.dice import Die
from rules.engine.questions import Shown


class Colour(StrEnum):
    RED = "red"
    WHITE = "white"


class Face(Struct, frozen=True, array_like=True):
    """A die as it lies."""

    colour: Colour
    value: int

    @classmethod
    def of(cls, die: Die, value: int) -> "Face":
        return cls(Colour(die.name), value)

    @property
    def die(self) -> Die:
        return RED if self.colour is Colour.RED else WHITE

    @property
    def shown(self) -> Shown:
        return Shown(self.die, self.value)


Faces: TypeAlias = tuple[Face, ...]


class Trigger(StrEnum):
    """Why a shot is fired."""

    ATTACK = "attack"
    SNAP = "snap"
    RETURN = "return"


class Arrival(StrEnum):
    REVEALED = "revealed"
    REINFORCEMENT = "reinforcement"
    PLACED = "placed"


class Share(StrEnum):
    """Which part of a roll a figure takes."""

    TOTAL = "total"
    CANNON = "cannon"
    ONE_DIE = "one-die"
    BLAST = "blast"
    BEAM = "beam"


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class TurnEnded(_Event, frozen=True, tag="turn-ended"):
    side: str
    watchers: tuple[str, ...] = ()


class TurnBegan(_Event, frozen=True, tag="turn-began"):
    side: str
    round: int
    last: bool = False


class BlipsScanned(_Event, frozen=True, tag="blips-scanned"):
    """A card of the squad's works: its player looks at the blips on the table."""

    side: str
    looks: int = 3
    sources: tuple[Source, ...] = (implied.SCAN,)


class Arrived(_Event, frozen=True, tag="arrived"):
    figures: tuple[Figure, ...]
    arrival: Arrival


class Moved(_Event, frozen=True, tag="moved"):
    figure: str
    short: bool = False


class Halted(_Event, frozen=True, tag="halted"):
    figure: str


class Fired(_Event, frozen=True, tag="fired"):
    firers: tuple[str, ...]
    target: str | None
    weapon: Weapon
    faces: Faces
    """Before any re-roll."""
    trigger: Trigger = Trigger.ATTACK
    aimed: bool = False
    follow_up: bool = False
    """A further shot of the same attack, with this weapon or another."""


class ShotHeld(_Event, frozen=True, tag="shot-held"):
    figure: str
    target: str
    trigger: Trigger


class Rerolled(_Event, frozen=True, tag="rerolled"):
    figure: str
    """Whose dice they are."""
    source: Source
    old: Face
    new: Face
    faces: Faces
    """The whole roll afterwards."""


class RerollForced(_Event, frozen=True, tag="reroll-forced"):
    figure: str
    """The target, whose player forces it."""
    old: Face
    new: Face
    faces: Faces


class Hit(_Event, frozen=True, tag="hit"):
    """A roll is set against a figure's armour. Any wound is an event of its own."""

    figure: str
    total: int
    armour: int
    arc: Arc | None = None
    """The arc that counted, or None where it made no difference."""
    share: Share = Share.TOTAL
    armour_lowered: bool = False
    faces: Faces = ()


class Fought(_Event, frozen=True, tag="fought"):
    attacker: str
    defender: str
    attack: Faces
    defence: Faces
    arc: Arc | None = None
    sources: tuple[Source, ...] = ()
    """What changed either side's dice. Older logs say so in the next two fields."""
    equipment: tuple[Equipment, ...] = ()
    photon_grenades: bool = False

    @property
    def changed_by(self) -> tuple[Source, ...]:
        order = (implied.FIGHT_ORDER,) if self.photon_grenades else ()
        return (*self.sources, *(each.source for each in (*self.equipment, *order)))


class FightSettled(_Event, frozen=True, tag="fight-settled"):
    attacker: str
    defender: str
    attack: int
    defence: int
    attacker_loss: int
    defender_loss: int
    arc: Arc | None = None
    counter_attack: bool = False
    """An effect turned the tie into a wound."""
    sources: tuple[Source, ...] = (implied.TIE,)
    """Those of that effect, if so."""


class DodgeRolled(_Event, frozen=True, tag="dodge-rolled"):
    figure: str
    face: Face
    dodged: bool
    source: Source = implied.DODGE


class Cornered(_Event, frozen=True, tag="cornered"):
    """There is no free square to dodge to."""

    figure: str


class Wounded(_Event, frozen=True, tag="wounded"):
    figure: str
    lost: int
    life: int
    """What is left: a figure that dies leaves instead."""


class Left(_Event, frozen=True, tag="left"):
    """A figure leaves the board, alive or not."""

    figure: str
    status: Status
    killer: str | None = None
    on_watch: bool = False
    """Whether it was on watch. Older logs do not say."""


class WeaponLost(_Event, frozen=True, tag="weapon-lost"):
    figure: str
    weapon: Weapon
    replacement: Weapon | None = None


class WeaponRegained(_Event, frozen=True, tag="weapon-regained"):
    figure: str
    weapon: Weapon


class OrderPlayed(_Event, frozen=True, tag="order-played"):
    side: str
    order: Order
    figure: str | None = None


class OrderGained(_Event, frozen=True, tag="order-gained"):
    side: str
    order: Order


class EquipmentUsed(_Event, frozen=True, tag="equipment-used"):
    side: str
    gear: Gear
    lasts: bool = False
    """Its effects hold until the squad's next turn."""


class EquipmentLost(_Event, frozen=True, tag="equipment-lost"):
    side: str
    gear: Gear


class Screened(_Event, frozen=True, tag="screened"):
    side: str


class LifeSet(_Event, frozen=True, tag="life-set"):
    figure: str
    life: int


class Restored(_Event, frozen=True, tag="restored"):
    figure: str
    life: int
    status: Status
    on_watch: bool = False


class HazardRolled(_Event, frozen=True, tag="hazard-rolled"):
    faces: Faces


class ObjectiveClaimed(_Event, frozen=True, tag="objective-claimed"):
    side: str
    objective: Objective
    achieved: bool


class SecondaryAnnounced(_Event, frozen=True, tag="secondary-announced"):
    pass


class LastEventDrawn(_Event, frozen=True, tag="last-event-drawn"):
    last_round: int


class PointsAdjusted(_Event, frozen=True, tag="points-adjusted"):
    side: str
    points: int


class Corrected(_Event, frozen=True, tag="corrected"):
    """The referee's reason for the events that follow."""

    reason: str


class MissionEnded(_Event, frozen=True, tag="mission-ended"):
    ending: Ending


class MissionResumed(_Event, frozen=True, tag="mission-resumed"):
    """A marine is back on the board, in a mission that had ended for want of any."""


class ModeSet(_Event, frozen=True, tag="mode-set"):
    light: bool
    figures: tuple[Figure, ...]
    """Those that the switch changes, as it leaves them."""


class AttackMarked(_Event, frozen=True, tag="attack-marked"):
    """An attack whose dice the app did not see. Any wound is an event of its own."""

    attacker: str
    target: str
    weapon: Weapon | None
    """None hand to hand."""
    harmless: bool
    trigger: Trigger = Trigger.ATTACK


class KillErased(_Event, frozen=True, tag="kill-erased"):
    figure: str
    killer: str | None
    life: int
    status: Status


class WeaponSeen(_Event, frozen=True, tag="weapon-seen"):
    """In the light mode, a stand-in turns out to carry this heavy weapon."""

    figure: str
    weapon: Weapon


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
