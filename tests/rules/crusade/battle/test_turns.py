import pytest

from rules.crusade.battle import overview
from rules.crusade.battle.commands import (
    AnnounceSecondary,
    ClaimObjective,
    Dock,
    DrawLastEvent,
    EndMission,
    EndTurn,
    Fight,
    Fire,
    Hazard,
    Move,
    Objective,
    Reveal,
    SetLife,
)
from rules.crusade.battle.events import Arrival, Arrived, TurnBegan
from rules.crusade.battle.game import report
from rules.crusade.battle.state import Ending
from rules.crusade.content import profiles
from rules.crusade.content.profiles import GENESTEALER, GRETCHIN, MARINE
from rules.crusade.lineup import ALIEN
from rules.crusade.report import Fate
from rules.crusade.scoring import scores
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    FRONT,
    HEAVY,
    ORK,
    REX,
    SERGEANT,
    SIDE,
    Table,
    squad,
)

MARINES = (SERGEANT, REX, BOR, CAL, HEAVY)


def test_each_squad_plays_in_turn_and_then_the_alien():
    table, turns = Table(rivals=[squad("blue")]), []
    for _ in range(4):
        turns.append((table.state.round, table.state.turn))
        table.end_turn()
    assert turns == [(1, "red"), (1, "blue"), (1, ALIEN), (2, "red")]


def test_a_figure_has_one_move_and_one_attack_in_either_order():
    table = Table("ork").play(Fire(REX, ORK, SIDE, False), (0, 0)).play(Move(REX))
    assert table.refused(Move(REX)) == "no-move-left"
    assert table.refused(Fight(REX, ORK)) == "no-attack-left"
    assert overview.abilities(table.next_round().state, table[REX]).aim


def test_figures_act_one_after_another():
    table = Table("ork").play(Move(REX)).play(Move(BOR))
    assert table.refused(Fire(REX, ORK)) == "finished"


def test_the_referee_may_allow_a_refused_action():
    table = Table("ork")
    assert table.refused(Move(ORK)) == "out-of-turn"
    outcome = table.run(Move(ORK), allowed=["out-of-turn"])
    assert outcome.done
    assert [refusal.code for refusal in outcome.overruled] == ["out-of-turn"]


def test_the_box_limits_the_aliens_and_the_dead_return_to_it():
    table = Table().play(Reveal(profiles.ANDROID, 4))
    assert table.refused(Reveal(profiles.ANDROID)) == "box-empty"
    table.play(SetLife(ANDROID, 0, reason="Crushed"), "nobody")
    assert overview.box(table.state)[profiles.ANDROID] == 1
    table.play(Reveal(profiles.ANDROID))
    assert table.events == (Arrived((table["android-5"],), Arrival.REVEALED),)


def test_only_a_sensible_number_of_aliens_is_revealed():
    assert Table().impossible(Reveal(MARINE)) == "not-an-alien"
    assert Table().impossible(Reveal(profiles.ORK, 0)) == "out-of-range"


def test_a_battle_has_a_limit_on_figures():
    table, horde = Table(), Reveal(GRETCHIN, 20)
    for _ in range(19):
        table.play(horde, allowed=["box-empty"])
    assert table.run(horde, allowed=["box-empty"]).refusal.code == "too-many-figures"


def test_six_reinforcements_come_in_the_alien_turn_and_act_in_the_next():
    table, orks = Table(), Reveal(profiles.ORK, 6, reinforcement=True)
    assert table.refused(orks) == "out-of-turn"
    assert table.end_turn().refused(Reveal(GENESTEALER, reinforcement=True)) == "no-token"
    table.play(orks)
    assert table.refused(Reveal(profiles.ORK, reinforcement=True)) == "too-many-reinforcements"
    assert table.refused(Move(ORK)) == "reinforcement"
    table.next_round().play(Move(ORK))


def test_a_snap_shot_keeps_a_marine_from_the_claw():
    table = Table("ork").next_round(watching=(ORK,)).play(Dock(REX), (ORK,), (1, 0), "keep")
    assert table.refused(Dock(REX)) == "halted"


def test_a_docked_marine_is_out_of_play():
    table = Table("ork").play(Move(REX)).play(Dock(REX)).end_turn()
    assert table.impossible(Fire(ORK, REX)) == "off-board"
    assert table.impossible(Dock(ORK)) == "not-a-marine"


def test_the_mission_ends_when_every_survivor_has_docked():
    table = Table().play(SetLife(REX, 0, reason="Trap"))
    for marine in (SERGEANT, BOR, CAL, HEAVY):
        table.play(Dock(marine))
    assert table.state.ending is Ending.ALL_DOCKED
    assert table.impossible(EndTurn()) == "over"


def test_the_mission_ends_when_every_marine_is_dead():
    table = Table().play(Hazard(MARINES, red=3, reason="Hull breach"), (3, 3, 3))
    assert table.state.ending is Ending.WIPED_OUT


def test_a_squad_with_nobody_on_the_board_has_no_turn():
    table = Table(rivals=[squad("blue")])
    for marine in MARINES:
        table.play(Dock(marine))
    assert table.end_turn().next_round().state.turn == "blue"


def test_after_the_last_event_each_squad_has_one_turn_and_stragglers_are_lost():
    table = Table(rivals=[squad("blue")])
    assert table.refused(DrawLastEvent()) == "out-of-turn"
    table.next_round().play(DrawLastEvent())
    assert table.impossible(DrawLastEvent()) == "already-drawn"
    assert table.end_turn().events[-1] == TurnBegan("red", round=2, last=True)
    assert not table.play(Dock(SERGEANT)).end_turn().state.over
    assert table.play(EndTurn(), ()).state.ending is Ending.OUT_OF_TIME
    assert report(table.state).squads[0].fates == (Fate.SURVIVED, *[Fate.LEFT_BEHIND] * 4)


@pytest.mark.parametrize(
    ("strand", "script", "fate"), [(False, [], Fate.SURVIVED), (True, [()], Fate.LEFT_BEHIND)]
)
def test_a_mission_ended_early_brings_the_marines_home_or_loses_them(strand, script, fate):
    table = Table().play(EndMission(strand), *script)
    assert (table.state.ending, set(report(table.state).squads[0].fates)) == (Ending.EARLY, {fate})


def test_the_secondary_is_announced_before_it_is_achieved():
    table, claim = Table(), ClaimObjective("red", Objective.SECONDARY)
    assert table.refused(claim) == "not-announced"
    assert report(table.play(AnnounceSecondary()).play(claim).state).squads[0].secondary
    assert table.impossible(AnnounceSecondary()) == "already-announced"


def test_an_objective_goes_to_one_squad_and_can_be_withdrawn():
    table = Table(rivals=[squad("blue")]).play(ClaimObjective("red", Objective.PRIMARY))
    assert table.refused(ClaimObjective("blue", Objective.PRIMARY)) == "already-achieved"
    table.play(ClaimObjective("red", Objective.PRIMARY, achieved=False))
    table.play(ClaimObjective("blue", Objective.PRIMARY))
    assert [each.primary for each in report(table.state).squads] == [False, True]


def test_the_report_gives_a_live_score():
    table = Table("ork", "android", skill="calm").play(
        Fire(BOR, ORK, SIDE, False), (2, 0), "nobody"
    )
    table.end_turn().play(Fight(ANDROID, REX, FRONT), (3, 3), (0, 0))
    live = scores(table.state.muster, report(table.state), ended=False)
    assert (live["red"].total, live[ALIEN].total) == (3 - 5, 5 + 5)
