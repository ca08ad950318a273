"""The odds that are shown are those of the engine itself, found by playing every roll."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from rules.crusade.arcs import Arc
from rules.crusade.battle import overview
from rules.crusade.battle.commands import Fight, Fire, Move
from rules.crusade.battle.events import Left, Wounded
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.plans import shot_at
from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import MELTA_BOMB
from rules.crusade.odds import odds_of
from rules.engine.questions import Answer, Roll
from rules.engine.responders import likely_answer
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    FRONT,
    HEAVY,
    MISSILE,
    ORK,
    PLASMA,
    REX,
    SERGEANT,
    SIDE,
    Table,
)

KNOWN = json.loads((Path(__file__).parents[2] / "odds_cases.json").read_text())
CASES = [case for case in KNOWN if case["command"].split()[1] in ("fire", "melee")]


@cache
def rolls_of(dice):
    """Each roll with its number of cases. Like dice come lowest first, and red before white."""
    return Counter(
        tuple(face for _, face in sorted(zip((die.name for die in dice), faces, strict=True)))
        for faces in product(*(die.faces for die in dice))
    )


def outcomes(state, command, *responders, answers=(), chance=Fraction(1)):
    """Every way that a command can end, with its chance."""
    outcome = CRUSADE.run(state, command, answers, [*responders, likely_answer])
    if outcome.done:
        yield outcome, chance
        return
    roll = outcome.question
    assert isinstance(roll, Roll), outcome.refusal
    for faces, ways in rolls_of(roll.dice).items():
        yield from outcomes(
            state,
            command,
            *responders,
            answers=(*outcome.answers, Answer(roll.key, faces)),
            chance=chance * Fraction(ways, 6 ** len(faces)),
        )


def chances_of_a_wound(state, command, *responders):
    chances = Counter()
    for outcome, chance in outcomes(state, command, *responders):
        for figure in {each.figure for each in outcome.events if isinstance(each, Wounded | Left)}:
            chances[figure] += chance
    return chances


def set_up(flags):
    """One of the two figures is Rex and the other an alien."""
    marine, alien = (
        ("target", "attacker")
        if BUILT_IN.profile(flags["attacker"]).race
        else ("attacker", "target")
    )
    table = Table(
        flags[alien],
        rex=flags[marine],
        skill=flags.get(f"{marine}-skill"),
        targeter="bolter" if "targeter" in flags else None,
    )
    if alien == "attacker" or "snap" in flags:
        table.end_turn(watching=[REX] if "snap" in flags else [])
    ids = {marine: REX, alien: f"{flags[alien]}-1"}
    return table, ids["attacker"], ids["target"]


def rex_spots_it(question):
    return (REX,) if question.key.startswith("spotted") else None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_the_engine_and_the_odds_agree_with_the_known_cases(case):
    _, attack, *words = case["command"].split()
    flags = dict(word.removeprefix("--").partition("=")[::2] for word in words)
    table, attacker, target = set_up(flags)
    arc = Arc(flags["arc"])
    if "snap" in flags:
        command = Move(target)
        weapon = table[attacker].weapons[0]
        odds = odds_of(
            shot_at(table.state, [table[attacker]], table[target], weapon, arc, snap=True)
        )
    else:
        partners = (BOR, CAL)[: int(flags.get("group", 1)) - 1]
        command = Fight(attacker, target, arc)
        if attack == "fire":
            command = Fire(attacker, target, arc, "aimed" in flags, partners=partners)
        odds = overview.odds(table.state, command)
    played = chances_of_a_wound(table.state, command, rex_spots_it)
    assert played[target] == odds.target_wounded == Fraction(case["result"]["target_wounded"])
    expected = Fraction(case["result"].get("attacker_wounded", 0))
    assert played[attacker] == odds.attacker_wounded == expected


@pytest.mark.parametrize(
    ("red", "command"),
    [
        ({"targeter": "bolter"}, Fire(REX, ORK, FRONT, True)),
        ({"rex": "terminator", "skill": "xenos-hunter:android"}, Fire(REX, ANDROID, FRONT, True)),
        ({}, Fire(REX, ANDROID, FRONT, True, partners=(BOR,))),
        ({}, Fire(HEAVY, ANDROID, SIDE, True)),
        ({"heavy": MISSILE}, Fire(HEAVY, ANDROID, SIDE, True)),
        ({"heavy": PLASMA}, Fire(HEAVY, ANDROID, SIDE, True)),
        ({"cards": ["bionic-arm"]}, Fight(SERGEANT, ORK, SIDE)),
        ({"cards": ["melta-bomb", "close-assault-blades"]}, Fight(REX, ORK, FRONT, MELTA_BOMB)),
    ],
)
def test_they_agree_with_cards_and_among_other_targets(red, command):
    state = Table("ork", "android", "gretchin", **red).state
    played, odds = chances_of_a_wound(state, command), overview.odds(state, command)
    assert played[command.target] == odds.target_wounded
    assert played[command.figure] == odds.attacker_wounded


def test_they_agree_on_each_number_of_lp_lost():
    state = Table("android").end_turn().state
    command = Fire(ANDROID, SERGEANT, FRONT, True)
    lost = Counter()
    for outcome, chance in outcomes(state, command):
        lost[6 - outcome.state.figures[SERGEANT].life] += chance
    assert lost == dict(enumerate(overview.odds(state, command).target_loses))


def test_an_impossible_attack_has_no_odds():
    state = Table("ork").state
    for command in (Fire(REX), Fire(REX, "x"), Fight(REX, REX), Fire(REX, ORK, partners=(HEAVY,))):
        assert overview.odds(state, command) is None
