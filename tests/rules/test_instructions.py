"""In whole battles of both games, every roll names its dice and what it needs."""

import re
from collections import Counter
from random import Random

import pytest

from rules.crusade import simulation as crusade
from rules.engine.questions import Count, Lot, Roll, Total
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus import simulation as klaisus

pytestmark = pytest.mark.slow


def rolls_of(game, state, seed):
    """Every roll of a battle between a random player and the automatic opponent."""
    simulator, random, asked = game.SIMULATOR, Random(seed), []
    strategies = simulator.strategies(state, at_random=simulator.camps[seed % 2 :][:1])
    responders = (asked.append, app_dice(random), likely_answer)
    while simulator.autoplay.awaited(state) is not None:
        state = simulator.autoplay.step(state, strategies, random, responders)[1].state
    return [each for each in asked if isinstance(each, Roll) and not isinstance(each, Lot)]


def dice_named(text):
    names = {"red": "red", "white": "white", "D3": "d3", "die": "d6", "dice": "d6"}
    found = re.findall(r"(\d+) (red|white|D3|die|dice)\b", text)
    return {names[word]: int(count) for count, word in found}


def check(roll):
    assert dice_named(roll.to_roll) == Counter(die.name for die in roll.dice), roll
    assert roll.prompt, roll
    assert roll.goal, roll
    assert "None" not in roll.prompt + roll.instruction + roll.hint, roll
    if isinstance(roll, Count):
        assert f" {roll.need}+" in roll.goal, roll
        assert ("Re-roll" in roll.goal) == bool(roll.reroll_up_to), roll
    elif isinstance(roll, Total):
        assert "add up" in roll.goal, roll


def kinds(rolls):
    return {roll.key.partition(":")[0] for roll in rolls}


def test_every_space_crusade_roll_states_its_dice_and_its_goal():
    rolls = [
        roll
        for seed, mission in enumerate(("dead-air", "slow-burn"))
        for roll in rolls_of(crusade, crusade.start(mission, Random(seed), squads=2), seed)
    ]
    for roll in rolls:
        check(roll)
        assert re.search(r"\d|beats? (its|their) armour", roll.goal), roll
    assert kinds(rolls) >= {"fire", "fight", "reroll", "hazard"}


def test_every_klaisus_roll_states_its_dice_its_goal_and_its_grounds():
    rolls = [
        roll
        for seed, mission in enumerate(klaisus.SIMULATOR.missions)
        for roll in rolls_of(klaisus, klaisus.start(mission, Random(seed)), seed)
    ]
    for roll in rolls:
        check(roll)
        assert roll.hint, roll
    assert kinds(rolls) >= {"hit", "wound", "save", "damage", "charge", "cast", "morale"}
