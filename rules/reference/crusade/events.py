"""The alien player's event deck."""

from rules.crusade.event_cards import EventCard
from rules.reference.entries import Item

_WEAKLY_SOURCED = (EventCard.MECHANICAL_ASSAULT, EventCard.MASTER_CONTROLS)


def events() -> list[Item]:
    return [
        Item(
            card.label,
            card.description,
            note=f"× {card.copies}" if card.copies > 1 else "",
            weak=card in _WEAKLY_SOURCED,
        )
        for card in EventCard
    ]
