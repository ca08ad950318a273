"""Playing the cards that change a turn. ``allowance`` enforces them."""

from rules.crusade.battle.board.positions import marines
from rules.crusade.battle.checks import Act
from rules.crusade.battle.deck.effects import coming_round
from rules.crusade.battle.deck.events import EffectBegan
from rules.crusade.battle.deck.state import Effect
from rules.crusade.battle.deck.targeting import (
    NoTargetError,
    name_figure,
    name_squad,
    squads,
)
from rules.crusade.battle.plans import weapons_of
from rules.crusade.content.event_figures import concerns
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN


def weapons_jammed(act: Act, card: EventCard) -> None:
    state = act.state
    armed = {
        marine.side
        for marine in marines(state)
        if any(weapon.heavy for weapon in weapons_of(state, marine))
    }
    _next_turn(act, card, name_squad(act, card, [side for side in state.squads if side in armed]))


def communications_malfunction(act: Act, card: EventCard) -> None:
    _next_turn(act, card, name_squad(act, card, squads(act.state)))


def report_in(act: Act, card: EventCard) -> None:
    commander = name_figure(act, card, [each for each in marines(act.state) if each.commander])
    _next_turn(act, card, commander.side, commander.id)


def one_alien(act: Act, card: EventCard) -> None:
    if act.state.light:
        every_alien(act, card)  # Only the table can tell one alien from another.
        return
    able = [
        figure
        for figure in act.state.on_board(ALIEN)
        if not (figure.activity.waiting or figure.activity.finished) and concerns(card, figure.kind)
    ]
    figure = name_figure(act, card, able)
    act.emit(EffectBegan(Effect(card, ALIEN, act.state.round, figure.id)))


def every_alien(act: Act, card: EventCard) -> None:
    """Apply a card to all aliens, even those revealed later, so that it betrays no blip."""
    state = act.state
    none_hidden = state.muster.mission is not None and not state.board.blips
    if none_hidden and not any(concerns(card, each.kind) for each in state.on_board(ALIEN)):
        raise NoTargetError
    act.emit(EffectBegan(Effect(card, ALIEN, state.round)))


def _next_turn(act: Act, card: EventCard, side: str, figure: str | None = None) -> None:
    act.emit(EffectBegan(Effect(card, side, coming_round(act.state, side), figure)))
