import pytest

from rules.crusade.awards import Award, Overruling, awards, honours_for, winner
from rules.crusade.lineup import ALIEN
from tests.rules.crusade.test_scoring import muster, report, told


@pytest.mark.parametrize(
    ("score", "badges"), [(-5, 0), (10, 0), (11, 1), (30, 1), (31, 2), (50, 2), (51, 3), (200, 3)]
)
def test_a_squads_score_earns_badges(score, badges):
    assert honours_for("red", score) == badges


@pytest.mark.parametrize(("score", "marks"), [(29, 0), (30, 1), (60, 1), (61, 2), (80, 2), (81, 3)])
def test_the_aliens_score_earns_marks(score, marks):
    assert honours_for(ALIEN, score) == marks


def test_the_highest_single_score_wins_and_is_promoted():
    result = awards(muster(), report(told("red", adjustment=35), told("blue", adjustment=20)))
    assert result == {
        "red": Award(score=35, promoted=True, honours=2),
        "blue": Award(score=20, honours=1),
        ALIEN: Award(score=30, honours=1),
    }


def test_a_tie_promotes_nobody():
    assert winner({"red": 30, "blue": 5, ALIEN: 30}) is None
    result = awards(muster(), report(told("red", adjustment=30)))
    assert not any(award.promoted for award in result.values())


def test_a_low_score_resets_unless_the_option_is_off():
    assert awards(muster(), report())["red"].reset
    assert awards(muster(low_score_resets=False), report())["red"] == Award()


def test_a_winner_with_a_low_score_is_promoted_and_then_reset():
    result = awards(muster(), report(told("red", primary=True, adjustment=-22)))
    assert result["red"] == Award(score=8, promoted=True, reset=True)


def test_a_commanders_death_resets_even_the_winner_unless_the_option_is_off():
    costly = report(told("red", lost=[0], primary=True))
    assert awards(muster(), costly)["red"] == Award(score=20, promoted=True, honours=1, reset=True)
    assert not awards(muster(commander_death_resets=False), costly)["red"].reset


def test_the_referee_overrules_one_part_of_an_award_and_the_rest_follows_the_rules():
    won = report(told("red", primary=True))
    result = awards(muster(), won, {"red": Overruling(honours=3), ALIEN: Overruling(reset=False)})
    assert result["red"] == Award(score=30, promoted=True, honours=3)
    assert result[ALIEN] == Award()


def test_honours_granted_by_the_referee_lift_the_reset_unless_he_keeps_it():
    assert awards(muster(), report(), {"red": Overruling(honours=1)})["red"] == Award(honours=1)
    assert awards(muster(), report(), {"red": Overruling(honours=1, reset=True)})["red"].reset


def test_honours_granted_by_the_referee_do_not_cancel_the_reset_for_a_dead_commander():
    costly = report(told("red", lost=[0], primary=True))
    assert awards(muster(), costly, {"red": Overruling(honours=3)})["red"].reset
    assert not awards(muster(), costly, {"red": Overruling(honours=3, reset=False)})["red"].reset
