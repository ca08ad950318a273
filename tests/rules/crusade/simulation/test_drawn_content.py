from random import Random
from typing import get_args

import pytest

from rules.crusade.content import Content
from rules.crusade.content import effects as fx
from rules.crusade.content.weapons import Pattern
from rules.crusade.simulation import SIMULATOR, start
from rules.crusade.simulation.drawn_content import any_content
from rules.engine.invariants import survives_storing
from rules.engine.responders import app_dice, likely_answer
from rules.engine.storing import declared_in

COMMANDS = 60


def test_draws_cover_every_pattern_size_and_effect_and_can_be_stored():
    sets = [any_content(Random(seed)) for seed in range(30)]
    assert all(survives_storing(each, Content) for each in sets)
    weapons = [weapon for each in sets for weapon in each.weapons]
    assert {weapon.pattern for weapon in weapons} == set(Pattern)
    assert {weapon.shots for weapon in weapons} == {1, 2, 3}
    assert {alien.size for each in sets for alien in each.aliens} == {1, 2}
    abilities = [one for each in sets for one in (*each.skills, *each.equipment, *each.orders)]
    assert {type(effect) for one in abilities for effect in one.effects} == {
        *get_args(fx.SkillEffect | fx.EquipmentEffect | fx.OrderEffect)
    }


def test_a_start_has_drawn_content_only_on_request_and_uses_no_other():
    assert start("dead-air", Random(1)).muster.content == Content()
    state = start("dead-air", Random(1), random_content=True)
    assert state == start("dead-air", Random(1), random_content=True)
    assert all(each in state.muster.available for each in declared_in(state))
    assert any(kind.own for kind in state.board.unlaid)
    assert any(marine.kind.own for marine in state.on_board())


@pytest.mark.parametrize("at_random", [(), SIMULATOR.camps])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_first_turns_with_drawn_content_break_no_invariant(seed, at_random):
    random = Random(seed)
    state = start(SIMULATOR.missions[seed], random, squads=1, random_content=True)
    strategies = SIMULATOR.strategies(state, at_random=at_random)
    responders = (app_dice(random), likely_answer)
    for _command in range(COMMANDS):
        if state.over:
            break
        command, outcome = SIMULATOR.autoplay.step(state, strategies, random, responders)
        assert not list(SIMULATOR.faults(state, command, outcome))
        state = outcome.state
    assert state.round > 1
