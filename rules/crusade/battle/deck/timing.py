"""When a card may be drawn or played. Each ``against_…`` lists the reasons why it may not."""

from collections.abc import Iterator

from rules.crusade.battle.state import BattleState
from rules.crusade.content.event_figures import NAMED
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.engine.action import Refusal
from rules.engine.words import gettext as _

_FOR_THE_ALIEN_TURN = (*NAMED, EventCard.ALIEN_ELITE, EventCard.GENESTEALER)


def tracked(state: BattleState) -> bool:
    """Whether the app keeps the deck: always on a board, otherwise once a hand is dealt."""
    return state.muster.mission is not None or state.deck.dealt


def draw_due(state: BattleState) -> bool:
    waiting = state.turn == ALIEN and tracked(state) and not state.over
    return waiting and not any(against_drawing(state))


def against_drawing(state: BattleState) -> Iterator[Refusal]:
    if state.last_round is not None or not state.deck.left:
        reason = _("The last event card has already been drawn.")
        yield Refusal("already-drawn", reason, "mission-end", may_allow=False)
    if state.turn != ALIEN:
        yield Refusal("out-of-turn", _("Event cards are drawn in the alien turn."), "events")
    elif state.deck.drawn_in == state.round:
        yield Refusal("second-card", _("This turn's event card is already drawn."), "events")


def against_undrawn(state: BattleState) -> Iterator[Refusal]:
    """Why nothing may act, nor the alien turn end, until the event card is drawn."""
    if draw_due(state):
        reason = _("The alien player has not drawn this turn's event card.")
        yield Refusal("no-event-card", reason, "events")


def against_playing(state: BattleState, card: EventCard) -> Iterator[Refusal]:
    deck = state.deck
    if card not in deck.held and not (deck.unseen and card in deck.unknown):
        reason = _("The alien player does not hold that card.")
        yield Refusal("not-held", reason, "events", may_allow=False)
    if card in _FOR_THE_ALIEN_TURN and state.turn != ALIEN:
        reason = _("That card only works in the alien turn.")
        yield Refusal("out-of-turn", reason, "events", may_allow=False)
