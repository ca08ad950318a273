"""Histories whose choices named a slot."""

import pytest

from rules.crusade.careers.fold import career_of
from rules.crusade.careers.records import Record, Start
from rules.crusade.careers.upgrade import last_purchases, upgraded_squad
from rules.engine.storing import convert, to_builtins

from .histories import CALM, FRESH, mission

SKILL = {"type": "take-skill", "slot": 1, "skill": to_builtins(CALM)}
ARMOUR = {"type": "become-terminator", "slot": 1}
RANK = {"type": "buy-rank"}


def upgraded(*history):
    start, records = upgraded_squad(*to_builtins((FRESH, history)))
    return career_of(convert(start, Start), convert(records, list[Record]))


def test_stacked_rewards_go_to_the_missions_that_earned_them_earliest_first():
    career = upgraded(mission(1), mission(2), SKILL, ARMOUR)
    assert [made.follows for made in career.choices] == ["m1", "m2"]
    assert (career.members[1].terminator, career.members[1].rewards_due) == (True, ())


def test_a_reward_flagged_by_a_death_is_the_dead_mans_and_one_allowed_is_his_replacements():
    (made,) = upgraded(mission(lost=[1]), SKILL).choices
    assert (made.who, made.void) == ("Remus", True)
    assert upgraded(mission(lost=[1]), SKILL | {"allowed": True}).members[1].skill == CALM


@pytest.mark.parametrize(("since", "count"), [([], 2), ([mission(2)], 0)])
def test_last_purchases_stay_in_a_final_table_unless_the_squad_has_played_elsewhere(since, count):
    history = to_builtins([RANK, mission(1), RANK, SKILL, RANK, *since])
    assert last_purchases(history, [{"reference": "m1"}, RANK]) == count
