from rules.crusade.careers.alien import (
    AlienMission,
    AlienStart,
    alien_career_of,
    alien_differences,
    effects_of_buying_rank,
    rank_purchase,
)
from rules.crusade.careers.records import START
from rules.crusade.careers.state import Objection


def mission(**awards):
    return AlienMission(reference="m1", title="Mission 1", **awards)


def test_the_alien_gains_marks_and_rises_when_he_wins():
    career = alien_career_of(AlienStart(), [mission(marks=2, promoted=True)])
    assert (career.rank_label, career.marks) == ("Chaos Warrior", 2)


def test_four_marks_buy_a_rank_but_never_the_top_one():
    career = alien_career_of(AlienStart(2, 9), [rank_purchase(START)])
    assert (career.rank, career.marks, career.can_buy_rank) == (3, 5, False)


def test_buying_a_rank_shows_its_cost_in_reinforcements():
    effects = effects_of_buying_rank(alien_career_of(AlienStart(0, 5)))
    assert effects[-2:] == ("Event cards held: 0 → 1", "Extra reinforcements: 4 → 1")


def test_the_top_rank_is_checked_before_the_low_score_reset():
    career = alien_career_of(AlienStart(3, 2), [mission(promoted=True, reset=True)])
    assert (career.rank, career.marks, career.top_rank_missions) == (0, 0, ("m1",))


def test_a_rank_that_the_marks_no_longer_cover_is_flagged():
    before = alien_career_of(AlienStart(0, 2), [mission(marks=2), rank_purchase("m1")])
    career = alien_career_of(AlienStart(0, 2), [mission(marks=1), rank_purchase("m1")])
    (step,) = career.flagged
    assert (career.rank, step.place, step.objection) == (0, 1, Objection.TOO_FEW_MARKS)
    assert "no longer earned" in alien_differences(before, career)[-1]


def test_a_rank_outlives_its_mission_only_while_the_marks_still_pay_for_it():
    orphan = [rank_purchase("m1")]
    assert alien_career_of(AlienStart(0, 4), orphan).rank == 1
    unpaid = alien_career_of(AlienStart(0, 3), orphan)
    assert (unpaid.rank, unpaid.marks, unpaid.flagged) == (0, 3, ())
