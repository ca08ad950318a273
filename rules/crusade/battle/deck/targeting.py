"""The alien player chooses an event card's target. A card with no possible target is wasted."""

from collections.abc import Sequence

from rules.crusade.battle.checks import Act
from rules.crusade.battle.deck.events import Targeted
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.engine.questions import Choice, Option, Pick
from rules.engine.words import gettext as _

_NOBODY = "nobody"


class NoTargetError(Exception):
    """Raised before the card has changed anything."""


def squads(state: BattleState) -> list[str]:
    """The squads that are still in play."""
    return [side for side in state.squads if state.on_board(side)]


def choose(
    act: Act,
    card: EventCard,
    key: str,
    prompt: str,
    options: Sequence[Option],
    *,
    player: str = ALIEN,
    secret: bool = False,
) -> str:
    if not options:
        raise NoTargetError
    question = Choice(
        key=f"{card}:{key}",
        player=player,
        prompt=prompt,
        hint=_reminder(card),
        rule="events",
        options=tuple(options),
        likely=options[0].value,
        secret=secret,
    )
    return act.choose(question)


def pick(
    act: Act, card: EventCard, key: str, prompt: str, options: Sequence[Option]
) -> tuple[str, ...]:
    if not options:
        raise NoTargetError
    question = Pick(
        key=f"{card}:{key}",
        player=ALIEN,
        prompt=prompt,
        hint=_reminder(card),
        rule="events",
        options=tuple(options),
    )
    return act.pick(question)


def figure_option(state: BattleState, figure: Figure) -> Option:
    rivals = not figure.alien and len(state.squads) > 1
    return Option(figure.id, figure.label, state.side_label(figure.side) if rivals else "")


def name_figure(act: Act, card: EventCard, figures: Sequence[Figure], nobody: str = "") -> Figure:
    """``nobody`` words the answer that none qualifies, where only the real board can tell."""
    options = [figure_option(act.state, figure) for figure in figures]
    if nobody and options:
        options.append(Option(_NOBODY, nobody))
    prompt = _("%(card)s: on which figure?") % {"card": card.label}
    named = choose(act, card, "figure", prompt, options)
    if named == _NOBODY:
        raise NoTargetError
    figure = act.state.figures[named]
    act.emit(Targeted(card, figure.side, figure.id))
    return figure


def name_squad(act: Act, card: EventCard, sides: Sequence[str]) -> str:
    options = [Option(side, act.state.side_label(side)) for side in sides]
    prompt = _("%(card)s: on which squad?") % {"card": card.label}
    side = choose(act, card, "squad", prompt, options)
    act.emit(Targeted(card, side))
    return side


def _reminder(card: EventCard) -> str:
    return _("Event card: %(card)s. %(effect)s") % {"card": card.label, "effect": card.description}
