from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import LayBlips, StandDown
from rules.crusade.battle.deck.commands import DealHand, DrawEvent
from rules.crusade.battle.state import Ending
from rules.crusade.content import BUILT_IN
from rules.crusade.event_cards import EventCard
from rules.crusade.hands import equipment_errors, order_errors
from rules.crusade.loadout import warnings
from rules.crusade.simulation import AT_RANDOM, OPTIONS, SIMULATOR, start
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.table import REX, squad

REFEREES = (
    cmd.Reveal,
    cmd.ClaimObjective,
    cmd.AnnounceSecondary,
    cmd.DrawLastEvent,
    cmd.EndMission,
    cmd.SetMode,
    *get_args(cmd.LightCommand),
)


def test_starts_are_regular_and_varied():
    musters = [start("dead-air", Random(seed)).muster for seed in range(30)]
    squads = [lineup for muster in musters for lineup in muster.squads]
    for each in squads:
        assert not equipment_errors(each.chapter, each.equipment, each.badges) + order_errors(
            each.orders, each.rank
        )
        assert not [warning for warning in warnings(each) if warning.startswith("A regular")]
    troopers = [trooper for each in squads for trooper in each.troopers]
    assert {len(muster.squads) for muster in musters} == {1, 2, 3}
    assert {bool(each.skill) for each in troopers} == {False, True}
    assert {each.kind for each in troopers} > {
        each for each in BUILT_IN.profiles if each.terminator
    }
    assert any(muster.alien.rank for muster in musters)


def test_a_start_has_the_squads_and_options_asked_for():
    for seed in range(6):
        state = start("slow-burn", Random(seed), squads=2, options={"veterans": False})
        assert (len(state.squads), state.muster.options.facing) == (2, True)
        assert not any(each.skill or each.kind.terminator for each in state.on_board())


@pytest.mark.slow
@pytest.mark.parametrize(("squads", "house_rules"), [(1, False), (2, True)])
def test_random_play_finishes_its_battles(squads, house_rules):
    random, options = Random(squads), dict.fromkeys(OPTIONS, house_rules)
    state = start(SIMULATOR.missions[squads], random, squads=squads, options=options)
    verdict = SIMULATOR.verdict(
        state, SIMULATOR.strategies(state, at_random=SIMULATOR.camps), random
    )
    assert verdict.finished, verdict.traceback


@pytest.mark.slow
def test_random_play_gives_every_command_of_a_player_and_none_of_the_referees():
    given = set()

    def draw(hulk):
        side, random = SIMULATOR.autoplay.awaited(hulk.state), Random(0)
        view = SIMULATOR.autoplay.seen_by(hulk.state, side)
        given.update(type(next(AT_RANDOM.commands(view, side, random))) for _ in range(200))

    cards = ["bio-scanner", "blind-grenades"]
    hulk = Hulk(blips=["ork"], reserves=["ork"], cards=cards, orders=["fire"])
    hulk.alien("android", (7, 2)).blip("ork", (12, 0)).put(REX, (1, 2))
    muster = hulk.state.muster
    hulk.state = replace(hulk.state, muster=replace(muster, alien=replace(muster.alien, rank=1)))
    draw(hulk.play(hulk.to(REX, (6, 2))))
    draw(hulk.play(StandDown(REX)))
    draw(hulk.play(LayBlips()).play(cmd.EndTurn()))
    draw(hulk.play(DealHand(), (0,)).play(DrawEvent(EventCard.SUICIDE_ANDROID)))
    draw(hulk.play(cmd.EndTurn()))
    players = {each for each in get_args(cmd.Command) if not issubclass(each, cmd.Correction)}
    assert given == players - set(REFEREES)


@pytest.mark.parametrize(
    ("points", "winner"),
    [((31, 0), "marines"), ((29, 29), "aliens"), ((30, 0), None), ((40, 40), None)],
)
def test_the_winner_is_the_camp_of_the_single_highest_score(points, winner):
    hulk = Hulk(rivals=[squad("blue")]).play(cmd.EndMission())
    for side, total in zip(("red", "blue"), points, strict=True):
        if total:
            hulk.play(cmd.AdjustPoints(side, total, reason="Test"))
    assert (hulk.state.ending, hulk[REX].on_board) == (Ending.EARLY, False)
    assert SIMULATOR.winner(hulk.state) == winner
