"""Whole battles between armies that have every effect on a unit, checked after every command."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.klaisus.battle.given import EffectsEnded, HeldBack, ModelsReturned
from rules.klaisus.effects.effect import Effect, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind, Topic, Value
from rules.klaisus.effects.rules import Rule
from rules.klaisus.phases import TURN
from rules.klaisus.samples import sample_armies
from rules.klaisus.simulation import SIMULATOR, start

TOPICS = (Topic.TURN, Topic.MOVEMENT, Topic.CHARGE, Topic.MORALE)
KINDS = [kind for kind in Kind if kind.topic in TOPICS]
VALUES = {
    Value.NONE: [""],
    Value.MODIFIER: ["-7", "-1", "2"],
    Value.NUMBER: ["1"],
    Value.AMOUNT: ["1", "D3"],
    Value.ROLL: ["2", "5"],
    Value.INCHES: ["3", "9"],
}
COMMON = (Effect(Kind.MODELS_RETURN, "4"), Effect(Kind.ARRIVES_LATER, "9"))


def ability(random):
    kind, whom = random.choice(KINDS), random.choice([None, *Whom])
    to = whom and Reach(whom=whom, enemy=random.random() < 0.3, inches=random.choice([6, 18]))
    until = random.choice(list(Until)) if random.random() < 0.3 else None
    effect = Effect(kind, random.choice(VALUES[kind.takes]), to=to, until=until)
    return Rule(name=kind, effects=(effect,), phase=random.choice([None, *TURN]))


def gifted_army(army, random):
    units = (replace(u, abilities=tuple(ability(random) for _n in range(3))) for u in army.units)
    return replace(army, units=tuple(units), abilities=(Rule(name="Undying", effects=COMMON),))


def events_of(mission, seed, *, on_map, at_random=SIMULATOR.camps):
    random = Random(seed)
    armies = [gifted_army(army, random) for army in sample_armies()]
    state = start(mission, random, options={"late_arrivals": True}, armies=armies)
    state = replace(state, on_map=on_map)
    steps = list(SIMULATOR.play(state, SIMULATOR.strategies(state, at_random=at_random), random))
    assert steps[-1][1].state.over
    return {type(event) for _command, outcome in steps for event in outcome.events}


@pytest.mark.slow
@pytest.mark.parametrize("on_map", [False, True])
def test_random_play_keeps_every_invariant(on_map):
    seen = set().union(*(events_of(mission, 1, on_map=on_map) for mission in SIMULATOR.missions))
    assert seen >= {ModelsReturned, HeldBack, EffectsEnded}
