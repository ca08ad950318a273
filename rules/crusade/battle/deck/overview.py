"""What a screen needs to know about the deck. Give it the state as its reader may know it."""

from msgspec import Struct

from rules.crusade.battle.allowance import against_exploding
from rules.crusade.battle.board.strides import may_act
from rules.crusade.battle.checks import allows
from rules.crusade.battle.deck import timing
from rules.crusade.battle.deck.effects import coming_round, in_force, name_of
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.event_cards import EventCard
from rules.crusade.ranks import held_event_cards


class Lasting(Struct, frozen=True):
    """A card that changes this turn, or one to come."""

    card: EventCard
    subject: str
    """The name of the figure or the side that it concerns."""
    now: bool


class DeckOverview(Struct, frozen=True, kw_only=True):
    tracked: bool
    """False while a group without a board handles the real deck by hand."""
    left: int
    to_deal: int
    """The held cards that ``DealHand`` would give."""
    may_draw: bool
    draw_due: bool
    """The turn cannot end until ``DrawEvent`` is done."""
    nameable: tuple[EventCard, ...]
    """What ``DrawEvent`` may name, each card once."""
    discards: tuple[EventCard, ...]
    """The latest first."""
    held: tuple[EventCard, ...]
    unseen: int
    playable: tuple[EventCard, ...]
    """What ``PlayHeld`` may name now. With unseen cards, it is whatever they might be."""
    lasting: tuple[Lasting, ...]
    may_explode: tuple[Figure, ...]


def overview(state: BattleState) -> DeckOverview:
    deck, live = state.deck, not state.over
    to_deal = 0 if deck.dealt else held_event_cards(state.muster.alien.rank)
    cards = EventCard if live and (deck.held or deck.unseen) else ()
    return DeckOverview(
        tracked=timing.tracked(state),
        left=0 if state.last_round else deck.left - to_deal,
        to_deal=to_deal if live else 0,
        may_draw=live and allows(timing.against_drawing(state)),
        draw_due=timing.draw_due(state),
        nameable=tuple(dict.fromkeys(deck.unknown)),
        discards=deck.discards[::-1],
        held=deck.held,
        unseen=deck.unseen,
        playable=tuple(card for card in cards if allows(timing.against_playing(state, card))),
        lasting=lasting(state),
        may_explode=tuple(
            figure
            for figure in state.on_board(state.turn)
            if live and may_act(state, figure.id) and allows(against_exploding(state, figure))
        ),
    )


def lasting(state: BattleState) -> tuple[Lasting, ...]:
    now = in_force(state)
    return tuple(
        Lasting(effect.card, name_of(state, effect.side, effect.figure), effect in now)
        for effect in state.deck.effects
        if not state.over
        and (effect in now or effect.round == coming_round(state, effect.side))
        and (effect.figure is None or state.figures[effect.figure].on_board)
    )
