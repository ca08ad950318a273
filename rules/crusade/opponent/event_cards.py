"""Chooses the targets of event cards, and when to play a held one."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.crusade.battle import aliens
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.effects import places_beside
from rules.crusade.battle.deck.commands import PlayHeld
from rules.crusade.battle.deck.pieces import ambushers
from rules.crusade.battle.deck.state import Effect
from rules.crusade.battle.state import Figure, stand_in
from rules.crusade.battle.wounds import heavy_weapons
from rules.crusade.board.layout import footprint
from rules.crusade.board.plan import Square
from rules.crusade.content import effects as fx
from rules.crusade.content.event_figures import LURED_AS, concerns
from rules.crusade.content.profiles import Profile
from rules.crusade.dice import pool
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.crusade.opponent import splash
from rules.crusade.opponent.attacks import fight_value
from rules.crusade.opponent.damage import hazard_damage
from rules.crusade.opponent.errands import turns_left
from rules.crusade.opponent.risks import CLOSE
from rules.crusade.opponent.survey import Survey
from rules.crusade.opponent.tactics import best_attack

_TWICE = (EventCard.ALIEN_ELITE, EventCard.FRENZY)
_ARMING = (EventCard.GRETCHIN_BOMBER, EventCard.ORK_MEKANIAK, EventCard.SUICIDE_ANDROID)
_ON_A_MARINE = (
    EventCard.GENESTEALER,
    EventCard.AUTO_DEFENCE,
    EventCard.BOOBY_TRAP,
    EventCard.LURE_OF_CHAOS,
    EventCard.OUT_OF_AMMO,
)
_ON_A_SQUAD_IN_A_FIGHT = (
    EventCard.WEAPONS_JAMMED,
    EventCard.COMMUNICATIONS_MALFUNCTION,
    EventCard.REPORT_IN,
)
_AT_ONCE = (EventCard.EQUIPMENT_MALFUNCTION, EventCard.ALIEN_TASK_FORCE)
_WORTH_A_CARD = 2.0
_TOO_LATE = 3
"""With so few turns left, announcing the secondary only wins its points for the alien."""


def held_cards(survey: Survey) -> Iterator[PlayHeld]:
    """Those worth playing as the turn opens. One that helps the marines is never played."""
    if not any(each.activity.begun or each.activity.waiting for each in survey.own):
        yield from (PlayHeld(card) for card in survey.state.deck.held if _is_time(survey, card))


def _is_time(survey: Survey, card: EventCard) -> bool:
    if card in (*_ON_A_MARINE, *_TWICE, *_ARMING):
        figures = survey.exposed if card in _ON_A_MARINE else survey.own
        return any(value_on(survey, card, each) >= _WORTH_A_CARD for each in figures)
    if card in _ON_A_SQUAD_IN_A_FIGHT:
        return any(survey.range_of(each.square) <= CLOSE for each in survey.own)
    if card is EventCard.MECHANICAL_ASSAULT:
        machines = [each for each in survey.own if concerns(card, each.kind)]
        return any(each.kind.move < survey.range_of(each.square) <= CLOSE for each in machines)
    if card is EventCard.MOTHERSHIP_COMMUNICATION:
        state = survey.state
        return turns_left(state) <= _TOO_LATE or any(
            squad.primary and len(state.on_board(key)) < _TOO_LATE
            for key, squad in state.squads.items()
        )
    return card in _AT_ONCE


def value_on(survey: Survey, card: EventCard, figure: Figure) -> float:
    """What the alien gains if the card falls on this figure."""
    if figure.alien:
        return _boost(survey, card, figure)
    worth, armour = survey.worth(figure), survey.combatant(figure).fighter.armour
    match card:
        case EventCard.GENESTEALER:
            value = max(ambushes(survey, figure).values(), default=0.0)
            return value if figure in survey.targets else value / CLOSE
        case EventCard.AUTO_DEFENCE if at.in_corridor(survey.state, figure):
            return hazard_damage(pool(red=1), armour, figure.life) * worth
        case EventCard.BOOBY_TRAP if not figure.commander:
            return splash.booby_trap(survey, figure)
        case EventCard.LURE_OF_CHAOS if not figure.commander:
            return worth / 6 if aliens.spare(survey.state, LURED_AS) else 0.0
        case EventCard.OUT_OF_AMMO if heavy_weapons(figure):
            return worth / 6 + survey.combatant(figure).fighter.has(fx.NoForcedReroll)
        case EventCard.REPORT_IN:
            return worth + len(survey.state.on_board(figure.side))
        case _:
            return 0.0


def ambushes(survey: Survey, marine: Figure, kind: Profile | None = None) -> dict[Square, float]:
    """What an attack on a marine is worth from each place beside him.

    Without a ``kind``, it is the best of those that the Genestealer card can bring on.
    """
    square, values = at.square_of(marine), dict[Square, float]()
    sides = [side for side in survey.chart.sides[square] if survey.in_view(square, side)]
    for each in [kind] if kind else ambushers(survey.state):
        for place in places_beside(survey.state, each, marine):
            for side in filter(sides.__contains__, footprint(place, big=at.is_big(each))):
                value = fight_value(survey, stand_in(each), marine, survey.arc(marine, side))
                values[place] = max(value, values.get(place, value))
    return values


def best_ambush(survey: Survey, kind: Profile) -> float:
    values = (value for each in survey.exposed for value in ambushes(survey, each, kind).values())
    return max(values, default=0.0)


def _boost(survey: Survey, card: EventCard, alien: Figure) -> float:
    """What the card adds to this alien's attack. Among equals, the nearest to the marines."""
    if not concerns(card, alien.kind):
        return 0.0
    state = survey.state
    effects = (*state.deck.effects, Effect(card, ALIEN, state.round, alien.id))
    boosted = Survey(replace(state, deck=replace(state.deck, effects=effects)), ALIEN)
    before, after = best_attack(survey, alien), best_attack(boosted, alien)
    gain = after.value if after else 0.0
    if card in _ARMING and before:
        gain -= before.value
    return gain - survey.range_of(alien.square) / 100


def swap_value(survey: Survey, one: Figure, other: Figure) -> float:
    """The Teleporter should bring a strong alien up, and take a weak one back."""
    nearer = min(survey.range_of(one.square), 3 * CLOSE) - min(
        survey.range_of(other.square), 3 * CLOSE
    )
    return (survey.worth(one) - survey.worth(other)) * nearer
