"""On the map, commands that no screen gives, with a referee who allows everything."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.engine.questions import Place
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.layout import Point
from rules.klaisus.muster import Scenario
from rules.klaisus.simulation import AT_RANDOM
from tests.rules.klaisus.battle.test_properties import Everything, anyone, legal, start, wild

pytestmark = pytest.mark.slow


def somewhere(random):
    return Point(random.randint(0, 6000), random.randint(0, 4400))


def play(state, command, random):
    def decide(now, question):
        if isinstance(question, Place):
            return AT_RANDOM.answer(now, question, random)
        return (question.likely,) if question.key.startswith("misplaced") else None

    return KLAISUS.run(state, command, (), anyone(random), Everything(), decide)


@pytest.mark.parametrize("scenario", Scenario)
@pytest.mark.parametrize("seed", [1, 2])
def test_no_command_leaves_a_model_on_the_map_without_a_place(scenario, seed):
    random, state = Random(seed), replace(start(scenario), on_map=True)
    for _step in range(200):
        unit = random.choice(list(state.units.values()))
        places = {random.choice(unit.models).id: somewhere(random)}
        command = random.choice(
            [
                *(wild(state, random) for _weight in range(5)),
                wild(state, random) if state.over else legal(state, random),
                cmd.CorrectPlaces(places, random.choice([None, somewhere(random)])),
                cmd.Move(unit.id, places=places),
                cmd.MeasureByHand(random.random() < 0.3),
            ]
        )
        outcome = play(state, command, random)
        if outcome.done:
            state = outcome.state
            for event in outcome.events:
                KLAISUS.narrate(state, event)
        present = [unit for unit in state.units.values() if unit.on_table and state.round]
        assert all(model.at for unit in present for model in unit.living)
