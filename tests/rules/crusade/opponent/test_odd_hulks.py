"""The opponent on hulks that nobody tuned it for. A random one may be in pieces."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.crusade.battle.state import begin
from rules.crusade.board.mission import Activate, Destroy, Hold, Retrieve
from rules.crusade.board.plan import Area
from rules.crusade.content.profiles import DREADNOUGHT
from rules.crusade.simulation import SIMULATOR
from tests.rules.crusade.battle.board.test_properties import random_battle

CORNER = (0, 0)
GOALS = (
    Destroy((DREADNOUGHT,)),
    Activate((CORNER, (9, 7)), 2),
    Retrieve(CORNER),
    Hold(Area(*CORNER, 2, 2), turns=3),
    Hold(Area(*CORNER, 2, 2), turns=99),
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(2 * len(GOALS)))
def test_it_finishes_a_battle_whatever_the_hulk_and_the_objectives(seed):
    random = Random(seed)
    muster = random_battle(random).muster
    goals = {"primary": GOALS[seed % len(GOALS)], "secondary": random.choice(GOALS)}
    state = begin(replace(muster, mission=replace(muster.mission, **goals)))
    verdict = SIMULATOR.verdict(state, SIMULATOR.strategies(state), random)
    assert verdict.finished, verdict.traceback
