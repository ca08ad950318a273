"""The deck's part of the log, in the reader's language."""

from rules.crusade.battle.deck import events as ev
from rules.crusade.battle.deck.effects import name_of
from rules.crusade.battle.deck.state import Effect
from rules.crusade.battle.state import BattleState
from rules.crusade.dice import RED
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.engine.game import Line
from rules.engine.questions import Shown
from rules.engine.words import gettext as _
from rules.engine.words import ngettext

_RULE = "events"


def narrate_deck(state: BattleState, event: ev.DeckEvent) -> Line | None:
    match event:
        case ev.HandDealt():
            words = ngettext(
                "The alien player holds %(count)d event card.",
                "The alien player holds %(count)d event cards.",
                event.count,
            )
            return Line(words % {"count": event.count}, rule=_RULE) if event.count else None
        case ev.HandSeen():
            cards = ", ".join(card.label for card in event.cards)
            text = _("Held in secret: %(cards)s.") % {"cards": cards}
            return Line(text, rule=_RULE, secret_to=(ALIEN,))
        case ev.CardDrawn():
            return _about(event.card, _("Event card: %(card)s. %(effect)s"))
        case ev.HeldPlayed():
            return _about(event.card, _("Held card played: %(card)s. %(effect)s"))
        case ev.CardWasted():
            return _about(event.card, _("%(card)s has no possible target, and does nothing."))
        case ev.LeftToTable():
            return _about(event.card, _("%(card)s: carry it out on the table."))
        case ev.Targeted():
            words = _("%(card)s: the alien player picks %(target)s.")
            return _about(event.card, words, target=name_of(state, event.side, event.figure))
        case ev.EffectBegan():
            return _effect(state, event.effect)
        case ev.LureRolled():
            words = (
                _("%(figure)s hears the call of Chaos.")
                if event.lured
                else _("%(figure)s resists the call of Chaos.")
            )
            text = words % {"figure": state.figures[event.figure].label}
            return Line(text, (Shown(RED, event.face),), _RULE)
        case ev.SelfDestructed():
            words = _("%(card)s: %(figure)s blows up.")
            return _about(event.card, words, figure=state.figures[event.figure].label)


def _effect(state: BattleState, effect: Effect) -> Line:
    if effect.side == ALIEN:
        return _about(effect.card, _("%(card)s lasts until the end of this turn."))
    words = _("%(card)s applies in the next turn of %(squad)s.")
    return _about(effect.card, words, squad=state.side_label(effect.side))


def _about(card: EventCard, words: str, **names: str) -> Line:
    return Line(words % {"card": card.label, "effect": card.description, **names}, rule=_RULE)
