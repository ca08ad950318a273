"""Figures that arrive, move, are hurt or leave."""

from enum import StrEnum

from rules.crusade.battle.events.base import BaseEvent
from rules.crusade.battle.state import Figure, Status
from rules.crusade.content.weapons import Weapon


class Arrival(StrEnum):
    REVEALED = "revealed"
    REINFORCEMENT = "reinforcement"
    PLACED = "placed"


class Arrived(BaseEvent, frozen=True, tag="arrived"):
    figures: tuple[Figure, ...]
    arrival: Arrival


class Moved(BaseEvent, frozen=True, tag="moved"):
    figure: str
    short: bool = False


class Halted(BaseEvent, frozen=True, tag="halted"):
    figure: str


class Wounded(BaseEvent, frozen=True, tag="wounded"):
    figure: str
    lost: int
    life: int
    """What is left: a figure that dies leaves instead."""


class Left(BaseEvent, frozen=True, tag="left"):
    """A figure leaves the board, alive or not."""

    figure: str
    status: Status
    killer: str | None = None
    on_watch: bool = False
    """Whether it was on watch. Older logs do not say."""


class WeaponLost(BaseEvent, frozen=True, tag="weapon-lost"):
    figure: str
    weapon: Weapon
    replacement: Weapon | None = None


class WeaponRegained(BaseEvent, frozen=True, tag="weapon-regained"):
    figure: str
    weapon: Weapon


class WeaponSeen(BaseEvent, frozen=True, tag="weapon-seen"):
    """In the light mode, a stand-in turns out to carry this heavy weapon."""

    figure: str
    weapon: Weapon


class LifeSet(BaseEvent, frozen=True, tag="life-set"):
    figure: str
    life: int


class Restored(BaseEvent, frozen=True, tag="restored"):
    figure: str
    life: int
    status: Status
    on_watch: bool = False


class KillErased(BaseEvent, frozen=True, tag="kill-erased"):
    figure: str
    killer: str | None
    life: int
    status: Status
