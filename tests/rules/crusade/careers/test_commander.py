"""Badges, ranks and resets."""

from rules.crusade.careers.decisions import purchases_for
from rules.crusade.careers.state import Objection
from rules.crusade.careers.wording import effects
from rules.crusade.options import Options

from .histories import (
    CALM,
    CAUTIOUS,
    after,
    buy_armour,
    buy_rank,
    buy_skill,
    mission,
    take,
)


def test_the_sergeant_never_gains_a_skill_by_surviving():
    career = after(mission(), take(CALM, 1, marine=0))
    assert career.commander.skill is None
    assert career.choices[0].objection is Objection.NO_REWARD


def test_three_badges_buy_the_sergeant_a_skill():
    assert purchases_for(after(badges=2), Options()) == ()
    career = after(mission(badges=3), buy_skill(CALM, 1))
    assert (career.commander.skill, career.badges) == (CALM, 0)


def test_three_more_badges_replace_his_skill():
    career = after(buy_skill(CALM), buy_skill(CAUTIOUS), badges=7)
    assert (career.commander.skill, career.badges) == (CAUTIOUS, 1)


def test_five_badges_buy_armour_and_he_keeps_his_skill():
    career = after(buy_skill(CALM), buy_armour(), badges=13)
    assert (career.commander.terminator, career.commander.skill, career.badges) == (True, CALM, 5)
    assert buy_armour() not in purchases_for(career, Options())
    assert buy_skill(CALM) not in purchases_for(career, Options())


def test_four_badges_buy_a_rank_but_never_the_top_one():
    career = after(buy_rank(), buy_rank(), rank=2, badges=8)
    assert (career.rank, career.badges) == (3, 4)
    assert career.choices[1].objection is Objection.TOP_RANK


def test_badges_spent_no_longer_count_towards_equipment():
    assert effects(after(badges=4), buy_rank(), Options()) == (
        "Rank: Sergeant → Lieutenant Primus",
        "Honour badges: 4 → 0",
        "Order cards: 1 → 2",
        "Equipment cards: 8 → 4",
    )


def test_badge_offers_follow_the_present_veterans_option_and_not_the_last_missions():
    without = Options(veterans=False)
    assert purchases_for(after(mission(), badges=9), without) == (buy_rank(1),)
    offers = purchases_for(after(mission(options=without), badges=9), Options())
    assert {buy_rank(1), buy_armour(1), buy_skill(CALM, 1)} <= set(offers)


def test_the_winner_rises_one_rank_and_no_higher_than_the_top():
    assert after(mission(promoted=True)).rank == 1
    assert after(mission(promoted=True), rank=4).rank == 4


def test_a_dead_commanders_successor_is_a_plain_sergeant_even_if_the_squad_won():
    fatal = mission(lost=[0], promoted=True, badges=3)
    career = after(buy_skill(CALM), buy_armour(), fatal, rank=2, badges=9)
    assert (career.rank, career.badges) == (0, 0)
    assert (career.commander.skill, career.commander.terminator) == (None, False)


def test_with_that_option_off_the_successor_inherits_rank_and_badges_but_no_skill():
    fatal = mission(lost=[0], badges=1, options=Options(commander_death_resets=False))
    career = after(buy_skill(CALM), fatal, rank=2, badges=4)
    assert (career.rank, career.badges, career.commander.skill) == (2, 2, None)


def test_a_low_score_resets_after_the_promotion_and_a_living_commander_keeps_what_he_bought():
    poor = mission(promoted=True, reset=True)
    career = after(buy_skill(CALM), buy_armour(), poor, rank=1, badges=9)
    assert (career.rank, career.badges) == (0, 0)
    assert (career.commander.skill, career.commander.terminator) == (CALM, True)


def test_the_top_rank_is_checked_before_any_reset():
    career = after(mission(promoted=True, lost=[0]), rank=3)
    assert (career.rank, career.top_rank_missions) == (0, ("m1",))


def test_what_a_dead_commander_bought_later_never_passes_to_his_successor():
    kept = Options(commander_death_resets=False)
    career = after(mission(lost=[0], options=kept), buy_armour(1), badges=5)
    assert (career.commander.terminator, career.badges, career.flagged) == (False, 5, ())
    assert career.choices[0].void
