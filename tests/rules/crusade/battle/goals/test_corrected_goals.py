"""An objective follows the corrections to the facts that it rests on."""

from rules.crusade.battle.commands import (
    AnnounceSecondary,
    ClaimObjective,
    Dock,
    EndMission,
    Fire,
    RemoveFigure,
    RestoreFigure,
    SetLife,
)
from rules.crusade.battle.events import ObjectiveClaimed
from rules.crusade.board.mission import Destroy
from rules.crusade.content import profiles
from tests.rules.crusade.battle.goals.hall import BLUE, PRIMARY, RELIC, Hall
from tests.rules.crusade.battle.table import BOR, ORK, ORK_2, REX

AN_ORK = Destroy((profiles.ORK,))


def restore(figure):
    return RestoreFigure(figure, reason="A mistake")


def two_orks(*goals):
    return Hall(*goals).add("ork", (4, 0)).add("ork", (4, 2))


def test_reviving_the_target_takes_back_the_objective_until_it_is_killed_again():
    hall = Hall(AN_ORK).add("ork", (4, 2)).walk(REX, (2, 2)).play(Fire(REX, ORK), (2, 2))
    hall.play(restore(ORK))
    assert hall.only(ObjectiveClaimed) == ObjectiveClaimed("red", PRIMARY, achieved=False)
    assert hall.winners() == ()
    assert hall.kill(ORK, by=BLUE).winners() == ("blue",)


def test_an_objective_that_is_taken_back_passes_to_the_next_squad_that_met_it():
    hall = two_orks(AN_ORK).kill(ORK, by=REX).kill(ORK_2, by=BLUE)
    assert hall.play(restore(ORK)).winners() == ("blue",)


def test_an_objective_stands_while_enough_kills_remain():
    hall = two_orks(AN_ORK).kill(ORK, by=REX).kill(ORK_2, by=BOR)
    assert hall.play(restore(ORK)).winners() == ("red",)


def test_a_revival_leaves_the_referees_own_award():
    hall = two_orks(AN_ORK).play(ClaimObjective("red", PRIMARY)).kill(ORK, by=REX)
    assert hall.play(restore(ORK)).winners() == ("red",)


def test_a_kill_that_was_taken_back_does_not_score_at_the_announcement():
    hall = two_orks(RELIC, AN_ORK).kill(ORK, by=REX).play(restore(ORK))
    assert hall.play(AnnounceSecondary()).winners(1) == ()


def test_a_kill_by_correction_scores_the_objective():
    assert two_orks(AN_ORK).play(SetLife(ORK, 0, reason="Shot"), REX).winners() == ("red",)
    removal = RemoveFigure(ORK, killer=BLUE, reason="Shot")
    assert two_orks(AN_ORK).play(removal).winners() == ("blue",)


def test_a_revived_bearer_has_the_relic_again_even_if_his_square_is_taken():
    hall = Hall(RELIC).walk(REX, (3, 2)).kill(REX).add("ork", (3, 2)).play(restore(REX))
    assert (hall.primary.bearer, hall.primary.dropped_on) == (REX, None)


def test_a_revived_bearer_leaves_the_relic_to_whoever_has_picked_it_up():
    hall = Hall(RELIC).walk(REX, (3, 2)).kill(REX).walk(BOR, (3, 2)).play(restore(REX))
    assert hall.primary.bearer == BOR


def relic_home():
    return Hall(RELIC).walk(REX, (3, 2)).turn_of("red").play(Dock(REX))


def test_taking_back_the_bearers_docking_takes_back_the_objective():
    hall = relic_home().play(restore(REX))
    assert (hall.winners(), hall.primary.bearer, hall.primary.home) == ((), REX, False)
    assert hall.play(Dock(REX)).winners() == ("red",)


def test_a_bearer_who_did_not_reach_the_claw_after_all_loses_the_objective():
    hall = relic_home().kill(REX)
    assert (hall.winners(), hall.primary.bearer) == ((), None)


def test_a_bearer_revived_after_an_early_end_does_not_bring_the_relic_back():
    hall = Hall(RELIC).walk(REX, (3, 2)).play(EndMission(strand=True))
    assert hall.play(restore(REX)).winners() == ()
