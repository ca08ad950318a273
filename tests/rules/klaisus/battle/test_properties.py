"""Random play with the sample armies."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.responders import any_answer, app_dice, likely_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.opening import begin
from rules.klaisus.battle.state import MoveKind, Status
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.table.overview import expected
from rules.klaisus.battle.turns import awaited
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.samples import sample_armies
from rules.klaisus.simulation import AT_RANDOM, SIMULATOR
from tests.rules.klaisus.battle.table import muster

pytestmark = pytest.mark.slow


class Everything:
    def __contains__(self, code):
        return True


def anyone(random):
    """Nobody is near the end of the battle, unless by the likely answer."""

    def respond(question):
        if random.random() < 0.6 or question.key.startswith(("near", "control")):
            return likely_answer(question)
        return any_answer(question, random)

    return [app_dice(random), respond]


def legal(state, random):
    return next(AT_RANDOM.commands(state, awaited(state), random))


def wild(state, random):
    def unit():
        return random.choice([*state.units, "", "a1.1"])

    def number():
        return random.choice([0, 1, 1, 2, 5, -1, 10**9])

    who, side, model = unit(), random.choice(list(Side)), f"{unit()}.{number()}"
    sheet = state.units.get(who, state.units["a1"]).sheet
    keys = ["plain", *(weapon.name for kind in sheet.models for weapon in kind.weapons)]
    counts = [[random.choice([None, None, number()]) for _field in range(3)] for _one in range(2)]
    volleys = tuple(cmd.Volley(random.choice(keys), unit(), *each) for each in counts)
    bonus = Modifiers(hit=number(), attacks=-number(), strength=-number(), leadership=-number())
    return random.choice(
        [
            cmd.Deploy(carrier=model),
            cmd.Move(who, random.choice(list(MoveKind))),
            cmd.Cast(who, "", number(), unit()),
            cmd.Shoot(who, unit()),
            cmd.Fight(who, unit()),
            cmd.Shoot(who, volleys=volleys),
            cmd.Fight(who, volleys=volleys, modifiers=bonus),
            cmd.Charge(who, (unit(),), number()),
            cmd.TakeMorale(who),
            cmd.Fight(who),
            cmd.Shoot(who),
            cmd.MortalWounds(who, random.choice(["3D6", "0", "?"])),
            cmd.SetModifiers(who, bonus),
            cmd.OfferReroll(side),
            cmd.ChangeCommandPoints(side, number()),
            cmd.TryAgain(),
            cmd.CorrectModel(model, number()),
            cmd.CorrectCarrier(model),
            cmd.EndPhase(),
            cmd.CorrectUnit(who, random.choice([None, True, False]), (unit(),), act_again=True),
            cmd.CorrectAlarm(side is Side.ATTACKER),
        ]
    )


def start(scenario):
    raid, guard = sample_armies()
    return begin(muster(scenario, raid.units, guard.units, 10, True, reserves=(Side.DEFENDER,)))


@pytest.mark.parametrize("scenario", Scenario)
@settings(max_examples=2, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_legal_play_reaches_the_end_and_replays_from_json_with_no_dice(scenario, seed):
    random, state = Random(seed), start(scenario)
    everyone = SIMULATOR.strategies(state, at_random=SIMULATOR.camps)
    while not state.over:
        command, outcome = SIMULATOR.autoplay.step(state, everyone, random, anyone(random))
        assert not list(SIMULATOR.faults(state, command, outcome))
        assert KLAISUS.run(state, command, outcome.answers).events == outcome.events
        state = outcome.state


@pytest.mark.parametrize("scenario", Scenario)
@settings(max_examples=5, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_no_command_crashes_or_corrupts_a_battle_whatever_the_referee_allows(scenario, seed):
    random, state = Random(seed), start(scenario)
    for _step in range(300):
        command = (wild if state.over or random.random() < 0.8 else legal)(state, random)
        if isinstance(command, cmd.Shoot | cmd.Fight):
            assert all(loss.slain >= 0 for loss in expected(state, command).values())
        outcome = KLAISUS.run(state, command, (), anyone(random), Everything())
        assert outcome.question is None
        if outcome.done:
            state = outcome.state
            for event in outcome.events:
                KLAISUS.narrate(state, event)
        models = [model for unit in state.units.values() for model in unit.models]
        assert all((model.wounds > 0) == (model.status is Status.ALIVE) for model in models)
        assert all(state.units[key].on_table for pair in state.engaged for key in pair)
        assert state.carrier is None or state.model(state.carrier).wounds
