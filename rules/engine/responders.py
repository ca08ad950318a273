"""Those who answer a question without a person being asked."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from rules.engine.questions import Choice, Question, Roll, Topic, Value

Responder: TypeAlias = Callable[[Question], Value | None]
"""Gives an answer, or ``None`` to leave the question to someone else."""


def app_dice(random: Random) -> Responder:
    def respond(question: Question) -> Value | None:
        if isinstance(question, Roll):
            return tuple(random.choice(die.faces) for die in question.dice)
        return None

    return respond


def best_reroll(question: Question) -> Value | None:
    if isinstance(question, Choice) and question.topic is Topic.REROLL:
        return (question.likely,)
    return None


def likely_answer(question: Question) -> Value | None:
    """The answer that a screen preselects. A roll has none, be it a ``Count`` or a ``Total``."""
    if isinstance(question, Roll):
        return None
    return question.likely if isinstance(question.likely, tuple) else (question.likely,)
