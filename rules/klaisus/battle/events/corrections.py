"""The events by which the referee puts the record right."""

from msgspec import Struct

from rules.klaisus.battle.state import Status
from rules.klaisus.layout import Point


class _Event(Struct, frozen=True, omit_defaults=True):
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
