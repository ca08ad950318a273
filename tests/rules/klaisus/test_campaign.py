import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.klaisus.campaign import (
    MISSIONS,
    Basis,
    Options,
    Played,
    Progress,
    Rival,
    Roles,
    roll_off,
)
from rules.klaisus.layout import Edge
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Attempt, Force, Muster, Scenario, Side, full_strength
from rules.klaisus.samples import sample_armies

FIRST, SECOND = Rival
CACHE, RUN, HOLD = MISSIONS
ATTACKER, DEFENDER = Side
ARMY = sample_armies()[0]
WHOLE = full_strength(ARMY)
WIPED_OUT = tuple((0,) * len(unit) for unit in WHOLE)


def after(*winners, **options):
    played = zip((*MISSIONS, HOLD, HOLD), winners, strict=False)
    return Progress(tuple(Played(one, FIRST, winner) for one, winner in played), Options(**options))


def faults_of(scenario, *attempts):
    force = Force(player="A", army=ARMY)
    layout = mission_for(scenario).layout
    muster = Muster(scenario=scenario, layout=layout, attacker=force, defender=force)
    return list(mission_for(scenario).result_faults(muster, attempts))


def test_the_higher_power_level_attacks_in_the_cache_and_defends_afterwards():
    assert [Progress().roles(one, 60, 55).attacker for one in MISSIONS] == [FIRST, SECOND, SECOND]


def test_equal_armies_roll_off_and_roll_a_tie_again():
    assert Progress().roles(CACHE, 50, 50) is None
    assert roll_off(iter([3, 3, 2, 5]).__next__) == Roles(SECOND, Basis.ROLL_OFF, ((3, 3), (2, 5)))


def test_the_first_attacker_can_stay_the_attacker():
    progress = after(SECOND, keep_attacker=True)
    assert progress.roles(RUN, 60, 55) == progress.roles(HOLD, 50, 50) == Roles(FIRST, Basis.KEPT)


def test_a_victory_earns_a_reroll_in_the_next_battle_unless_the_option_is_off():
    assert after().reroll(CACHE) is None
    assert after(SECOND).reroll(RUN) is SECOND
    assert after(SECOND, FIRST).reroll(HOLD) is FIRST
    assert after(SECOND, carry_over=False).reroll(RUN) is None


@given(st.lists(st.sampled_from(Rival), min_size=3, max_size=3))
def test_the_third_mission_decides_whatever_came_before(winners):
    assert [after(*winners[:count]).next_scenario for count in range(4)] == [*MISSIONS, None]
    assert after(*winners[:2]).winner is None
    assert after(*winners).winner is winners[2]


def test_a_drawn_third_mission_draws_the_campaign_and_may_be_replayed():
    drawn = after(FIRST, FIRST, None)
    assert (drawn.drawn, drawn.next_scenario, drawn.reroll(HOLD)) == (True, HOLD, None)
    assert after(FIRST, FIRST, None, SECOND).winner is SECOND


def test_only_hold_fast_and_a_groups_own_mission_can_be_drawn():
    assert [bool(faults_of(one, Attempt(winner=None))) for one in Scenario] == [1, 1, 0, 0]


def test_the_defender_may_try_again_until_a_win_or_the_third_attempt():
    held, taken = Attempt(winner=ATTACKER), Attempt(winner=DEFENDER)
    assert mission_for(HOLD).may_try_again((held, Attempt(winner=None)))
    assert not mission_for(HOLD).may_try_again((held, taken))
    assert not mission_for(HOLD).may_try_again((held,) * 3)
    assert not mission_for(RUN).may_try_again((held,))


@pytest.mark.parametrize(
    ("attempts", "cause"),
    [
        ([], "one, two or three"),
        ([{}] * 4, "one, two or three"),
        ([{"winner": DEFENDER}, {}], "no other follows"),
        ([{"edge": Edge.WEST}, {"edge": Edge.WEST}], "Attempt 2 needs an edge"),
        ([{"edge": Edge.SOUTH}], "Attempt 1 needs an edge"),
        ([{"survivors": ((1,),)}], "not of the Attacker's army"),
        ([{"survivors": WIPED_OUT}, {}, {"survivors": WHOLE}], "more survivors in attempt 3"),
    ],
)
def test_a_hold_fast_that_cannot_have_happened(attempts, cause):
    told = (Attempt(**{"winner": ATTACKER, **one}) for one in attempts)
    assert cause in faults_of(HOLD, *told)[0]
