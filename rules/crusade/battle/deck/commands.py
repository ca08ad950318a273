"""What the alien player can do with the event deck. Targets are asked for as the card is played."""

from typing import TypeAlias

from msgspec import Struct

from rules.crusade.event_cards import EventCard


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class DealHand(_Command, frozen=True, tag="deal-hand"):
    """Take the cards that the alien's rank allows. If nobody has, the first draw does it."""

    real: bool = False
    """They come from the real deck, and are named only as they are played."""


class DrawEvent(_Command, frozen=True, tag="draw-event"):
    card: EventCard | None = None
    """The card drawn from the real deck, or None for the app to draw."""


class PlayHeld(_Command, frozen=True, tag="play-held"):
    card: EventCard


class Explode(_Command, frozen=True, tag="explode"):
    """The Suicide Android blows itself up."""

    figure: str


DeckCommand: TypeAlias = DealHand | DrawEvent | PlayHeld | Explode
