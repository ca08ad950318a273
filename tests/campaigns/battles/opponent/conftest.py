from functools import partial
from random import Random

import pytest

from campaigns.battles import answering, log
from rules.engine.responders import app_dice
from tests.campaigns.battles.opponent import hall


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(log, "roll_dice", app_dice(Random(1)))
    monkeypatch.setattr(answering, "whim", Random(1))


@pytest.fixture
def script(monkeypatch):
    return partial(hall.script, monkeypatch)
