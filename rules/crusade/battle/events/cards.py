"""A squad's orders and equipment."""

from rules.crusade.battle.events.base import BaseEvent
from rules.crusade.content import implied
from rules.crusade.content.equipment import Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.sources import Source


class BlipsScanned(BaseEvent, frozen=True, tag="blips-scanned"):
    """A card of the squad's works: its player looks at the blips on the table."""

    side: str
    looks: int = 3
    sources: tuple[Source, ...] = (implied.SCAN,)


class OrderPlayed(BaseEvent, frozen=True, tag="order-played"):
    side: str
    order: Order
    figure: str | None = None


class OrderGained(BaseEvent, frozen=True, tag="order-gained"):
    side: str
    order: Order


class EquipmentUsed(BaseEvent, frozen=True, tag="equipment-used"):
    side: str
    gear: Gear
    lasts: bool = False
    """Its effects hold until the squad's next turn."""


class EquipmentLost(BaseEvent, frozen=True, tag="equipment-lost"):
    side: str
    gear: Gear


class Screened(BaseEvent, frozen=True, tag="screened"):
    side: str
