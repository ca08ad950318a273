"""Each kind of objective."""

from msgspec.structs import replace

from rules.crusade.battle.board.overview import route
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.commands import (
    AnnounceSecondary,
    ClaimObjective,
    Dock,
    EndMission,
    Fire,
    Move,
    RemoveFigure,
)
from rules.crusade.battle.events import ObjectiveClaimed
from rules.crusade.battle.game import report
from rules.crusade.battle.goals.events import AreaLost, ConsoleActivated, KillsCounted, RelicDropped
from rules.crusade.battle.goals.overview import goal_views, markers
from rules.crusade.battle.state import BattleState
from rules.crusade.board.mission import Destroy
from rules.crusade.board.plan import Area
from rules.crusade.content import profiles
from rules.crusade.content.profiles import DREADNOUGHT
from rules.engine.storing import from_json, to_json
from tests.rules.crusade.battle.goals.hall import AREA, BLUE, CONSOLES, ORKS, PRIMARY, RELIC, Hall
from tests.rules.crusade.battle.table import BOR, ORK, ORK_2, REX, Table


def test_the_shot_that_reaches_the_count_scores_the_mission():
    hall = Hall(ORKS).add("ork", (4, 0)).add("ork", (4, 2)).kill(ORK, by=BOR)
    assert hall.kills() == [1, 0]
    hall.walk(REX, (2, 2)).play(Fire(REX, ORK_2), (2, 2))
    assert hall.only(KillsCounted) == KillsCounted(PRIMARY, "red", count=2, needed=2)
    assert hall.events[-1] == ObjectiveClaimed("red", PRIMARY, achieved=True)
    assert [each.primary for each in report(hall.state).squads] == [True, False]


def test_other_kinds_and_other_killers_do_not_count():
    hall = Hall(ORKS).add("ork", (4, 0)).add("ork", (4, 2)).add("gretchin", (4, 4))
    hall.kill("gretchin-1", by=REX).kill(ORK).kill(ORK_2, by=BLUE)
    assert hall.kills() == [0, 1]


def test_two_marines_share_the_consoles():
    hall = Hall(CONSOLES).walk(REX, (3, 1))
    assert ConsoleActivated(PRIMARY, REX, (3, 1), count=1, needed=2) in hall.events
    assert [marker.sides for marker in markers(hall.state)] == [("red",), ()]
    assert hall.walk(BOR, (3, 3)).winners() == ("red",)


def test_a_console_ends_the_move_and_passing_over_one_does_nothing():
    hall = Hall(CONSOLES).walk(REX, (3, 1), (4, 1))
    assert hall.primary.consoles == {}
    assert route(hall.walk(BOR, (3, 1)).state, BOR, [(3, 2)]) is None


def test_a_console_counts_once_for_each_squad():
    hall = Hall(CONSOLES).walk(REX, (3, 1)).turn_of("red").walk(REX, (2, 0)).walk(BOR, (3, 1))
    hall.turn_of("red").walk(BOR, (2, 1)).turn_of("blue").walk(BLUE, (3, 1))
    assert hall.primary.consoles == {"red": ((3, 1),), "blue": ((3, 1),)}


def test_the_relic_follows_its_bearer_and_scores_when_he_docks():
    hall = Hall(RELIC).walk(REX, (3, 2)).turn_of("red").walk(REX, (2, 2))
    assert [(each.area, each.bearer) for each in markers(hall.state)] == [(Area(2, 2, 1, 1), REX)]
    assert (hall.primary.bearer, hall.winners()) == (REX, ())
    hall.play(Dock(REX))
    assert hall.winners() == ("red",)
    assert markers(hall.state) == []


def test_a_rival_takes_the_relic_from_where_its_bearer_fell():
    hall = Hall(RELIC).walk(REX, (3, 2)).turn_of("red").walk(REX, (4, 4)).kill(REX)
    assert RelicDropped(PRIMARY, REX, (4, 4)) in hall.events
    assert (hall.primary.bearer, hall.primary.dropped_on) == (None, (4, 4))
    hall.turn_of("blue").walk(BLUE, (4, 4)).turn_of("blue").play(Dock(BLUE))
    assert hall.winners() == ("blue",)


def test_ending_the_mission_early_does_not_bring_the_relic_back():
    hall = Hall(RELIC, ORKS).walk(REX, (3, 2)).play(EndMission())
    assert hall.winners() == ()
    assert hall.play(AnnounceSecondary()).winners() == ()


def test_aliens_ignore_the_relic():
    hall = Hall(RELIC).add("ork", (3, 0)).turn_of("alien")
    move = Move(ORK, path=((3, 1), (3, 2)))
    refusal = hall.run(move).refusal
    hall.play(move, allowed=[refusal.code] if refusal else [])
    assert (hall.primary.bearer, hall.primary.dropped_on) == (None, None)


def test_the_first_squad_to_hold_the_area_long_enough_scores_despite_its_rival():
    hall = Hall(AREA).walk(REX, (3, 1)).turn_of("blue").walk(BLUE, (4, 1)).turn_of("blue")
    assert hall.primary.turns_held == {"red": 1, "blue": 1}
    assert hall.turn_of("blue").winners() == ("red",)


def test_one_corner_of_the_dreadnought_in_the_area_resets_the_count():
    hall = Hall(AREA).walk(REX, (4, 1)).turn_of("red").add("ork", (2, 2))
    giant = replace(hall[ORK], kind=DREADNOUGHT)
    hall.state = replace(hall.state, figures=hall.state.figures | {ORK: giant})
    assert AreaLost(PRIMARY, "red") in hall.turn_of("red").events
    assert not hall.primary.turns_held.get("red")


def test_a_blip_behind_the_marines_back_contests_the_area():
    hall = Hall(AREA).walk(REX, (3, 1), (4, 1))
    for marine in hall.state.on_board():
        if marine.id != REX:
            hall.play(RemoveFigure(marine.id, reason="Staged"))
    blips = {"blip-1": Blip(id="blip-1", square=(3, 1), kind=profiles.ORK)}
    hall.state = replace(hall.state, board=replace(hall.state.board, blips=blips))
    assert not hall.turn_of("red").primary.turns_held.get("red")
    assert hall.state.board.blips


def test_a_secondarys_consoles_wait_for_the_announcement():
    hall = Hall(ORKS, CONSOLES).walk(REX, (3, 1))
    assert (hall.state.goals.secondary.consoles, markers(hall.state)) == ({}, [])
    hall.play(AnnounceSecondary()).walk(BOR, (3, 3))
    assert hall.state.goals.secondary.consoles == {"red": ((3, 3),)}


def test_earlier_kills_score_at_the_announcement_for_whoever_was_first():
    hall = Hall(RELIC, Destroy((profiles.ORK,))).add("ork", (4, 0)).add("ork", (4, 2))
    assert hall.kill(ORK, by=BLUE).kill(ORK_2, by=REX).winners(1) == ()
    assert hall.play(AnnounceSecondary()).winners(1) == ("blue",)


def test_the_referees_award_stands():
    hall = Hall(CONSOLES).play(ClaimObjective("blue", PRIMARY))
    assert hall.walk(REX, (3, 1)).walk(BOR, (3, 3)).winners() == ("blue",)


def test_a_withdrawn_claim_returns_only_with_fresh_progress():
    hall = Hall(Destroy((profiles.ORK,))).add("ork", (4, 0)).add("ork", (4, 2)).kill(ORK, by=REX)
    hall.play(ClaimObjective("red", PRIMARY, achieved=False)).turn_of("red")
    assert hall.winners() == ()
    assert hall.kill(ORK_2, by=REX).winners() == ("red",)


def test_progress_survives_being_stored():
    hall = Hall(CONSOLES, RELIC).play(AnnounceSecondary()).walk(REX, (3, 1)).walk(BOR, (3, 2))
    stored = to_json(hall.state)
    assert from_json(stored, BattleState).goals == hall.state.goals


def test_a_battle_without_a_board_has_nothing_to_show():
    assert goal_views(Table().state) == markers(Table().state) == []
