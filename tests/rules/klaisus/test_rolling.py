from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.action import Action, UnansweredError
from rules.engine.questions import Answer, BaseQuestion, Count, Pool, Total, counted, figure_of
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.amounts import D3, D6, amount
from rules.klaisus.attacks import AUTOMATIC, IMPOSSIBLE, Need
from rules.klaisus.rolling import roll_amount, roll_each, roll_pool
from rules.klaisus.volleys import Throw

HIT = BaseQuestion(key="hit", player="attacker", prompt="Roll to hit.")


def table(*values):
    script = iter(values)
    return Action(None, None, responders=[lambda question: next(script, None)])


class Offer:
    def __init__(self, taken=True):
        self.taken, self.seen = taken, []

    def __call__(self, dice, _stands):
        self.seen.append([shown.face for shown in dice])
        return self.taken


def test_a_count_takes_faces_or_a_figure_within_its_pool():
    question = Count(key="hit", player="attacker", prompt="", dice=(D6,) * 2, need=3)
    assert all(map(question.accepts, [(1, 6), counted(0), counted(2)]))
    assert not any(map(question.accepts, [(2,), (0, 6), counted(3), counted(-1), ("counted", "1")]))
    assert likely_answer(question) is None


def test_a_total_must_be_one_that_its_dice_can_make():
    question = Total(key="shots", player="attacker", prompt="", dice=(D3,) * 4)
    assert [n for n in range(30) if question.accepts(counted(n))] == list(range(4, 13))


def test_the_log_tells_one_success_from_a_face_of_one_and_keeps_the_pool():
    for value, figure in ((counted(1), 1), ((1,), None)):
        act = table(value)
        roll_pool(act, HIT, 1, Need(3))
        stored = msgspec.json.decode(msgspec.json.encode(act.answers[0]), type=Answer)
        assert (figure_of(stored.value), stored.pool) == (figure, Pool("d6", 1, 3))


def test_a_count_is_not_reused_for_another_pool():
    act = Action(None, None, [Answer("hit", counted(3), pool=Pool("d6", 5, 3))])
    with pytest.raises(UnansweredError):
        roll_pool(act, HIT, 5, Need(4))


def test_nothing_is_asked_when_no_die_can_change_the_outcome():
    assert roll_pool(table(), HIT, 4, AUTOMATIC).successes == 4
    assert roll_pool(table(), HIT, 4, IMPOSSIBLE).successes == 0
    assert roll_pool(table(), HIT, 0, Need(3)).successes == 0
    assert roll_amount(table(), HIT, amount("2"), times=5).total == 10


def test_a_die_is_rerolled_only_once():
    rolled = roll_pool(table((1, 1, 2, 5), (1, 6)), HIT, 4, Need(3, 1))
    assert (rolled.successes, rolled.faces, rolled.rerolled) == (2, (1, 6, 2, 5), (1, 1))


def test_whoever_counts_is_asked_once_for_the_figure_after_rerolls():
    act = table(counted(14))
    assert roll_pool(act, HIT, 20, Need(3, 1)).successes == 14
    assert [answer.pool for answer in act.answers] == [Pool("d6", 20, 3, reroll_up_to=1)]


def test_the_app_may_roll_the_pool_and_a_person_count_its_rerolls():
    rolled = roll_pool(table((1, 1, 4), counted(1)), HIT, 3, Need(3, 1))
    assert (rolled.successes, rolled.faces) == (2, ())


def test_the_one_off_reroll_takes_a_failed_die_that_was_not_rerolled():
    offer = Offer()
    rolled = roll_pool(table((1, 2, 5), (1,), (6,)), HIT, 3, Need(3, 1), offer)
    assert (offer.seen, rolled.successes, rolled.faces) == ([[2]], 2, (1, 6, 5))


def test_the_one_off_reroll_is_not_offered_when_it_cannot_be_used():
    offer = Offer()
    roll_pool(table((1, 5), (2,)), HIT, 2, Need(3, 2), offer)
    roll_pool(table(counted(1)), HIT, 2, Need(3, 2), offer)
    roll_pool(table(counted(2)), HIT, 2, Need(3), offer)
    roll_amount(table((3,)), HIT, amount("D3"), one_off=offer)
    assert offer.seen == []


def test_the_one_off_reroll_works_on_counted_dice_and_may_be_declined():
    assert roll_pool(table(counted(3), counted(1)), HIT, 5, Need(4), Offer()).successes == 4
    assert roll_pool(table(counted(3)), HIT, 5, Need(4), Offer(taken=False)).successes == 3


def test_many_random_shots_are_typed_as_a_total():
    assert roll_amount(table(counted(17)), HIT, amount("D6+1"), times=5).total == 22


def test_the_one_off_reroll_of_an_amount_takes_its_lowest_die():
    assert roll_amount(table((5, 2), (1,)), HIT, amount("2D6"), one_off=Offer()) == (6, (5, 1))


def test_the_one_off_reroll_of_a_typed_total_changes_it_by_one_die_at_most():
    assert roll_amount(table(counted(9), (14,)), HIT, amount("4D6"), 1, Offer()).total == 14
    with pytest.raises(ValueError, match="does not answer"):
        roll_amount(table(counted(9), (15,)), HIT, amount("4D6"), 1, Offer())


def test_damage_is_rolled_for_each_attack_apart():
    assert roll_each(table((1, 2, 6, 6)), HIT, Throw(amount("2D6+1")), 2) == (4, 13)
    assert roll_each(table(), HIT, Throw(amount("2")), 3) == (2, 2, 2)


@settings(derandomize=True)
@given(st.integers(1, 60), st.integers(2, 6), st.integers(0, 5), st.integers())
def test_app_dice_show_the_successes_that_they_claim_and_replay_alike(size, face, again, seed):
    need = Need(face, min(again, face - 1))
    act = Action(None, None, responders=[app_dice(Random(seed))])
    rolled = roll_pool(act, HIT, size, need, Offer())
    assert len(rolled.faces) == size
    assert rolled.successes == sum(shown >= face for shown in rolled.faces)
    assert roll_pool(Action(None, None, act.answers), HIT, size, need, Offer()) == rolled
