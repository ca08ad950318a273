"""Shots, fights and their dice."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.battle.events.base import BaseEvent
from rules.crusade.content import implied
from rules.crusade.content.equipment import Equipment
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


class Share(StrEnum):
    """Which part of a roll a figure takes."""

    TOTAL = "total"
    CANNON = "cannon"
    ONE_DIE = "one-die"
    BLAST = "blast"
    BEAM = "beam"


class Fired(BaseEvent, frozen=True, tag="fired"):
    firers: tuple[str, ...]
    target: str | None
    weapon: Weapon
    faces: Faces
    """Before any re-roll."""
    trigger: Trigger = Trigger.ATTACK
    aimed: bool = False
    follow_up: bool = False
    """A further shot of the same attack, with this weapon or another."""


class ShotHeld(BaseEvent, frozen=True, tag="shot-held"):
    figure: str
    target: str
    trigger: Trigger


class Rerolled(BaseEvent, frozen=True, tag="rerolled"):
    figure: str
    """Whose dice they are."""
    source: Source
    old: Face
    new: Face
    faces: Faces
    """The whole roll afterwards."""


class RerollForced(BaseEvent, frozen=True, tag="reroll-forced"):
    figure: str
    """The target, whose player forces it."""
    old: Face
    new: Face
    faces: Faces


class Hit(BaseEvent, frozen=True, tag="hit"):
    """A roll is set against a figure's armour. Any wound is an event of its own."""

    figure: str
    total: int
    armour: int
    arc: Arc | None = None
    """The arc that counted, or None where it made no difference."""
    share: Share = Share.TOTAL
    armour_lowered: bool = False
    faces: Faces = ()


class Fought(BaseEvent, frozen=True, tag="fought"):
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


class FightSettled(BaseEvent, frozen=True, tag="fight-settled"):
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


class DodgeRolled(BaseEvent, frozen=True, tag="dodge-rolled"):
    figure: str
    face: Face
    dodged: bool
    source: Source = implied.DODGE


class Cornered(BaseEvent, frozen=True, tag="cornered"):
    """There is no free square to dodge to."""

    figure: str


class HazardRolled(BaseEvent, frozen=True, tag="hazard-rolled"):
    faces: Faces


class AttackMarked(BaseEvent, frozen=True, tag="attack-marked"):
    """An attack whose dice the app did not see. Any wound is an event of its own."""

    attacker: str
    target: str
    weapon: Weapon | None
    """None hand to hand."""
    harmless: bool
    trigger: Trigger = Trigger.ATTACK
