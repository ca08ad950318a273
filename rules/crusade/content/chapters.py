"""Chapters of space marines: their livery and their cards."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from rules.crusade.content import equipment as cards
from rules.crusade.content import orders
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from rules.engine.declared import Declared
from rules.engine.words import gettext_noop as _

MAX_EQUIPMENT = 8
MAX_ORDERS = 4

Colour: TypeAlias = Annotated[str, Meta(pattern=r"\A#[0-9a-f]{6}\Z")]


class Emblem(StrEnum):
    DROP = "drop"
    TOWER = "tower"
    ARCH = "arch"
    BOLT = "bolt"
    CROSS = "cross"
    FLAME = "flame"
    MOON = "moon"
    STAR = "star"


class Chapter(Declared):
    colour: Colour
    trim: Colour
    """The second colour, that of the emblem."""
    emblem: Emblem
    equipment: Annotated[tuple[Equipment, ...], Meta(max_length=MAX_EQUIPMENT)]
    """A card that it has twice is listed twice."""
    orders: Annotated[tuple[Order, ...], Meta(max_length=MAX_ORDERS)]

    def check(self) -> None:
        if len(set(self.orders)) < len(self.orders):
            raise ValueError("A chapter has each order once - at `$.orders`")


_COMMON = (
    cards.TARGETER,
    cards.TARGETER,
    cards.BOLT_PISTOLS,
    cards.BLIND_GRENADES,
    cards.MELTA_BOMB,
)

BLOOD_ANGELS = Chapter(
    code="blood-angels",
    name=_("Blood Angels"),
    colour="#b3202a",
    trim="#ffffff",
    emblem=Emblem.DROP,
    equipment=(*_COMMON, cards.BIONIC_ARM, cards.CLOSE_ASSAULT_BLADES, cards.FORCE_FIELD),
    orders=(orders.FIRE, orders.MOVE_IT, orders.CLOSE_ASSAULT, orders.PHOTON_GRENADES),
)
IMPERIAL_FISTS = Chapter(
    code="imperial-fists",
    name=_("Imperial Fists"),
    colour="#e8b617",
    trim="#1a1a1a",
    emblem=Emblem.TOWER,
    equipment=(*_COMMON, cards.BIONIC_EYE, cards.COMBI_WEAPON, cards.SUSPENSORS),
    orders=(orders.FIRE, orders.MOVE_IT, orders.BY_SECTIONS, orders.HEAVY_WEAPON),
)
ULTRAMARINES = Chapter(
    code="ultramarines",
    name=_("Ultramarines"),
    colour="#2456b3",
    trim="#ffffff",
    emblem=Emblem.ARCH,
    equipment=(*_COMMON, cards.BIO_SCANNER, cards.DIGITAL_WEAPONS, cards.MEDI_KIT),
    orders=(orders.FIRE, orders.MOVE_IT, orders.BY_SECTIONS, orders.CLOSE_ASSAULT),
)
