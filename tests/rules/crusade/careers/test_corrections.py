"""Changing a result whose rewards were already spent."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.crusade.cards import Chapter
from rules.crusade.careers.fold import can_take_back
from rules.crusade.careers.records import (
    BecomeTerminator,
    BuyArmour,
    BuyRank,
    BuySkill,
    KeepSkill,
    MissionServed,
    NameReplacement,
    Record,
    TakeSkill,
    with_result,
    without_result,
)
from rules.crusade.careers.state import Objection
from rules.crusade.careers.wording import differences
from rules.crusade.loadout import equipment_errors, lineup_of, loadout_for, order_errors
from rules.crusade.skills import SKILLS

from .histories import CALM, FRESH, after, mission


def test_a_corrected_result_keeps_its_place():
    history = (mission(1), KeepSkill(1), mission(2))
    assert with_result(history, mission(1, score=9)) == (mission(1, score=9), *history[1:])


def test_a_forgotten_result_goes_ahead_of_later_missions():
    history = with_result((mission(1), mission(3)), mission(2), before=["m3", "m4"])
    assert history == (mission(1), mission(2), mission(3))


def test_a_purchase_that_the_badges_no_longer_cover_is_flagged_and_comes_back():
    history = (mission(badges=3), BuySkill(CALM))
    corrected = with_result(history, mission(badges=2))
    career = after(*corrected)
    assert (career.commander.skill, career.badges, career.ready) == (None, 2, False)
    assert career.flagged[0].objection is Objection.TOO_FEW_BADGES
    assert after(*with_result(corrected, mission(badges=3))) == after(*history)


def test_a_referee_can_let_an_unearned_purchase_stand():
    career = after(mission(badges=2), BuySkill(CALM, allowed=True))
    assert (career.commander.skill, career.badges, career.flagged) == (CALM, 0, ())


def test_removing_the_first_mission_flags_every_choice_that_rested_on_it():
    history = (mission(1), TakeSkill(1, CALM), mission(2), BecomeTerminator(1))
    career = after(*without_result(history, "m1"))
    assert [made.choice for made in career.flagged] == [history[1], history[3]]
    assert career.members[1].choices_due == 1


def test_a_marine_brought_back_to_life_is_owed_a_reward_for_each_mission():
    history = (mission(1, lost=[1]), NameReplacement(1, "Rex"), mission(2))
    career = after(*with_result(history, mission(1)))
    assert (career.members[1].name, career.members[1].choices_due) == ("Remus", 2)
    assert career.flagged[0].objection is Objection.NO_REPLACEMENT


def test_a_flagged_reward_names_the_man_who_chose_it_and_not_his_replacement():
    before = after(mission(), TakeSkill(1, CALM))
    corrected = after(mission(lost=[1]), TakeSkill(1, CALM))
    assert corrected.flagged[0].who == "Remus"
    assert "No longer earned: Remus takes the skill Calm." in differences(before, corrected)


def test_the_difference_is_worded_before_saving():
    history = (mission(badges=1), TakeSkill(1, CALM))
    corrected = after(*with_result(history, mission(lost=[1])))
    assert differences(after(*history), corrected) == (
        "Honour badges: 1 → 0",
        "Equipment cards: 5 → 4",
        "Remus joins the roll of honour.",
        f"{corrected.members[1].name} serves in place of Remus.",
        "No longer earned: Remus takes the skill Calm.",
    )


def test_a_choice_can_be_taken_back_until_a_mission_or_another_choice_rests_on_it():
    history = (mission(1), TakeSkill(2, CALM), mission(2), TakeSkill(1, CALM), BecomeTerminator(1))
    assert [place for place in range(-1, 7) if can_take_back(FRESH, history, place)] == [4]


slots, skills, allowed = st.integers(0, 4), st.sampled_from(SKILLS), st.booleans()
records = st.one_of(
    st.builds(
        mission,
        st.integers(1, 99),
        lost=st.sets(slots, max_size=2),
        badges=st.integers(0, 3),
        promoted=st.booleans(),
        reset=st.booleans(),
    ),
    st.builds(TakeSkill, slots, skills, allowed=allowed),
    st.builds(KeepSkill, slots, allowed=allowed),
    st.builds(BecomeTerminator, slots, allowed=allowed),
    st.builds(NameReplacement, slots, st.just("Rex"), allowed=allowed),
    st.builds(BuySkill, skills, allowed=allowed),
    st.builds(BuyArmour, allowed=allowed),
    st.builds(BuyRank, allowed=allowed),
)
histories = st.lists(records, max_size=25)
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(histories, st.sampled_from(Chapter))
def test_no_figure_ever_holds_two_skills_but_only_the_last_that_he_earned(history, chapter):
    career = after(*history)
    flagged = {made.place for made in career.flagged}
    held = [[] for _ in range(5)]
    for place, record in enumerate(history):
        match record:
            case MissionServed(fates=fates):
                held = [h if f == "survived" else [] for h, f in zip(held, fates, strict=True)]
            case TakeSkill() | BuySkill() if place not in flagged:
                held[getattr(record, "slot", 0)] = [record.skill]
            case BecomeTerminator() if place not in flagged:
                held[record.slot] = []
    loadout = loadout_for(career, chapter)
    lineup = lineup_of(career, loadout, key="1", name="", player="", chapter=chapter)
    assert [[t.skill] if t.skill else [] for t in lineup.troopers] == held
    assert not equipment_errors(lineup.equipment, career.badges)
    assert not order_errors(lineup.orders, career.rank)


@quick
@given(histories)
def test_any_history_survives_storage_and_no_choice_is_dropped(history):
    career = after(*msgspec.json.decode(msgspec.json.encode(history), type=list[Record]))
    assert len(career.choices) + len(career.missions) == len(history)
    assert career == after(*history)
    assert career.badges >= 0
    assert 0 <= career.rank <= 4
    assert differences(career, career) == ()
