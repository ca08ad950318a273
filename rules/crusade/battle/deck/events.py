"""What happened to the event deck. What a card does to figures is told by the usual events."""

from typing import TypeAlias

from msgspec import Struct

from rules.crusade.battle.deck.state import Effect
from rules.crusade.event_cards import EventCard


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class HandDealt(_Event, frozen=True, tag="hand-dealt"):
    count: int


class HandSeen(_Event, frozen=True, tag="hand-seen"):
    """The cards in the alien player's hand, which are secret."""

    cards: tuple[EventCard, ...]


class CardDrawn(_Event, frozen=True, tag="card-drawn"):
    card: EventCard
    round: int


class HeldPlayed(_Event, frozen=True, tag="held-played"):
    card: EventCard


class CardWasted(_Event, frozen=True, tag="card-wasted"):
    """The card has no possible target."""

    card: EventCard


class Targeted(_Event, frozen=True, tag="card-targeted"):
    """The squad that the alien player names, or one figure of that side."""

    card: EventCard
    side: str
    figure: str | None = None


class LeftToTable(_Event, frozen=True, tag="card-left-to-table"):
    """The card moves pieces that only the real board has."""

    card: EventCard


class EffectBegan(_Event, frozen=True, tag="effect-began"):
    effect: Effect


class LureRolled(_Event, frozen=True, tag="lure-rolled"):
    figure: str
    face: int
    lured: bool


class SelfDestructed(_Event, frozen=True, tag="self-destructed"):
    figure: str
    card: EventCard


DeckEvent: TypeAlias = (
    HandDealt
    | HandSeen
    | CardDrawn
    | HeldPlayed
    | CardWasted
    | Targeted
    | LeftToTable
    | EffectBegan
    | LureRolled
    | SelfDestructed
)
