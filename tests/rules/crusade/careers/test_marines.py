"""The careers table, row by row."""

import pytest

from rules.crusade.careers.decisions import Topic, decisions, rewards_for
from rules.crusade.careers.fold import career_of, renamed
from rules.crusade.careers.names import marine_name, marine_names
from rules.crusade.careers.records import (
    Founder,
    KeepSkill,
    Start,
    TakeSkill,
)
from rules.crusade.careers.state import Objection
from rules.crusade.careers.wording import effects
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import ANDROID, GRETCHIN, ORK
from rules.crusade.options import Options
from rules.crusade.report import Fate, Kills

from .histories import (
    CALM,
    CAUTIOUS,
    FRESH,
    NAMES,
    ORK_HUNTER,
    after,
    keep,
    mission,
    named,
    take,
    terminator,
)

VETERAN = (mission(1), take(CALM))
TERMINATOR = (*VETERAN, mission(2), terminator(2))
VETERAN_TERMINATOR = (*TERMINATOR, mission(3), take(CAUTIOUS, 3))


def rewards_of_remus(career):
    return rewards_for(career, career.members[1])


def test_a_fresh_squad_has_nothing_to_decide():
    assert after().ready
    assert decisions(after(), Options()) == ()


def test_a_plain_marine_who_survives_gains_one_skill():
    career = after(mission())
    assert not career.ready
    assert rewards_of_remus(career) == tuple(take(skill) for skill in BUILT_IN.held_skills)
    career = after(mission(), take(ORK_HUNTER))
    assert career.members[1].skill == ORK_HUNTER
    assert rewards_of_remus(career) == ()


def test_a_veteran_who_survives_keeps_swaps_or_becomes_a_terminator():
    rewards = rewards_of_remus(after(*VETERAN, mission(2)))
    assert rewards[:2] == (keep(2), terminator(2))
    assert take(CAUTIOUS, 2) in rewards
    assert take(CALM, 2) not in rewards


@pytest.mark.parametrize(("choice", "skill"), [(keep(2), CALM), (take(CAUTIOUS, 2), CAUTIOUS)])
def test_a_veteran_who_kept_or_swapped_has_the_same_choices_next_time(choice, skill):
    career = after(*VETERAN, mission(2), choice, mission(3))
    assert career.members[1].skill == skill
    assert rewards_of_remus(career)[:2] == (keep(3), terminator(3))


def test_a_veteran_gives_up_his_skill_to_become_a_terminator():
    remus = after(*TERMINATOR).members[1]
    assert (remus.terminator, remus.skill, remus.rewards_due) == (True, None, ())


def test_a_plain_marine_cannot_go_straight_into_terminator_armour():
    career = after(mission(), terminator(1))
    assert career.choices[0].objection is Objection.NO_SKILL
    assert not career.members[1].terminator


def test_a_terminator_who_survives_gains_a_skill_of_his_own():
    remus = after(*VETERAN_TERMINATOR).members[1]
    assert (remus.terminator, remus.skill, remus.status) == (True, CAUTIOUS, "Veteran Terminator")


def test_a_veteran_terminator_keeps_or_swaps():
    rewards = rewards_of_remus(after(*VETERAN_TERMINATOR, mission(4)))
    assert {type(reward) for reward in rewards} == {KeepSkill, TakeSkill}


@pytest.mark.parametrize("fate", [Fate.KILLED, Fate.LEFT_BEHIND, Fate.LURED])
@pytest.mark.parametrize("past", [(), VETERAN, TERMINATOR, VETERAN_TERMINATOR])
def test_a_lost_marine_is_replaced_by_a_plain_one_and_joins_the_roll_of_honour(past, fate):
    career = after(*past, mission(9, lost=[1], fate=fate))
    recruit, (remus,) = career.members[1], career.fallen
    assert (recruit.skill, recruit.terminator, recruit.rewards_due) == (None, False, ())
    assert recruit.name not in NAMES
    assert (remus.name, remus.lost_in.title, remus.lost_in.fate) == ("Remus", "Mission 9", fate)


def test_naming_a_replacement_is_offered_and_holds_nothing_up():
    wiped_out = mission(lost=[1, 2, 3, 4])
    assert after(wiped_out).ready
    assert [decision.topic for decision in decisions(after(wiped_out), Options())] == [
        Topic.NAME
    ] * 4
    career = after(wiped_out, named("Rex"))
    assert career.members[1].name == "Rex"
    assert len(decisions(career, Options())) == 3


def test_survivors_earn_nothing_without_the_veterans_option():
    assert after(mission(options=Options(veterans=False))).ready


def test_switching_veterans_off_applies_only_forwards():
    career = after(*VETERAN, mission(2, options=Options(veterans=False)))
    assert career.members[1].skill == CALM
    assert not any(made.objection for made in career.choices)


def test_a_service_record_lists_each_mission_with_the_marines_own_kills():
    kills = (Kills(ORK, 2, slot=1), Kills(GRETCHIN, 3), Kills(ANDROID, 1, slot=2))
    remus = after(*VETERAN, mission(2, kills=kills)).members[1]
    assert [(tour.title, tour.skill, tour.kill_count) for tour in remus.tours] == [
        ("Mission 1", None, 0),
        ("Mission 2", CALM, 2),
    ]


def test_a_squad_on_paper_carries_on_from_where_it_stands():
    members = list(FRESH.members)
    members[1] = Founder("Remus", CALM, missions=2, choice_due=True)
    career = career_of(Start(tuple(members), rank=2, badges=3), [terminator(0)])
    assert (career.rank, career.badges, career.ready) == (2, 3, True)
    assert (career.members[1].terminator, career.members[1].missions) == (True, 2)


def test_renaming_reaches_founders_and_replacements_and_spares_the_fallen():
    history = (mission(lost=[1, 2]), named("Rex"))
    career = career_of(*renamed(FRESH, history, list("ABCDE")))
    assert [marine.name for marine in career.members] == list("ABCDE")
    assert [marine.name for marine in career.fallen] == ["Remus", "Cato"]
    assert not any(made.objection for made in career.choices)


def test_suggested_names_never_run_out_or_repeat():
    names = marine_names("seed", 120)
    assert len(set(names)) == 120
    assert marine_name("seed", names) not in names


def test_becoming_a_terminator_shows_what_is_gained_and_lost():
    assert effects(after(*VETERAN, mission(2)), terminator(2), Options()) == (
        "Armour 3, move 4, a storm bolter and a power glove. No other weapon.",
        "His storm bolter has rapid fire.",
        "He gives up Calm.",
        "He gains a new skill if he survives another mission.",
    )


def test_a_reward_left_unchosen_is_still_due_after_the_next_mission():
    assert after(mission(1), mission(2)).members[1].rewards_due == ("m1", "m2")
    remus = after(mission(1), mission(2), take(CALM), terminator(2)).members[1]
    assert (remus.terminator, remus.rewards_due) == (True, ())


def test_a_marine_who_is_owed_a_skill_fights_his_next_mission_as_a_veteran():
    career = after(mission(1), mission(2, lost=[1]))
    (remus,) = career.fallen
    assert [tour.skill_owed for tour in remus.tours] == [False, True]
    assert (remus.status, career.members[1].status) == ("Veteran", "Marine")


def test_a_marine_who_is_still_owed_his_first_skill_has_a_veterans_choices_next_time():
    career = after(mission(1), mission(2))
    assert rewards_of_remus(career)[:2] == (keep(2), terminator(2))
    remus = after(mission(1), mission(2), terminator(2)).members[1]
    assert (remus.status, remus.rewards_due) == ("Terminator", ("m1",))


@pytest.mark.parametrize("lost", [[], [1]])
def test_a_reward_entered_afterwards_takes_effect_after_the_mission_that_earned_it(lost):
    career = after(mission(1), mission(2, lost=lost), take(CALM))
    assert [tour.skill for tour in career.everyone["1"].tours] == [None, CALM]
    assert career.members[1].skill == (None if lost else CALM)


def test_one_mission_earns_one_reward():
    career = after(mission(), take(CALM), take(CAUTIOUS))
    assert (career.members[1].skill, career.choices[1].objection) == (CALM, Objection.NO_REWARD)


def test_rewards_wait_while_veterans_are_switched_off():
    assert len(decisions(after(mission()), Options())) == 4
    assert decisions(after(mission()), Options(veterans=False)) == ()
