"""A campaign of simulated battles, played until every turn of a career has been seen."""

from itertools import count
from random import Random

import pytest

from campaigns.battles import history, log
from campaigns.boards.library import ready_listing
from campaigns.crusade import missions, recording
from campaigns.crusade.revisions import Submission
from rosters.squads import careers
from rules.crusade.battle.game import report
from rules.crusade.careers.decisions import purchases_for, rewards_for
from rules.crusade.careers.records import BecomeTerminator, KeepSkill, TakeSkill
from rules.crusade.content.profiles import TERMINATOR
from rules.crusade.debrief import debrief_of
from rules.crusade.lineup import ALIEN
from rules.crusade.options import Options
from rules.crusade.ranks import TOP_RANK, equipment_cards, held_event_cards
from rules.crusade.report import Fate
from rules.crusade.simulation import SIMULATOR
from tests.campaigns.crusade.table import career

MOST_MISSIONS = 30
MILESTONES = {
    "first skill",
    "skill kept",
    "skill swapped",
    "Terminator in the field",
    "badges spent",
    "squad promoted",
    "replacement",
    "alien promoted",
    "event cards held",
}


def fight(mission, random, *, at_random, logged):
    """The battle's last state. Writing the log is the slow part, and the same for every battle."""
    state = history.state_of(mission.battle)
    for command, outcome in SIMULATOR.play(
        state, SIMULATOR.strategies(state, at_random=at_random), random
    ):
        state = outcome.state
        if logged:
            answers = iter(outcome.answers)
            log.submit(mission.battle, command, responders=[lambda _, a=answers: next(a).value])
    if logged:
        assert missions.known_facts(mission) == report(state)
    return state


def choose(squad, random, seen):
    """Each survivor takes a kind of reward that has not been seen yet, if he can."""
    for marine in career(squad).undecided:
        kinds = {
            KeepSkill: "skill kept",
            BecomeTerminator: "Terminator in the field",
            TakeSkill: "skill swapped" if marine.skill else "first skill",
        }
        offered = rewards_for(career(squad), marine)
        choice = random.choice(
            [each for each in offered if kinds[type(each)] not in seen] or offered
        )
        careers.record_choice(squad, choice)
        if not isinstance(choice, BecomeTerminator):
            seen.add(kinds[type(choice)])
    if purchases := purchases_for(career(squad), Options()):
        careers.record_choice(squad, random.choice(purchases))
        seen.add("badges spent")


def check_career(before, after, lineup, fates, award):
    assert [(each.name, each.skill) for each in lineup.troopers] == [
        (each.name, each.skill) for each in before.members
    ]
    assert len(lineup.equipment) <= equipment_cards(before.badges)
    assert after.rank == (0 if award.reset else min(before.rank + award.promoted, TOP_RANK))
    assert after.badges == (0 if award.reset else before.badges + award.honours)
    for old, new, fate in zip(before.members, after.members, fates, strict=True):
        if fate is Fate.SURVIVED:
            assert (new.name, new.skill, new.terminator) == (old.name, old.skill, old.terminator)
            assert (new.missions, bool(new.rewards_due)) == (old.missions + 1, not new.commander)
        else:
            assert (new.replaces, new.skill, new.terminator) == (old.name, None, False)
            assert old.name in {each.name for each in after.fallen}
    assert not after.flagged


@pytest.mark.slow
def test_a_long_campaign_takes_careers_through_every_turn(campaign, red, blue, xeno):
    random, seen = Random(1), set()
    for number in count():
        assert number < MOST_MISSIONS, MILESTONES - seen
        squads = [red, blue] if number == 0 else [red]
        for squad in squads:
            choose(squad, random, seen)
        before, alien = [career(squad) for squad in squads], campaign.alien_career
        board = ready_listing(SIMULATOR.missions[number % len(SIMULATOR.missions)])
        briefing = missions.Briefing(board=board, squads=squads, alien_player=xeno, refereed=True)
        mission = missions.start_mission(campaign, briefing)
        # The marines have the upper hand until their careers have flowered, then the aliens.
        flowered = seen >= MILESTONES - {"alien promoted", "event cards held", "replacement"}
        weak = ["marines" if flowered else "aliens"]
        state = fight(mission, random, at_random=weak, logged=number == 0)
        debrief = debrief_of(mission.muster, report(state))
        recording.record_result(mission, Submission(report=debrief.report))
        campaign.refresh_from_db()

        for index, squad in enumerate(squads):
            lineup, fates = state.muster.squads[index], debrief.report.squads[index].fates
            check_career(before[index], career(squad), lineup, fates, debrief.awards[squad.key])
        award = debrief.awards[ALIEN]
        rank = 0 if award.reset else min(alien.rank + award.promoted, TOP_RANK)
        assert (state.muster.alien.rank, campaign.alien_career.rank) == (alien.rank, rank)
        reached = {
            "Terminator in the field": any(f.kind is TERMINATOR for f in state.figures.values()),
            "squad promoted": career(red).rank,
            "replacement": career(red).fallen,
            "alien promoted": rank,
            "event cards held": state.deck.dealt and held_event_cards(alien.rank),
        }
        seen |= {name for name, happened in reached.items() if happened}
        if seen == MILESTONES:
            break
    assert campaign.missions.count() == len(career(red).missions) == number + 1
