from itertools import repeat
from random import Random

import pytest

from rules.engine.autoplay import DeadEndError, Strategy
from rules.engine.questions import Choice, Number, Option, Pick
from rules.engine.responders import any_answer
from tests.rules.engine.race import AUTOPLAY, Race, playing

THREE = [lambda question: (3,) if question.key == "run" else None]


def step(state=None, **strategies):
    return AUTOPLAY.step(state or Race(), strategies, Random(0), THREE)


def test_the_first_command_that_the_rules_accept_is_played():
    command, outcome = step(hare=playing("fly", "rest", "run"))
    assert (command, outcome.events) == ("rest", (0,))


def test_another_side_of_the_app_answers_its_own_questions():
    _, outcome = step(hare=playing("run"), tortoise=playing(answer="yes"))
    assert outcome.state.places == (2, 0)


def test_a_question_for_a_person_is_left_open():
    _, outcome = step(hare=playing("run"))
    assert (outcome.question.key, outcome.question.player) == ("trip", "tortoise")


def test_a_strategy_gets_only_its_own_view_and_never_a_roll():
    seen = []

    def commands(state, side, random):
        seen.append((side, state.secret))
        yield "run"

    def answer(state, question, random):
        seen.append((question.key, state.secret))
        return ("no",)

    spy = Strategy(commands, answer)
    step(step(hare=spy, tortoise=spy)[1].state, hare=spy, tortoise=spy)
    plan = Race().secret
    assert seen == [("hare", plan), ("trip", ""), ("tortoise", ""), ("trip", plan)]


@pytest.mark.parametrize(
    ("commands", "cause"), [((), "offered no command"), (repeat("fly"), "refused as no-wings")]
)
def test_a_side_with_no_move_is_a_dead_end_that_says_why(commands, cause):
    with pytest.raises(DeadEndError, match=cause):
        step(hare=Strategy(lambda *_: commands, None))


@pytest.mark.parametrize("state", [Race(moves=1), Race(places=(10, 0))])
def test_the_app_plays_neither_a_persons_turn_nor_a_finished_battle(state):
    with pytest.raises(ValueError, match="waits for no side"):
        step(state, hare=playing("run"))


ASKING = {"key": "", "player": "", "prompt": ""}
AB = (Option("a", "A"), Option("b", "B"))


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        (Choice(**ASKING, options=AB, likely="a"), {("a",), ("b",)}),
        (Pick(**ASKING, options=AB, at_least=1), {("a",), ("b",), ("a", "b"), ("b", "a")}),
        (Pick(**ASKING, options=AB, at_most=1), {(), ("a",), ("b",)}),
        (Number(**ASKING, lowest=2, highest=4, likely=2), {(2,), (3,), (4,)}),
    ],
)
def test_random_answers_are_all_those_that_a_question_accepts(question, answers):
    random = Random(0)
    assert {any_answer(question, random) for _ in range(60)} == answers
