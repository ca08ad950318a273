"""Functions that answer a question automatically."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from rules.engine.questions import Choice, Number, Pick, Question, Roll, Topic, Value

Responder: TypeAlias = Callable[[Question], Value | None]
"""Gives an answer, or ``None`` to leave the question to someone else."""


def app_dice(random: Random) -> Responder:
    return lambda question: any_answer(question, random) if isinstance(question, Roll) else None


def best_reroll(question: Question) -> Value | None:
    if isinstance(question, Choice) and question.topic is Topic.REROLL:
        return (question.likely,)
    return None


def likely_answer(question: Question) -> Value | None:
    """The answer that a screen preselects. A roll has none, be it a ``Count`` or a ``Total``."""
    if isinstance(question, Roll):
        return None
    return question.likely if isinstance(question.likely, tuple) else (question.likely,)


def any_answer(question: Question, random: Random) -> Value:
    """Any answer that the question accepts. Only a game can vary a placement."""
    match question:
        case Roll():
            return tuple(random.choice(die.faces) for die in question.dice)
        case Choice():
            return (random.choice(question.options).value,)
        case Pick():
            values = [option.value for option in question.options]
            most = len(values) if question.at_most is None else min(question.at_most, len(values))
            return tuple(random.sample(values, random.randint(question.at_least, most)))
        case Number():
            return (random.randint(question.lowest, question.highest),)
        case _:
            return question.likely
