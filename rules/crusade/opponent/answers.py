"""The opponent's answers to the questions that any command may raise.

The likely answer to a re-roll is already the best one, by the exact odds.
"""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from rules.crusade.arcs import Arc
from rules.crusade.battle import plans
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.geometry import NO, YES
from rules.crusade.battle.split_fire import NOBODY
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.battle.wounds import heavy_weapons
from rules.crusade.board.plan import Square
from rules.crusade.content import effects as fx
from rules.crusade.content.equipment import (
    Equipment,
)
from rules.crusade.content.orders import Order
from rules.crusade.event_cards import DECK, EventCard
from rules.crusade.opponent import event_cards, tokens
from rules.crusade.opponent.chart import FAR, nearest, steps_to
from rules.crusade.opponent.risks import CLOSE, exposure, is_fodder
from rules.crusade.opponent.survey import Survey
from rules.engine.questions import Choice, Pick, Question, Topic, Value
from rules.engine.responders import likely_answer

Appeal: TypeAlias = Callable[[str], float]
"""How much the side likes each option, by its value."""

_MISSED = (
    fx.MoveAtLeast,
    fx.ArmourAtLeast,
    fx.Screens,
    fx.NoForcedReroll,
    fx.StrikesDiagonally,
    fx.Heals,
)
"""The effects that a squad misses most when it loses a card, the worst loss first."""
_ATTACK = 1.5
"""What an attack is worth, in moves."""
_MARINES = 4
_GIFTS = (EventCard.NEW_ORDERS, EventCard.MOTHERSHIP_SCAN)
_AMBUSH = 5


def answer(state: BattleState, question: Question, _random: Random) -> Value:
    topic, _colon, subject = question.key.partition(":")
    if isinstance(question, Pick) and topic == EventCard.MASTER_CONTROLS:
        return _doors_to_shut(state, question)
    if isinstance(question, Choice) and question.topic is not Topic.REROLL:
        survey = Survey(state, question.player)
        if topic in DECK:
            appeal = _for_a_card(survey, question, EventCard(topic), subject)
        else:
            appeal = _in_a_fight(survey, question, topic, subject)
        if appeal:
            return (max((option.value for option in question.options), key=appeal),)
    return likely_answer(question) or ()


def _in_a_fight(survey: Survey, question: Choice, topic: str, subject: str) -> Appeal | None:
    figures = survey.state.figures
    match topic:
        case "rapid-fire":
            return _second_target(survey, question)
        case "cannon-target":
            passed_over = (question.likely, NOBODY)
            return lambda name: -FAR if name in passed_over else _prey(survey, figures[name])
        case "snap-order":
            return lambda name: bool(heavy_weapons(figures[name])) * -1.0
        case "snap":
            wanted = NO if _is_a_decoy(survey, figures[subject]) else YES
            return lambda value: value == wanted
        case "dodge-to":
            costs = exposure(survey, figures[subject], [_square(o.value) for o in question.options])
            return lambda name: survey.range_of(_square(name)) - costs[_square(name)]
        case "beside":
            ambushes = event_cards.ambushes(survey, figures[subject])
            return lambda name: ambushes.get(_square(name), -FAR)
        case _:
            return None


def _second_target(survey: Survey, question: Choice) -> Appeal:
    """One die can be spared: the lowest, if it wounds anyone."""
    low, *_between, high = sorted(shown.face for shown in question.table)
    firer = next((each for each in _acting(survey.state) if each.side == survey.side), None)

    def appeal(name: str) -> float:
        if name == NOBODY:
            return 0.0
        target = survey.state.figures[name]
        arc = survey.arc(target, at.square_of(firer)) if firer else Arc.SIDE
        armour = plans.armour(survey.state, target, arc)
        return -1.0 if high <= armour else FAR * (low > armour) + survey.worth(target)

    return appeal


def _prey(survey: Survey, target: Figure) -> float:
    """Points are shared out on the lightly armoured first, so that they go furthest."""
    return survey.worth(target) / (plans.armour(survey.state, target) + target.life)


def _is_a_decoy(survey: Survey, watcher: Figure) -> bool:
    """He holds his shot at fodder that has done its worst, if others have yet to act."""
    steps = steps_to(survey.chart, at.cover(watcher))
    near = [each for each in survey.enemies if nearest(steps, at.cover(each)) <= CLOSE]
    acting = _acting(survey.state)
    harmless = all(is_fodder(each) and each.activity.attacked for each in acting)
    return harmless and any(not each.activity.begun for each in near)


def _acting(state: BattleState) -> list[Figure]:
    figures = state.on_board(state.turn)
    return [each for each in figures if each.activity.begun and not each.activity.finished]


def _for_a_card(survey: Survey, question: Choice, card: EventCard, subject: str) -> Appeal | None:
    figures = survey.state.figures
    match subject.partition(":")[0]:
        case "figure" | "partner" if card is EventCard.ALIEN_TELEPORTER:
            return _teleporter(survey, question, first=subject == "figure")
        case "figure":
            return lambda name: event_cards.value_on(survey, card, figures[name])
        case "kind":
            content = survey.state.muster.available
            return lambda code: event_cards.best_ambush(survey, content.profile(code))
        case "squad":
            return lambda side: _strength(survey, side) * (-1 if card in _GIFTS else 1)
        case "equipment":
            held = (gear.card for squad in survey.state.squads.values() for gear in squad.equipment)
            missed = {each.code: _missed(each) for each in held}
            return lambda gear: missed[gear.partition(":")[0]]
        case "order":
            chapters = (lineup.chapter for lineup in survey.state.muster.squads)
            worth = {
                each.code: _order_worth(each) for chapter in chapters for each in chapter.orders
            }
            return lambda order: worth[order]
        case "board":
            return lambda index: _board_appeal(survey, int(index))
        case "blip":
            return lambda name: _to_redeploy(survey, question, name)
        case "square":
            return lambda name: -abs(survey.range_of(_square(name)) - _AMBUSH)
        case _:
            return None


def _teleporter(survey: Survey, question: Choice, *, first: bool) -> Appeal:
    """The first figure is the one left out of the second question's options."""
    figures, offered = survey.state.figures, {option.value for option in question.options}
    others = [each for each in survey.own if first or each.id not in offered]
    return lambda name: max(event_cards.swap_value(survey, figures[name], each) for each in others)


def _strength(survey: Survey, side: str) -> float:
    return sum(survey.worth(each) for each in survey.state.on_board(side))


def _missed(card: Equipment) -> float:
    return -next((place for place, sort in enumerate(_MISSED) if card.first(sort)), len(_MISSED))


def _order_worth(order: Order) -> float:
    """Orders that let marines do something twice come first."""
    turns = (
        each.moves + _ATTACK * (each.shots + each.fights)
        for each in order.effects_of(fx.AllowsTurn)
        if max(each.moves, each.shots, each.fights) > 1
    )
    return max(turns, default=0.0) * (1 if order.names_marine else _MARINES)


def _board_appeal(survey: Survey, index: int) -> float:
    """Blips are re-deployed near the marines, and a squad scans the nearest."""
    squares = survey.squares_of(survey.chart.plan.boards[index])
    if survey.alien:
        return -nearest(survey.to_threats, at.hidden_squares(survey.state, index))
    squad = steps_to(survey.chart, map(at.square_of, survey.own))
    return -nearest(squad, squares & survey.blips.keys())


def _to_redeploy(survey: Survey, question: Choice, name: str) -> float:
    """The blips furthest from the marines come back into play, then new ones that are no quarry."""
    if blip := survey.state.board.blips.get(name):
        return survey.range_of(blip.square) - CLOSE
    if name == question.options[-1].value:
        return 0.0
    return -1.0 if any(kind.code == name for kind in tokens.scarce_quarry(survey)) else 0.5


def _doors_to_shut(state: BattleState, question: Pick) -> Value:
    """All of them: aliens open a door for free, and until then it hides them."""
    doors = zip(at.plan_of(state).doors, question.options, strict=False)
    return tuple(option.value for door, option in doors if door in state.board.open_doors)


def _square(name: str) -> Square:
    x, y = name.split(",")
    return int(x), int(y)
