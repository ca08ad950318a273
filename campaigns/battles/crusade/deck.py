"""The event deck's panels: a summary on every turn, and the whole deck on request."""

from collections.abc import Iterable
from typing import Any

from django.http import QueryDict
from django.utils.text import slugify

from campaigns.battles.records import encode
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, Explode, PlayHeld
from rules.crusade.battle.deck.overview import overview
from rules.crusade.battle.state import BattleState
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN


def context(state: BattleState) -> dict[str, Any]:
    """What ``battles/crusade/deck.html`` needs."""
    deck = overview(state)
    drawn = state.turn == ALIEN and state.deck.drawn_in == state.round
    return {
        "deck": deck,
        "latest_card": deck.discards[0] if drawn and deck.discards else None,
        "draw_event": encode(DrawEvent()),
        "explosions": [(each.label, encode(Explode(each.id))) for each in deck.may_explode],
    }


def panel(state: BattleState, chosen: QueryDict) -> dict[str, Any]:
    deck = overview(state)
    return {
        "panel_template": "battles/crusade/deck_panel.html",
        "naming": "real" in chosen and deck.may_draw,
        "nameable": [(card, encode(DrawEvent(card))) for card in _by_name(deck.nameable)],
        "held_cards": [
            (card, encode(PlayHeld(card)) if card in deck.playable else "") for card in deck.held
        ],
        "real_held": [
            (card, encode(PlayHeld(card)))
            for card in _by_name(deck.playable)
            if card not in deck.held
        ],
        "deal_hand": encode(DealHand()),
        "deal_real_hand": encode(DealHand(real=True)),
    }


def _by_name(cards: Iterable[EventCard]) -> list[EventCard]:
    return sorted(cards, key=lambda card: slugify(card.label))
