from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import LookAtBlips
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, Explode, PlayHeld
from rules.crusade.battle.state import Ending
from rules.crusade.event_cards import EventCard
from rules.crusade.loadout import equipment_errors, order_errors, warnings
from rules.crusade.profiles import TERMINATORS
from rules.crusade.simulation import AT_RANDOM, OPTIONS, TRIALS, start
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.table import REX, squad

REFEREES = (
    cmd.Reveal,
    cmd.ClaimObjective,
    cmd.AnnounceSecondary,
    cmd.DrawLastEvent,
    cmd.EndMission,
)
BY_SITUATION = {DealHand, PlayHeld, Explode, LookAtBlips, cmd.Dock, cmd.UseEquipment}


def test_starts_are_regular_and_varied():
    musters = [start("dead-air", Random(seed)).muster for seed in range(30)]
    squads = [lineup for muster in musters for lineup in muster.squads]
    for each in squads:
        assert not equipment_errors(each.equipment, each.badges) + order_errors(
            each.orders, each.rank
        )
        assert not [warning for warning in warnings(each) if warning.startswith("A regular")]
    troopers = [trooper for each in squads for trooper in each.troopers]
    assert {len(muster.squads) for muster in musters} == {1, 2, 3}
    assert {bool(each.skill) for each in troopers} == {False, True}
    assert {each.kind for each in troopers} > set(TERMINATORS)
    assert any(muster.alien.rank for muster in musters)


def test_a_start_has_the_squads_and_options_asked_for():
    for seed in range(6):
        state = start("slow-burn", Random(seed), squads=2, options={"veterans": False})
        assert (len(state.squads), state.muster.options.facing) == (2, True)
        assert not any(each.skill or each.kind in TERMINATORS for each in state.on_board())


def test_random_play_finishes_its_battles_and_gives_the_players_commands():
    given = set()
    for number, mission in enumerate(TRIALS.missions[:3]):
        random, options = Random(number), dict.fromkeys(OPTIONS, number > 0)
        state = start(mission, random, squads=1 + (number == 1), options=options)
        played = list(TRIALS.play(state, TRIALS.strategies(state, at_random=TRIALS.camps), random))
        assert played[-1][1].state.over
        given |= {type(command) for command, _ in played}
    players = {each for each in get_args(cmd.Command) if not issubclass(each, cmd.Correction)}
    assert players - set(REFEREES) - BY_SITUATION <= given <= players - set(REFEREES)


def test_random_play_gives_the_commands_that_need_a_card_or_a_claw():
    def drawn(hulk):
        state, side = hulk.state, hulk.state.turn
        view, random = TRIALS.autoplay.seen_by(state, side), Random(0)
        return {type(next(AT_RANDOM.commands(view, side, random))) for _ in range(150)}

    hulk = Hulk(cards=["bio-scanner", "blind-grenades"]).alien("android", (9, 0))
    hulk.blip("ork", (12, 0))
    muster = hulk.state.muster
    hulk.state = replace(hulk.state, muster=replace(muster, alien=replace(muster.alien, rank=1)))
    given = drawn(hulk.play(cmd.EndTurn()))
    given |= drawn(hulk.play(DealHand(), (0,)).play(DrawEvent(EventCard.SUICIDE_ANDROID)))
    assert given | drawn(hulk.play(cmd.EndTurn())) >= BY_SITUATION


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
    assert TRIALS.winner(hulk.state) == winner
