"""What a figure may do in a turn. Each ``against_…`` lists the reasons why it may not."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.crusade.battle.deck.effects import cards_on
from rules.crusade.battle.deck.timing import against_undrawn
from rules.crusade.battle.plans import fighter
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content import effects as fx
from rules.crusade.content import implied
from rules.crusade.content.sources import Source
from rules.crusade.content.weapons import Weapon
from rules.crusade.event_cards import EventCard
from rules.crusade.shots import can_aim
from rules.engine.action import Refusal
from rules.engine.words import gettext as _


class Budget(NamedTuple):
    """One allowed combination of moves, shots and fights in a turn."""

    moves: int
    shots: int
    fights: int


_USUAL = (Budget(1, 1, 0), Budget(1, 0, 1))
_BY_EVENT = {
    EventCard.ALIEN_ELITE: (Budget(2, 2, 0), Budget(2, 1, 1), Budget(2, 0, 2)),
    EventCard.FRENZY: (Budget(1, 0, 2),),
}
_ELITE_HALF_SPENT = (
    Budget(2, 1, 0),
    Budget(2, 0, 1),
    Budget(1, 2, 0),
    Budget(1, 1, 1),
    Budget(1, 0, 2),
)
"""An Alien Elite's first activation was only a move, or only an attack: the rest of it is lost."""
_PINNING = (EventCard.REPORT_IN, EventCard.ANDROID_FAULT, EventCard.PSYCHIC_ATTACK)
"""These stop a figure from moving and from firing."""


def squares(state: BattleState, figure: Figure) -> int:
    """How far one move takes it."""
    doubled = EventCard.MECHANICAL_ASSAULT in cards_on(state, figure)
    return fighter(state, figure).move * (2 if doubled else 1)


def aiming_costs(state: BattleState, figure: Figure) -> int | None:
    """The squares that aiming takes off its move, or None if it takes the whole move."""
    grants = fighter(state, figure).grants(fx.AimsAfterMoving)
    cost = min((each.effect.short_by for each in grants), default=None)
    return cost if cost is not None and cost < squares(state, figure) else None


def squares_while_aiming(state: BattleState, figure: Figure) -> int:
    """How far it may move in a turn in which it aims: not at all, without an effect."""
    cost = aiming_costs(state, figure)
    return 0 if cost is None else squares(state, figure) - cost


def next_move(state: BattleState, figure: Figure) -> int:
    """How far a new move takes it now: less, if it has aimed."""
    slowed = squares_while_aiming(state, figure) if figure.activity.aimed else 0
    return slowed or squares(state, figure)


def affords(
    state: BattleState, figure: Figure, *, moves: int = 0, shots: int = 0, fights: int = 0
) -> bool:
    """Whether its turn has room for this much more."""
    done = figure.activity
    ordered = [each.effect for each in fighter(state, figure).grants(fx.AllowsTurn)]
    by_event = tuple(
        budget
        for card in cards_on(state, figure)
        for budget in (
            _ELITE_HALF_SPENT
            if card is EventCard.ALIEN_ELITE and done.repeated
            else _BY_EVENT.get(card, ())
        )
    )
    budgets: tuple[Budget | fx.AllowsTurn, ...] = (*_USUAL, *ordered, *by_event)
    return any(
        done.moves + moves <= budget.moves
        and done.shots + shots <= budget.shots
        and done.fights + fights <= budget.fights
        for budget in budgets
    )


def against_acting(
    state: BattleState, figure: Figure, *, joining: bool = False
) -> Iterator[Refusal]:
    """Why it may not act. One that has acted may still be ``joining`` a volley or a docking."""
    if state.light:
        return
    if figure.side != state.turn:
        yield _about(figure, "out-of-turn", _("%(figure)s acts in another turn."), "round")
    yield from against_undrawn(state)
    if figure.activity.waiting:
        reason = _("%(figure)s is a reinforcement, and first acts next turn.")
        yield _about(figure, "reinforcement", reason, "blips")
    if figure.activity.finished and not joining:
        reason = _("Figures act one after another, and another has acted since %(figure)s.")
        yield _about(figure, "finished", reason, "round")


def against_moving(
    state: BattleState, figure: Figure, *, short: bool | None = None
) -> Iterator[Refusal]:
    yield from against_acting(state, figure)
    yield from against_halted(figure)
    yield from _against_cards(state, figure, *_PINNING)
    done = figure.activity
    if not affords(state, figure, moves=1):
        yield _about(figure, "no-move-left", _("%(figure)s has no move left this turn."), "moving")
    elif done.aimed and not _moves_after_aiming(state, figure, short):
        yield _about(figure, "aimed", _("%(figure)s gave up moving in order to aim."), "aimed-fire")


def _moves_after_aiming(state: BattleState, figure: Figure, short: bool | None) -> bool:
    """Whether it may move after aiming: slowly, by an effect, or as an Alien Elite acting again."""
    slowly = squares_while_aiming(state, figure) > 0 and short is not False
    done = figure.activity
    aimed_first = done.shots + done.fights == 1 or done.aim_lapsed
    twice = EventCard.ALIEN_ELITE in cards_on(state, figure) and aimed_first
    return not done.moves and (slowly or twice)


def against_halted(figure: Figure) -> Iterator[Refusal]:
    if figure.activity.halted:
        reason = _("A snap shot has stopped %(figure)s for this turn.")
        yield _about(figure, "halted", reason, "snap-fire")


def against_firing(
    state: BattleState, figure: Figure, weapon: Weapon, *, joining: bool = False
) -> Iterator[Refusal]:
    yield from against_acting(state, figure, joining=joining)
    yield from _against_cards(state, figure, *_PINNING)
    if weapon.heavy:
        yield from _against_cards(state, figure, EventCard.WEAPONS_JAMMED)
    follows_up = figure.shots_left(weapon) and not joining
    if not follows_up and not affords(state, figure, shots=1):
        yield _no_attack_left(figure)


def against_fighting(state: BattleState, figure: Figure) -> Iterator[Refusal]:
    yield from against_acting(state, figure)
    yield from _against_cards(state, figure, EventCard.REPORT_IN)
    if not affords(state, figure, fights=1):
        yield _no_attack_left(figure)


def against_exploding(state: BattleState, figure: Figure) -> Iterator[Refusal]:
    """Why the android may not blow itself up, which counts as its attack."""
    if EventCard.SUICIDE_ANDROID not in cards_on(state, figure):
        reason = _("No card lets %(figure)s blow up.") % {"figure": figure.label}
        yield Refusal("no-card", reason, "events", may_allow=False)
    yield from against_fighting(state, figure)


def against_aiming(state: BattleState, figure: Figure) -> Iterator[Refusal]:
    if not can_aim(fighter(state, figure), state.muster.options):
        reason = _("%(figure)s cannot aim in this battle.") % {"figure": figure.label}
        yield Refusal("cannot-aim", reason, "aimed-fire", may_allow=False)
    elif (figure.activity.hurried or figure.activity.moves > 1) and not _starts_afresh(
        state, figure
    ):
        yield _about(figure, "moved", _("%(figure)s has moved, and cannot aim."), "aimed-fire")


def _starts_afresh(state: BattleState, figure: Figure) -> bool:
    """An Alien Elite that has moved and attacked may stand still in its second activation."""
    done = figure.activity
    elite = EventCard.ALIEN_ELITE in cards_on(state, figure)
    attack_over = done.attacked and not any(map(figure.shots_left, figure.weapons))
    return elite and done.moves == 1 and attack_over and not done.aimed


def screened_from(state: BattleState, figure: Figure, attacker: Figure) -> bool:
    """Whether its squad's screen keeps this attack off it, be it aimed at it or beside it."""
    return attacker.alien and not figure.alien and state.squads[figure.side].screened


def screen_of(state: BattleState, side: str) -> Source:
    """The card that screens a screened squad."""
    spent = state.squads[side].spent
    return next((card.source for card in spent if card.first(fx.Screens)), implied.SCREEN)


def against_targeting(state: BattleState, attacker: Figure, target: Figure) -> Iterator[Refusal]:
    if target.side == attacker.side:
        yield _about(target, "own-side", _("%(figure)s is on the attacker's own side."), "squads")
    elif screened_from(state, target, attacker):
        names = {"card": screen_of(state, target.side).label, "figure": target.label}
        reason = _("%(card)s: no alien attacks %(figure)s this turn.") % names
        yield Refusal("screened", reason, "equipment")


def _against_cards(state: BattleState, figure: Figure, *cards: EventCard) -> Iterator[Refusal]:
    for card in cards_on(state, figure):
        if card in cards:
            reason = _("%(card)s: %(figure)s cannot do that this turn.")
            names = {"card": card.label, "figure": figure.label}
            yield Refusal(card.value, reason % names, "events")


def _no_attack_left(figure: Figure) -> Refusal:
    reason = _("%(figure)s has no such attack left this turn.")
    return _about(figure, "no-attack-left", reason, "round")


def _about(figure: Figure, code: str, reason: str, rule: str) -> Refusal:
    return Refusal(code, reason % {"figure": figure.label}, rule)
