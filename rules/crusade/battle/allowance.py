"""What a figure may do in a turn. Each ``against_…`` lists the reasons why it may not."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.crusade.battle.deck.effects import cards_on
from rules.crusade.battle.deck.timing import against_undrawn
from rules.crusade.battle.plans import fighter
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.orders import (
    BY_SECTIONS,
    CLOSE_ASSAULT,
    FIRE,
    HEAVY_WEAPON,
    MOVE_IT,
    PHOTON_GRENADES,
    Order,
)
from rules.crusade.content.skills import CALM
from rules.crusade.content.weapons import Weapon
from rules.crusade.event_cards import EventCard
from rules.crusade.shots import can_aim
from rules.engine.action import Refusal
from rules.engine.words import gettext as _

CALM_SLOWING = 2


class Budget(NamedTuple):
    """One allowed combination of moves, shots and fights in a turn."""

    moves: int
    shots: int
    fights: int


_USUAL = (Budget(1, 1, 0), Budget(1, 0, 1))
_ORDERED = {
    FIRE: (Budget(1, 2, 0),),
    MOVE_IT: (Budget(2, 1, 0), Budget(2, 0, 1)),
    BY_SECTIONS: (Budget(2, 0, 0), Budget(0, 2, 0)),
    CLOSE_ASSAULT: (Budget(1, 1, 1),),
    PHOTON_GRENADES: (),
    HEAVY_WEAPON: (Budget(2, 2, 0),),
}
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


def squares_while_aiming(state: BattleState, figure: Figure) -> int:
    """How far it may move in a turn in which it aims: only a Calm marine moves at all."""
    return squares(state, figure) - CALM_SLOWING if figure.has(CALM) else 0


def next_move(state: BattleState, figure: Figure) -> int:
    """How far a new move takes it now: less, for a Calm marine who has aimed."""
    slowed = squares_while_aiming(state, figure) if figure.activity.aimed else 0
    return slowed or squares(state, figure)


def order_for(state: BattleState, figure: Figure) -> Order | None:
    """The order in force, if it covers this figure."""
    if figure.alien or figure.commander:
        return None
    squad = state.squads[figure.side]
    if squad.order is HEAVY_WEAPON and squad.ordered != figure.id:
        return None
    if squad.order is CLOSE_ASSAULT and not fighter(state, figure).is_bolter_marine:
        return None
    return squad.order


def affords(
    state: BattleState, figure: Figure, *, moves: int = 0, shots: int = 0, fights: int = 0
) -> bool:
    """Whether its turn has room for this much more."""
    done, order = figure.activity, order_for(state, figure)
    by_event = tuple(
        budget
        for card in cards_on(state, figure)
        for budget in (
            _ELITE_HALF_SPENT
            if card is EventCard.ALIEN_ELITE and done.repeated
            else _BY_EVENT.get(card, ())
        )
    )
    return any(
        done.moves + moves <= budget.moves
        and done.shots + shots <= budget.shots
        and done.fights + fights <= budget.fights
        for budget in _USUAL + (_ORDERED[order] if order else ()) + by_event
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
    """Whether it may move after aiming: a Calm marine, or an Alien Elite acting again."""
    calm = figure.has(CALM) and short is not False
    done = figure.activity
    aimed_first = done.shots + done.fights == 1 or done.aim_lapsed
    twice = EventCard.ALIEN_ELITE in cards_on(state, figure) and aimed_first
    return not done.moves and (calm or twice)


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
    """Whether Blind Grenades keep this attack off it, be it aimed at it or beside it."""
    return attacker.alien and not figure.alien and state.squads[figure.side].screened


def against_targeting(state: BattleState, attacker: Figure, target: Figure) -> Iterator[Refusal]:
    if target.side == attacker.side:
        yield _about(target, "own-side", _("%(figure)s is on the attacker's own side."), "squads")
    elif screened_from(state, target, attacker):
        yield _about(
            target, "screened", _("Blind Grenades hide %(figure)s this turn."), "equipment"
        )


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
