"""Applies an event of the deck to the state."""

from msgspec.structs import replace

from rules.crusade.battle.deck import events as ev
from rules.crusade.battle.deck.state import DeckState
from rules.crusade.battle.state import BattleState


def apply_deck(state: BattleState, event: ev.DeckEvent) -> BattleState:
    return replace(state, deck=_apply(state.deck, event))


def _apply(deck: DeckState, event: ev.DeckEvent) -> DeckState:
    match event:
        case ev.HandDealt():
            return replace(deck, dealt=True, unseen=event.count)
        case ev.HandSeen():
            return replace(deck, held=event.cards, unseen=0)
        case ev.CardDrawn():
            return replace(deck, discards=(*deck.discards, event.card), drawn_in=event.round)
        case ev.HeldPlayed():
            held, unseen = list(deck.held), deck.unseen
            if event.card in held:
                held.remove(event.card)
            else:
                unseen = max(0, unseen - 1)
            discards = (*deck.discards, event.card)
            return replace(deck, held=tuple(held), unseen=unseen, discards=discards)
        case ev.EffectBegan():
            return replace(deck, effects=(*deck.effects, event.effect))
        case _:
            return deck
