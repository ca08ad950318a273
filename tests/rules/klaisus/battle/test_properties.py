"""Random play with the sample armies."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.questions import Choice, Number, Pick
from rules.engine.responders import app_dice
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import overview
from rules.klaisus.battle.events import Event
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import BattleState, Modifiers, MoveKind, Phase, Status, begin
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.samples import sample_armies
from tests.rules.klaisus.battle.table import muster


class Everything:
    def __contains__(self, code):
        return True


def anyone(random):
    def respond(question):
        if random.random() < 0.6 or question.key.startswith(("near", "control")):
            return question.likely if isinstance(question, Pick) else (question.likely,)
        if isinstance(question, Choice):
            return (random.choice(question.options).value,)
        if isinstance(question, Number):
            return (random.randint(question.lowest, question.highest),)
        size = random.randint(question.at_least, question.at_most or len(question.options))
        return tuple(option.value for option in random.sample(question.options, size))

    return [app_dice(random), respond]


def legal(state, random):
    if state.phase in (Phase.DEPLOYMENT, Phase.INTERLUDE):
        return cmd.Deploy() if state.phase is Phase.DEPLOYMENT else cmd.TryAgain()
    units = overview.can_act(state)
    if not units or (state.phase is not Phase.FIGHT and random.random() < 0.3):
        return cmd.EndPhase()
    unit = random.choice(units)
    targets = [target.id for target in overview.targets(state, unit)]
    match state.phase:
        case Phase.MOVEMENT:
            return cmd.Move(unit.id, random.choice(overview.moves_open_to(state, unit)))
        case Phase.PSYCHIC:
            return cmd.Cast(unit.id, "x" * len(unit.activity.powers))
        case Phase.SHOOTING:
            return cmd.Shoot(unit.id, random.choice(targets))
        case Phase.CHARGE:
            return cmd.Charge(unit.id, tuple(random.choices(targets, k=2)))
    return (cmd.Fight if state.phase is Phase.FIGHT else cmd.TakeMorale)(unit.id)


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
@settings(max_examples=4, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_legal_play_reaches_the_end_and_replays_from_json_with_no_dice(scenario, seed):
    random, state, events = Random(seed), start(scenario), []
    while not state.over:
        command = legal(state, random)
        outcome = KLAISUS.run(state, command, (), anyone(random))
        if outcome.refusal:
            assert outcome.refusal.code in ("character", "pistol-target", "out-of-range")
            continue
        assert KLAISUS.run(state, command, outcome.answers).events == outcome.events
        state = outcome.state
        events += outcome.events
    stored = msgspec.json.decode(msgspec.json.encode(events), type=list[Event])
    assert KLAISUS.replay(start(scenario), stored) == state
    assert msgspec.json.decode(msgspec.json.encode(state), type=BattleState) == state
    assert all(line.text for event in stored if (line := KLAISUS.narrate(state, event)))


@pytest.mark.parametrize("scenario", Scenario)
@settings(max_examples=5, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_no_command_crashes_or_corrupts_a_battle_whatever_the_referee_allows(scenario, seed):
    random, state = Random(seed), start(scenario)
    for _step in range(300):
        command = (wild if state.over or random.random() < 0.8 else legal)(state, random)
        if isinstance(command, cmd.Shoot | cmd.Fight):
            assert all(loss.slain >= 0 for loss in overview.expected(state, command).values())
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
