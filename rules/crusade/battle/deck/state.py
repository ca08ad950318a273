"""The event deck at one moment. It has no order: each card is drawn from those that remain."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.event_cards import DECK, EventCard


class Effect(Struct, frozen=True, omit_defaults=True):
    """A card that changes one turn of one side."""

    card: EventCard
    side: str
    round: int
    figure: str | None = None
    """The one figure that it concerns, if it names one."""


class DeckState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    dealt: bool = False
    """The alien player has taken the cards that his rank allows, be it none."""
    held: tuple[EventCard, ...] = ()
    """The alien player's secret."""
    unseen: int = 0
    """Held cards whose faces are unknown: real ones, or those hidden from a reader."""
    discards: tuple[EventCard, ...] = ()
    """Every card drawn or played, in order."""
    drawn_in: int = 0
    """The round of the latest draw."""
    effects: tuple[Effect, ...] = ()

    @property
    def left(self) -> int:
        """How many cards are still to be drawn."""
        return max(0, len(DECK) - len(self.discards) - len(self.held) - self.unseen)

    @property
    def unknown(self) -> tuple[EventCard, ...]:
        """The cards that are still to be drawn, or are held unseen."""
        return tuple((Counter(DECK) - Counter(self.discards + self.held)).elements())

    def face_down(self) -> "DeckState":
        """The deck as a marine player knows it."""
        return replace(self, held=(), unseen=self.unseen + len(self.held))
