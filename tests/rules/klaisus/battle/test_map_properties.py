"""Random play on the map with the sample armies."""

from itertools import combinations
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.engine.questions import Answer, Place
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import placing
from rules.klaisus.battle.events import Event, Placed
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import BattleState
from rules.klaisus.battle.terms import standing
from rules.klaisus.layout import Point
from rules.klaisus.muster import Scenario
from rules.klaisus.table.distances import ENGAGEMENT, any_within, overlap
from rules.klaisus.table.zones import on_table
from tests.rules.klaisus.battle.test_properties import Everything, anyone, legal, start, wild


def somewhere(random):
    return Point(random.randint(0, 6000), random.randint(0, 4400))


def play(state, command, random, allowed=()):
    """Most placements are the likely one, and the others come of a gesture to any point."""
    dice, other = anyone(random)

    def respond(question):
        if isinstance(question, Place):
            return question.likely if random.random() < 0.85 else None
        return (question.likely,) if question.key.startswith("misplaced") else other(question)

    outcome = KLAISUS.run(state, command, (), [dice, respond], allowed)
    while question := outcome.question:
        places = placing.suggest(outcome.state, question, somewhere(random))
        answer = Answer(question.key, placing.value_of(question, places))
        outcome = KLAISUS.run(state, command, (*outcome.answers, answer), [dice, respond], allowed)
    return outcome


def assert_in_order(state):
    units = [unit for unit in state.units.values() if unit.on_table]
    bases = {unit.id: list(standing([unit]).values()) for unit in units}
    everyone = [base for own in bases.values() for base in own]
    assert len(everyone) == sum(len(unit.living) for unit in units)
    assert all(on_table(base, state.layout) for base in everyone)
    assert not any(overlap(one, other) for one, other in combinations(everyone, 2))
    assert {frozenset(pair) for pair in state.engaged} == {
        frozenset((one.id, other.id))
        for one, other in combinations(units, 2)
        if one.side is not other.side and any_within(bases[one.id], bases[other.id], ENGAGEMENT)
    }


def battle(scenario, seed):
    random, events = Random(seed), []
    first = state = replace(start(scenario), on_map=True)
    while not state.over:
        outcome = play(state, legal(state, random), random)
        if outcome.refusal:
            assert outcome.refusal.code in ("character", "pistol-target", "out-of-range")
            continue
        state = outcome.state
        events += outcome.events
        if any(isinstance(event, Placed) for event in outcome.events):
            assert_in_order(state)
    return first, events, state


@pytest.mark.parametrize("scenario", Scenario)
def test_legal_play_on_the_map_reaches_the_end_and_replays_from_json(scenario):
    first, events, last = battle(scenario, 1)
    assert not any(event.allowed for event in events if isinstance(event, Placed))
    stored = msgspec.json.decode(msgspec.json.encode(events), type=list[Event])
    assert KLAISUS.replay(first, stored) == last
    assert msgspec.json.decode(msgspec.json.encode(last), type=BattleState) == last
    assert all(line.text for event in stored if (line := KLAISUS.narrate(last, event)))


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
        outcome = play(state, command, random, Everything())
        if outcome.done:
            state = outcome.state
            for event in outcome.events:
                KLAISUS.narrate(state, event)
        present = [unit for unit in state.units.values() if unit.on_table and state.round]
        assert all(model.at for unit in present for model in unit.living)
