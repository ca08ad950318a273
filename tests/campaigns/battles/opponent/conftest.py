from random import Random

import pytest

from campaigns.battles import answering, history, log
from rules.engine.autoplay import Strategy
from rules.engine.responders import app_dice, likely_answer


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(log, "roll_dice", app_dice(Random(1)))
    monkeypatch.setattr(answering, "whim", Random(1))


@pytest.fixture
def script(monkeypatch):
    """Has the app give these commands in turn, and the likely answer to any question."""

    def follow(*commands, answer=lambda state, question, random: likely_answer(question)):
        left = list(commands)
        strategy = Strategy(lambda state, side, random: [left.pop(0)] if left else [], answer)
        monkeypatch.setattr(
            answering,
            "_strategies",
            lambda battle: dict.fromkeys(history.head_of(battle).automatic, strategy),
        )

    return follow
