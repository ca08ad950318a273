"""The commands by which the referee puts the record right."""

from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.layout import Point

MAX_REASON_LENGTH = 200


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class CorrectModel(_Command, frozen=True, tag="correct-model"):
    model: str
    wounds: int
    """Those that it has left. With none it is slain, unless it ``fled``."""
    fled: bool = False
    reason: str = ""


class CorrectUnit(_Command, frozen=True, tag="correct-unit"):
    """A field left as ``None`` stays as it is."""

    unit: str
    in_reserve: bool | None = None
    engaged: tuple[str, ...] | None = None
    act_again: bool = False
    reason: str = ""


class CorrectCarrier(_Command, frozen=True, tag="correct-carrier"):
    model: str | None = None
    reason: str = ""


class CorrectAlarm(_Command, frozen=True, tag="correct-alarm"):
    raised: bool
    reason: str = ""


class CorrectPlaces(_Command, frozen=True, tag="correct-places"):
    """Puts models, or a Cache that nobody carries, anywhere on the map."""

    places: dict[str, Point] = {}
    cache: Point | None = None
    reason: str = ""


Correction: TypeAlias = CorrectModel | CorrectUnit | CorrectCarrier | CorrectAlarm | CorrectPlaces
