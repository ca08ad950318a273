"""The careers table, row by row."""

import pytest

from rules.crusade.careers.decisions import Topic, decisions, rewards_for
from rules.crusade.careers.fold import career_of, renamed
from rules.crusade.careers.names import marine_name, marine_names
from rules.crusade.careers.records import (
    BecomeTerminator,
    Founder,
    KeepSkill,
    NameReplacement,
    Start,
    TakeSkill,
)
from rules.crusade.careers.state import Objection
from rules.crusade.careers.wording import effects
from rules.crusade.options import Options
from rules.crusade.profiles import Kind
from rules.crusade.report import Fate, Kills
from rules.crusade.skills import SKILLS

from .histories import CALM, CAUTIOUS, FRESH, NAMES, ORK_HUNTER, after, mission

VETERAN = (mission(1), TakeSkill(1, CALM))
TERMINATOR = (*VETERAN, mission(2), BecomeTerminator(1))
VETERAN_TERMINATOR = (*TERMINATOR, mission(3), TakeSkill(1, CAUTIOUS))


def test_a_fresh_squad_has_nothing_to_decide():
    assert after().ready
    assert decisions(after()) == ()


def test_a_plain_marine_who_survives_gains_one_skill():
    career = after(mission())
    assert not career.ready
    assert rewards_for(career, 1) == tuple(TakeSkill(1, skill) for skill in SKILLS)
    career = after(mission(), TakeSkill(1, ORK_HUNTER))
    assert career.members[1].skill == ORK_HUNTER
    assert rewards_for(career, 1) == ()


def test_a_veteran_who_survives_keeps_swaps_or_becomes_a_terminator():
    rewards = rewards_for(after(*VETERAN, mission(2)), 1)
    assert rewards[:2] == (KeepSkill(1), BecomeTerminator(1))
    assert TakeSkill(1, CAUTIOUS) in rewards
    assert TakeSkill(1, CALM) not in rewards


@pytest.mark.parametrize(
    ("choice", "skill"), [(KeepSkill(1), CALM), (TakeSkill(1, CAUTIOUS), CAUTIOUS)]
)
def test_a_veteran_who_kept_or_swapped_has_the_same_choices_next_time(choice, skill):
    career = after(*VETERAN, mission(2), choice, mission(3))
    assert career.members[1].skill == skill
    assert rewards_for(career, 1)[:2] == (KeepSkill(1), BecomeTerminator(1))


def test_a_veteran_gives_up_his_skill_to_become_a_terminator():
    remus = after(*TERMINATOR).members[1]
    assert (remus.terminator, remus.skill, remus.choices_due) == (True, None, 0)


def test_a_plain_marine_cannot_go_straight_into_terminator_armour():
    career = after(mission(), BecomeTerminator(1))
    assert career.flagged[0].objection is Objection.NO_SKILL
    assert not career.members[1].terminator


def test_a_terminator_who_survives_gains_a_skill_of_his_own():
    remus = after(*VETERAN_TERMINATOR).members[1]
    assert (remus.terminator, remus.skill, remus.status) == (True, CAUTIOUS, "Veteran Terminator")


def test_a_veteran_terminator_keeps_or_swaps():
    rewards = rewards_for(after(*VETERAN_TERMINATOR, mission(4)), 1)
    assert {type(reward) for reward in rewards} == {KeepSkill, TakeSkill}


@pytest.mark.parametrize("fate", [Fate.KILLED, Fate.LEFT_BEHIND, Fate.LURED])
@pytest.mark.parametrize("past", [(), VETERAN, TERMINATOR, VETERAN_TERMINATOR])
def test_a_lost_marine_is_replaced_by_a_plain_one_and_joins_the_roll_of_honour(past, fate):
    career = after(*past, mission(9, lost=[1], fate=fate))
    recruit, (remus,) = career.members[1], career.fallen
    assert (recruit.skill, recruit.terminator, recruit.choices_due) == (None, False, 0)
    assert recruit.name not in NAMES
    assert (remus.name, remus.last_tour.title, remus.last_tour.fate) == ("Remus", "Mission 9", fate)


def test_naming_a_replacement_is_offered_and_holds_nothing_up():
    wiped_out = mission(lost=[1, 2, 3, 4])
    assert after(wiped_out).ready
    assert [decision.topic for decision in decisions(after(wiped_out))] == [Topic.NAME] * 4
    career = after(wiped_out, NameReplacement(1, "Rex"))
    assert career.members[1].name == "Rex"
    assert len(decisions(career)) == 3


def test_survivors_earn_nothing_without_the_veterans_option():
    assert after(mission(options=Options(veterans=False))).ready


def test_switching_veterans_off_applies_only_forwards():
    career = after(*VETERAN, mission(2, options=Options(veterans=False)))
    assert career.members[1].skill == CALM
    assert not career.flagged


def test_a_service_record_lists_each_mission_with_the_marines_own_kills():
    kills = (Kills(Kind.ORK, 2, slot=1), Kills(Kind.GRETCHIN, 3), Kills(Kind.ANDROID, 1, slot=2))
    remus = after(*VETERAN, mission(2, kills=kills)).members[1]
    assert [(tour.title, tour.skill, tour.kill_count) for tour in remus.tours] == [
        ("Mission 1", None, 0),
        ("Mission 2", CALM, 2),
    ]


def test_a_squad_on_paper_carries_on_from_where_it_stands():
    members = list(FRESH.members)
    members[1] = Founder("Remus", CALM, missions=2, choice_due=True)
    career = career_of(Start(tuple(members), rank=2, badges=3), [BecomeTerminator(1)])
    assert (career.rank, career.badges, career.ready) == (2, 3, True)
    assert (career.members[1].terminator, career.members[1].missions) == (True, 2)


def test_renaming_reaches_founders_and_replacements_and_spares_the_fallen():
    history = (mission(lost=[1, 2]), NameReplacement(1, "Rex"))
    career = career_of(*renamed(FRESH, history, list("ABCDE")))
    assert [marine.name for marine in career.members] == list("ABCDE")
    assert [marine.name for marine in career.fallen] == ["Remus", "Cato"]
    assert not career.flagged


def test_suggested_names_never_run_out_or_repeat():
    names = marine_names("seed", 120)
    assert len(set(names)) == 120
    assert marine_name("seed", names) not in names


def test_becoming_a_terminator_shows_what_is_gained_and_lost():
    assert effects(after(*VETERAN, mission(2)), BecomeTerminator(1)) == (
        "Armour 3, move 4, a storm bolter and a power glove. No other weapon.",
        "His storm bolter has rapid fire, unless the campaign plays without it.",
        "He gives up Calm.",
        "He gains a new skill if he survives another mission.",
    )


def test_a_reward_left_unchosen_is_still_due_after_the_next_mission():
    assert after(mission(1), mission(2)).members[1].choices_due == 2
    remus = after(mission(1), mission(2), TakeSkill(1, CALM), BecomeTerminator(1)).members[1]
    assert (remus.terminator, remus.choices_due) == (True, 0)
