"""Changing a result whose rewards were already spent."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.crusade.careers.differences import differences
from rules.crusade.careers.fold import can_take_back
from rules.crusade.careers.records import (
    BecomeTerminator,
    BuySkill,
    Record,
    TakeSkill,
    in_order,
    with_choice,
    with_result,
    without_missions,
    without_result,
)
from rules.crusade.careers.state import Objection
from rules.crusade.content import BUILT_IN
from rules.crusade.hands import equipment_errors, order_errors
from rules.crusade.loadout import lineup_of, loadout_for
from rules.engine.storing import from_json, to_json

from .histories import (
    CALM,
    CAUTIOUS,
    FRESH,
    after,
    buy_armour,
    buy_rank,
    buy_skill,
    keep,
    mission,
    named,
    recruit,
    take,
    terminator,
)

RISE = (mission(1), take(CALM), mission(2), terminator(2), mission(3), take(CAUTIOUS, 3))


def test_a_corrected_result_keeps_its_place():
    history = (mission(1), keep(1), mission(2))
    assert with_result(history, mission(1, score=9)) == (mission(1, score=9), *history[1:])


def test_a_forgotten_result_goes_ahead_of_later_missions():
    history = with_result((mission(1), mission(3)), mission(2), before=["m3", "m4"])
    assert history == (mission(1), mission(2), mission(3))


def test_a_purchase_that_the_badges_no_longer_cover_is_flagged_and_comes_back():
    history = (mission(badges=3), buy_skill(CALM, 1))
    corrected = with_result(history, mission(badges=2))
    career = after(*corrected)
    assert (career.commander.skill, career.badges, career.ready) == (None, 2, False)
    assert career.flagged[0].objection is Objection.TOO_FEW_BADGES
    assert after(*with_result(corrected, mission(badges=3))) == after(*history)


def test_a_referee_can_let_an_unearned_purchase_stand():
    career = after(mission(badges=2), buy_skill(CALM, 1, allowed=True))
    assert (career.commander.skill, career.badges, career.flagged) == (CALM, 0, ())


def test_a_purchase_outlives_its_mission_while_the_badges_still_pay_for_it():
    history = without_result((mission(badges=3), buy_skill(CALM, 1)), "m1")
    paid, unpaid = after(*history, badges=3), after(*history)
    assert (paid.commander.skill, paid.badges) == (CALM, 0)
    assert (unpaid.commander.skill, unpaid.ready) == (None, True)
    assert unpaid.choices[0].objection is Objection.NO_MISSION


def test_removing_the_first_mission_voids_every_choice_that_rested_on_it():
    history = (mission(1), take(CALM), mission(2), terminator(2))
    removed = without_result(history, "m1")
    career = after(*removed)
    assert [made.choice for made in career.choices if made.void] == [history[1], history[3]]
    assert (career.members[1].rewards_due, career.flagged) == (("m2",), ())
    assert after(*with_result(removed, mission(1), before=["m2"])).members[1].terminator


def test_missions_deleted_for_good_take_their_choices_with_them():
    history = (mission(1), take(CALM), mission(2), buy_rank(2), keep(2))
    assert without_missions(history, {"m2"}) == history[:2]


def test_a_dead_mans_later_choices_are_void_and_come_back_if_the_correction_is_undone():
    corrected = with_result(RISE, mission(1, lost=[1]))
    career = after(*corrected)
    assert [(made.who, made.void) for made in career.choices] == [("Remus", True)] * 3
    assert not career.flagged
    assert after(*with_result(corrected, mission(1))) == after(*RISE)


def test_his_replacement_is_owed_his_own_rewards_and_holds_none_of_the_dead_mans():
    successor = after(*with_result(RISE, mission(1, lost=[1]))).members[1]
    assert (successor.skill, successor.terminator) == (None, False)
    assert successor.rewards_due == ("m2", "m3")


def test_a_marine_brought_back_to_life_keeps_his_own_skill_and_name():
    replaced = (mission(2, lost=[1]), named("Rex", 2), mission(3), take(CAUTIOUS, 3, recruit(1, 2)))
    career = after(*with_result((mission(1), take(CALM), *replaced), mission(2)))
    remus = career.members[1]
    assert (remus.name, remus.skill, remus.rewards_due) == ("Remus", CALM, ("m2", "m3"))
    assert [made.who for made in career.choices if made.void] == ["Rex", "Rex"]


def test_a_new_reward_for_a_mission_replaces_the_one_chosen_before():
    history = with_choice((mission(), take(CALM), take(CALM, 1, 2)), take(CAUTIOUS))
    assert history == (mission(), take(CALM, 1, 2), take(CAUTIOUS))


def test_the_difference_is_worded_before_saving():
    history = (mission(badges=1), take(CALM))
    corrected = after(*with_result(history, mission(lost=[1], recruits=("", "Rex"))))
    assert differences(after(*history), corrected) == (
        "Honour badges: 1 → 0",
        "Equipment cards: 5 → 4",
        "Remus now dies in “Mission 1”, and joins the roll of honour.",
        "Remus: Veteran, Calm → Marine",
        "Rex replaces Remus after “Mission 1”.",
        "Void: Remus takes the skill Calm.",
    )


def test_when_a_death_moves_the_preview_says_who_dies_when_and_who_serves_in_between():
    late = after(*map(mission, (1, 2, 3)), mission(4, lost=[1], recruits=("", "Max")))
    early = after(mission(1, lost=[1], recruits=("", "Rex")), *map(mission, (2, 3, 4)))
    between = "“Mission 2”, “Mission 3”, “Mission 4”"
    assert set(differences(late, early)) == {
        "Remus now dies in “Mission 1”, and no longer in “Mission 4”.",
        "Remus: Veteran → Marine",
        "Rex replaces Remus after “Mission 1”.",
        "Max never joins the squad.",
        f"No longer serving in {between}: Remus.",
        f"Now serving in {between}: Rex.",
        "Rewards to choose for Rex: 0 → 3",
    }


def test_undoing_a_death_previews_the_choices_that_count_again():
    lines = differences(after(*with_result(RISE, mission(1, lost=[1]))), after(*RISE))
    assert "Remus no longer dies in “Mission 1”, and leaves the roll of honour." in lines
    assert "Counts again: Remus becomes a Terminator." in lines


def test_a_choice_can_be_taken_back_until_a_mission_or_another_choice_rests_on_it():
    history = (mission(1), take(CALM, 1, 2), mission(2), take(CALM), terminator(2), buy_rank(2))
    start = replace(FRESH, badges=4)
    assert [place for place in range(-1, 8) if can_take_back(start, history, place)] == [3, 4, 5]
    bought = (buy_skill(CALM), buy_skill(CAUTIOUS), buy_skill(CALM))
    assert not can_take_back(replace(FRESH, badges=9), bought, 1)


slots, skills, allowed = st.integers(0, 4), st.sampled_from(BUILT_IN.held_skills), st.booleans()
numbers = st.integers(0, 4)
marines = slots.map(str) | st.builds(recruit, slots, numbers)
records = st.one_of(
    st.builds(
        mission,
        st.integers(1, 4),
        lost=st.sets(slots, max_size=2),
        badges=st.integers(0, 3),
        promoted=st.booleans(),
        reset=st.booleans(),
    ),
    st.builds(take, skills, numbers, marines, allowed=allowed),
    st.builds(keep, numbers, marines, allowed=allowed),
    st.builds(terminator, numbers, marines, allowed=allowed),
    st.builds(named, st.just("Rex"), numbers, slots, allowed=allowed),
    st.builds(buy_skill, skills, numbers, marines, allowed=allowed),
    st.builds(buy_armour, numbers, marines, allowed=allowed),
    st.builds(buy_rank, numbers, marines, allowed=allowed),
)
histories = st.lists(records, max_size=25, unique_by=lambda one: getattr(one, "reference", one))
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(histories, st.sampled_from(BUILT_IN.chapters))
def test_a_figure_holds_only_the_last_skill_that_was_chosen_for_him(history, chapter):
    career = after(*history)
    idle = {made.place for made in career.choices if made.objection}
    held = {}
    for place, record in in_order(history):
        match record:
            case TakeSkill() | BuySkill() if place not in idle:
                held[record.marine] = record.skill
            case BecomeTerminator() if place not in idle:
                held[record.marine] = None
    loadout = loadout_for(career, chapter)
    lineup = lineup_of(career, loadout, key="1", name="", player="", chapter=chapter)
    assert [t.skill for t in lineup.troopers] == [held.get(one.id) for one in career.members]
    assert not equipment_errors(lineup.chapter, lineup.equipment, career.badges)
    assert not order_errors(lineup.orders, career.rank)


@quick
@given(histories)
def test_any_history_survives_storage_and_no_choice_is_dropped(history):
    career = after(*from_json(to_json(history), list[Record]))
    assert len(career.choices) + len(career.missions) == len(history)
    assert career == after(*history)
    assert career.badges >= 0
    assert 0 <= career.rank <= 4
    assert differences(career, career) == ()
