from collections import Counter
from itertools import pairwise, permutations

import pytest
from django.utils import translation

from rules.crusade.board.faults import faults
from rules.crusade.board.layout import footprint, layout_of
from rules.crusade.board.mission import Activate, Destroy, Hold, Retrieve, goal_text
from rules.crusade.board.missions import READY, tiles
from rules.crusade.board.missions.assembly import Board
from rules.crusade.board.paths import Mover, reachable, rings

every_mission = pytest.mark.parametrize("key", READY)


def steps(layout, starts, ends):
    return next(n for n, ring in enumerate(rings(layout, starts)) if not ring.isdisjoint(ends))


def errands(layout, goal):
    """Each way of meeting the goal, as the places to visit in order."""
    match goal:
        case Activate():
            return list(permutations([{square} for square in goal.squares], goal.count))
        case Retrieve():
            return [[{goal.square}]]
        case Hold():
            return [[{square for square in layout.floor if square in goal.area}]]
    return []


def strength(hand):
    return sum(tokens.kind.points * tokens.count for tokens in hand)


def test_the_campaign_has_six_missions_and_every_kind_of_primary():
    primaries = [type(mission().primary) for mission in READY.values()]
    assert len(primaries) == 6
    assert set(primaries) == {Destroy, Activate, Retrieve, Hold}


@every_mission
def test_a_ready_mission_has_no_fault(key):
    assert faults(READY[key]()) == []


@every_mission
def test_every_claw_is_about_as_near_to_each_objective(key):
    mission = READY[key]()
    layout = layout_of(mission.plan, mission.plan.doors)
    for goal, leeway in ((mission.primary, 2), (mission.secondary, 5)):
        if ways := errands(layout, goal):
            walks = [
                min(sum(steps(layout, *leg) for leg in pairwise([claw, *way])) for way in ways)
                for claw in layout.claws
            ]
            assert max(walks) - min(walks) <= leeway
            assert max(walks) <= 8 * 6


@every_mission
def test_the_dreadnought_can_reach_every_board(key):
    plan = READY[key]().plan
    layout = layout_of(plan, plan.doors)
    mover = Mover(plan.entries[0], 99, blocked=layout.claw_squares, big=True)
    covered = {square for at in reachable(layout, mover) for square in footprint(at, big=True)}
    assert all(sum(square in board for square in covered) > 60 for board in plan.boards)


@every_mission
def test_however_the_kills_are_shared_some_squad_can_reach_the_count(key):
    mission = READY[key]()
    for goal in (mission.primary, mission.secondary):
        for squads, hand in enumerate(mission.blips, 1):
            if isinstance(goal, Destroy):
                counts = Counter({tokens.kind: tokens.count for tokens in hand})
                assert sum(counts[kind] for kind in goal.kinds) > squads * (goal.count - 1)


@every_mission
def test_the_alien_grows_with_the_squads(key):
    mission = READY[key]()
    hands = zip(mission.blips, mission.reinforcements, strict=True)
    assert all(fewer < more for fewer, more in pairwise(strength(a + b) for a, b in hands))


@every_mission
def test_a_mission_speaks_the_readers_language(key):
    def words():
        mission = READY[key]()
        return mission.name, mission.story, goal_text(mission.primary), goal_text(mission.secondary)

    with translation.override("en"):
        english = words()
    with translation.override("fr"):
        assert set(words()).isdisjoint(english)


def test_a_quarter_turn_carries_the_doors_round():
    assert Board(tiles.FURNACE, 0, 0).marks()[5, 3] == "^"
    assert Board(tiles.FURNACE, 0, 0, turns=1).marks()[8, 5] == ">"
