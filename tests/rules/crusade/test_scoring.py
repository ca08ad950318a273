import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.crusade.content import skills
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.profiles import (
    DREADNOUGHT,
    GENESTEALER,
    HEAVY_MARINE,
    MARINE,
    ORK,
    SERGEANT_PISTOL_AXE,
    TERMINATOR,
)
from rules.crusade.content.skills import HeldSkill
from rules.crusade.lineup import ALIEN, AlienLineup, Lineup, Muster, Trooper
from rules.crusade.loadout import lineup_of, loadout_for
from rules.crusade.options import Options
from rules.crusade.report import Fate, Kills, Report, SquadReport
from rules.crusade.scoring import scores
from tests.rules.crusade.careers.histories import after, mission

CALM = HeldSkill(skills.CALM)


def squad(key):
    """A commander (10), a marine (5), a veteran (5), a heavy marine (10), a Terminator (5)."""
    kinds = (SERGEANT_PISTOL_AXE, MARINE, MARINE, HEAVY_MARINE, TERMINATOR)
    troopers = tuple(
        Trooper(
            slot=slot,
            name=f"{key} {slot}",
            kind=kind,
            weapon=kind.gun,
            skill=CALM if slot == 2 else None,
        )
        for slot, kind in enumerate(kinds)
    )
    return Lineup(key=key, name=key, player=key, chapter=BLOOD_ANGELS, troopers=troopers)


def muster(**options):
    return Muster(
        title="The hulk",
        squads=(squad("red"), squad("blue")),
        alien=AlienLineup(player="Zoé"),
        options=Options(**options),
    )


def told(key, lost=(), fate=Fate.KILLED, **facts):
    fates = tuple(fate if slot in lost else Fate.SURVIVED for slot in range(5))
    return SquadReport(key=key, fates=fates, **facts)


def report(red=None, blue=None, **facts):
    return Report(squads=(red or told("red"), blue or told("blue")), **facts)


def totals(report, ended=True, **options):
    return {side: s.total for side, s in scores(muster(**options), report, ended=ended).items()}


def test_a_squad_scores_its_kills_and_objectives_less_its_losses():
    kills = (Kills(ORK, 3), Kills(DREADNOUGHT, 1), Kills(GENESTEALER, 2))
    red = told("red", lost=[3], kills=kills, primary=True, secondary=True)
    assert totals(report(red)) == {"red": 9 + 25 + 30 + 15 - 10, "blue": 0, ALIEN: 10}


def test_a_score_can_be_negative():
    assert totals(report(told("red", lost=[0, 1])))["red"] == -15


def test_killing_a_marine_scores_nothing():
    assert totals(report(told("red", kills=(Kills(MARINE, 1),))))["red"] == 0


def test_a_veteran_gives_the_alien_five_more_but_costs_his_owner_the_usual_value():
    result = totals(report(told("red", lost=[2], primary=True)))
    assert (result["red"], result[ALIEN]) == (25, 10)


@pytest.mark.parametrize(("veterans", "points"), [(True, 10), (False, 5)])
def test_a_marine_who_is_owed_a_skill_carries_a_veterans_bounty(veterans, points):
    career, chapter, table = after(mission()), BLOOD_ANGELS, muster(veterans=veterans)
    names = {"key": "red", "name": "Red", "player": "Ann", "chapter": chapter}
    red = lineup_of(career, loadout_for(career, chapter), options=table.options, **names)
    lost = report(told("red", lost=[1], primary=True))
    assert scores(replace(table, squads=(red, squad("blue"))), lost)[ALIEN].total == points


def test_there_is_no_bounty_when_veterans_are_switched_off():
    assert totals(report(told("red", lost=[2], primary=True)), veterans=False)[ALIEN] == 5


def test_a_marine_left_behind_or_lured_counts_as_killed():
    red = told("red", lost=[2], fate=Fate.LEFT_BEHIND, primary=True)
    blue = told("blue", lost=[1], fate=Fate.LURED)
    assert totals(report(red, blue)) == {"red": 25, "blue": -5, ALIEN: 15}


def test_a_campaign_can_give_terminators_another_value():
    lost = report(told("red", lost=[4], primary=True))
    assert totals(lost)[ALIEN] == 5
    assert totals(lost, terminator_points=12) == {"red": 18, "blue": 0, ALIEN: 12}


def test_the_alien_scores_thirty_when_no_squad_achieves_the_primary():
    assert totals(report())[ALIEN] == 30
    assert totals(report(blue=told("blue", primary=True)))[ALIEN] == 0


def test_the_alien_scores_the_secondary_only_if_it_was_announced_and_nobody_achieved_it():
    assert totals(report(secondary_announced=True))[ALIEN] == 45
    assert totals(report(told("red", secondary=True), secondary_announced=True))[ALIEN] == 30


def test_a_live_score_does_not_pay_the_alien_for_objectives_still_in_play():
    assert totals(report(secondary_announced=True), ended=False)[ALIEN] == 0


def test_the_referee_can_adjust_any_score():
    result = totals(report(told("red", adjustment=-4), alien_adjustment=7))
    assert result == {"red": -4, "blue": 0, ALIEN: 37}


def test_kills_by_several_marines_make_one_line_for_each_kind():
    kills = (Kills(ORK, 2, slot=1), Kills(ORK, 1, slot=3))
    lines = scores(muster(), report(told("red", lost=[1], kills=kills)))["red"].lines
    assert [(line.label, line.points) for line in lines] == [("Ork × 3", 9), ("red 1 lost", -5)]


@settings(derandomize=True, max_examples=40)
@given(st.sets(st.integers(0, 4)), st.sets(st.integers(0, 4)))
def test_the_alien_gains_what_the_squads_lose_plus_the_bounties(red, blue):
    result = totals(report(told("red", red), told("blue", blue)), ended=False)
    assert sum(result.values()) == 5 * ((2 in red) + (2 in blue))
