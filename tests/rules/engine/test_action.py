from random import Random

import pytest

from rules.engine.dice import Die
from rules.engine.game import Game
from rules.engine.questions import Answer, Choice, Number, Option, Pick, Roll, Source, Topic
from rules.engine.responders import app_dice, best_reroll, likely_answer

COIN = Die("coin", (0, 1))
TOSS = Roll(key="toss", player="a", prompt="Toss", dice=(COIN, COIN))
OPTIONS = (Option("keep", "Keep"), Option("again", "Again"))
AGAIN = Choice(
    key="again", player="a", prompt="Again?", options=OPTIONS, likely="keep", topic=Topic.REROLL
)


def toss(act, command):
    if command == "nonsense":
        act.impossible("nonsense", "No such thing.")
    if act.state > 10:
        act.refuse("rich", "Too rich to play.")
    faces = act.roll(TOSS)
    if act.choose(AGAIN) == "again":
        faces = act.roll(TOSS)
    act.emit(sum(faces))


COINS = Game("coins", int, str, int, toss, lambda total, won: total + won, lambda *_: None)


def test_a_rule_stops_at_the_first_unanswered_question():
    outcome = COINS.run(0, "toss", [Answer("toss", (1, 0))])
    assert (outcome.done, outcome.question) == (False, AGAIN)


def test_a_rule_run_again_with_every_answer_finishes():
    outcome = COINS.run(3, "toss", [Answer("toss", (1, 1)), Answer("again", ("keep",))])
    assert (outcome.done, outcome.state, outcome.events) == (True, 5, (2,))


def test_the_apps_answers_are_marked_and_replay_without_it():
    played = COINS.run(0, "toss", responders=[app_dice(Random(1)), best_reroll])
    assert {answer.source for answer in played.answers} == {Source.APP}
    assert COINS.run(0, "toss", played.answers) == played
    assert COINS.replay(0, played.events) == played.state


@pytest.mark.parametrize("stale", [Answer("other", (1, 1)), Answer("toss", (7, 1))])
def test_an_answer_that_does_not_fit_is_asked_for_again(stale):
    outcome = COINS.run(0, "toss", [stale, Answer("again", ("keep",))])
    assert (outcome.question, outcome.answers) == (TOSS, ())


def test_the_referee_can_allow_a_refused_command():
    assert COINS.run(11, "toss").refusal.reason == "Too rich to play."
    allowed = COINS.run(11, "toss", allowed={"rich"})
    assert (allowed.question, allowed.overruled[0].code) == (TOSS, "rich")


def test_nobody_can_allow_nonsense():
    assert not COINS.run(0, "nonsense", allowed={"nonsense"}).refusal.may_allow


def test_questions_accept_only_what_they_offer():
    pick = Pick(key="p", player="a", prompt="", options=OPTIONS, at_least=1, likely=("keep",))
    number = Number(key="n", player="a", prompt="", lowest=1, highest=3, likely=2)
    for question in (pick, number, AGAIN):
        assert question.accepts(likely_answer(question))
        for wrong in [(), ("keep", "keep"), ("other",), (4,)]:
            assert not question.accepts(wrong)
