"""The cards that change a turn: whom they cover, and when."""

from rules.crusade.battle.deck.state import Effect
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.event_figures import concerns
from rules.crusade.content.event_weapons import LENT
from rules.crusade.content.weapons import Weapon
from rules.crusade.event_cards import EventCard


def coming_round(state: BattleState, side: str) -> int:
    """The round of that side's next turn, not counting the one under way."""
    still_to_play = state.sides.index(side) > state.sides.index(state.turn)
    return state.round if still_to_play else state.round + 1


def in_force(state: BattleState) -> tuple[Effect, ...]:
    now = (state.turn, state.round)
    return tuple(effect for effect in state.deck.effects if (effect.side, effect.round) == now)


def covers(effect: Effect, figure: Figure) -> bool:
    return (
        effect.side == figure.side
        and effect.figure in (None, figure.id)
        and concerns(effect.card, figure.kind)
    )


def cards_on(state: BattleState, figure: Figure) -> tuple[EventCard, ...]:
    """The cards that change what it may do now."""
    return tuple(effect.card for effect in in_force(state) if covers(effect, figure))


def lent_weapons(state: BattleState, figure: Figure) -> tuple[Weapon, ...]:
    """What a card lets it fire this turn, beside its own gun."""
    return tuple(LENT[card] for card in cards_on(state, figure) if card in LENT)


def loans_to(figure: Figure) -> dict[EventCard, Weapon]:
    """The cards that could lend it a weapon, whether or not they have been drawn."""
    return {card: weapon for card, weapon in LENT.items() if concerns(card, figure.kind)}


def name_of(state: BattleState, side: str, figure: str | None) -> str:
    """The name of a card's target."""
    return state.figures[figure].label if figure else state.side_label(side)
