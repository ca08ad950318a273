"""Moves on the map: their limits, the Cache, combats and losses."""

import pytest

from rules.engine.questions import Answer, Place
from rules.engine.responders import likely_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import placing
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.movement import move_question
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.terms import standing
from rules.klaisus.layout import Point
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from rules.klaisus.table.distances import squared
from tests.rules.klaisus.battle.ruler import (
    HERE,
    RADIUS,
    alter,
    around_the_limit,
    battle,
    east,
    ruin,
    stand,
    west,
)
from tests.rules.klaisus.battle.table import squad
from tests.rules.klaisus.table.plain import coherent

ONE, FAR, CACHE = squad(1), Point(5500, 4000), Point(3000, 2200)
ADVANCE = cmd.Move("a1", MoveKind.ADVANCE)
FIGHTING = (("a1", "d1"),)


def field(unit=ONE, at=HERE, foe=FAR, phase=Phase.MOVEMENT):
    return stand(battle(phase, [unit], [ONE]), a1=at, d1=foe)


def raid(at, unit=ONE):
    return stand(
        battle(Phase.MOVEMENT, [unit], [ONE], Scenario.THE_CACHE, sentries=1), a1=at, s1=FAR
    )


def faults(table, *points, kind=MoveKind.NORMAL):
    question = move_question(table.state, table.state.units["a1"], kind)
    places = dict(zip(question.pieces, points, strict=True))
    return {fault.code for fault in placing.faults(table.state, question, places)}


def ahead(length, of=HERE):
    return Point(of.x + length, of.y)


def xy(point):
    return point.x, point.y


@around_the_limit
def test_a_model_moves_up_to_its_move(off, inside):
    assert faults(field(), ahead(600 + off)) == (set() if inside else {"too-far"})


def test_each_model_has_its_own_move():
    table = field(squad(1, squad(1, move=4).models[0]), [HERE, east(0)])
    assert faults(table, Point(2000, 2600), Point(2126, 2401)) == {"too-far"}
    assert not faults(table, Point(2000, 2600), Point(2126, 2400))


@around_the_limit
def test_a_move_ends_more_than_1_inch_from_the_enemy(off, inside):
    found = faults(field(foe=east(4)), west(1, off, east(4)))
    assert found == ({"too-close"} if inside else set())


@around_the_limit
def test_a_unit_keeps_within_2_inches(off, inside):
    found = faults(field(squad(2), [HERE, east(0)]), HERE, east(2, off))
    assert found == (set() if inside else {"coherency"})


def test_two_separate_pairs_are_not_in_coherency():
    line = [ahead(200 * place) for place in range(4)]
    assert faults(field(squad(4), line), *line[:2], ahead(800), ahead(1000)) == {"coherency"}


def test_a_ruin_never_obstructs_a_move():
    table = stand(field(), [ruin(HERE.x + 100, blocks_sight=True)])
    assert not faults(table, ahead(600))


@around_the_limit
def test_an_advance_adds_its_roll_to_the_move(off, inside):
    table = field().play(ADVANCE, "2", place=xy(ahead(800 + off)), misplaced="stay")
    assert ("misplaced" not in table.asked) is inside


@around_the_limit
def test_a_charger_moves_up_to_its_roll(off, inside):
    table = field(foe=east(5, 50), phase=Phase.CHARGE)
    table.run(cmd.Charge("a1", ("d1",)), "11 23", place=xy(ahead(500 + off)), misplaced="stay")
    assert ("misplaced" not in table.asked) is inside


@around_the_limit
def test_bases_touch_but_never_overlap(off, inside):
    found = faults(field(squad(2), [HERE, east(1)]), HERE, east(0, -off))
    assert found == (set() if inside else {"overlap"})


@around_the_limit
def test_a_base_stays_on_the_table(off, inside):
    found = faults(field(at=Point(300, 300)), Point(RADIUS - off, 300))
    assert found == (set() if inside else {"off-table"})


@pytest.mark.parametrize(("keywords", "found"), [((), {"blocked"}), (("FLY",), set())])
def test_only_fly_goes_straight_over_an_enemy(keywords, found):
    assert faults(field(squad(1, keywords=keywords), foe=ahead(300)), ahead(600)) == found


def test_falling_back_must_leave_the_combat():
    table = alter(field(foe=east(0)), engaged=FIGHTING)
    assert faults(table, ahead(-100), kind=MoveKind.FALL_BACK) == {"too-close"}
    table.play(cmd.Move("a1", MoveKind.FALL_BACK, {"a1.1": ahead(-101)}))
    assert not table.state.engaged


def test_an_illegal_placement_keeps_the_advance_roll():
    state, answers = field().state, []
    for value in [(2,), xy(ahead(801)), ("again",), xy(ahead(800))]:
        answers.append(Answer(KLAISUS.run(state, ADVANCE, answers).question.key, value))
    outcome = KLAISUS.run(state, ADVANCE, answers)
    assert outcome.done
    assert outcome.state.model("a1.1").at == ahead(800)


def test_the_referee_may_allow_an_illegal_placement():
    table = field().play(ADVANCE, "1", place=xy(ahead(900)), misplaced="allow")
    assert table.last(ev.Placed) == ev.Placed({"a1.1": ahead(900)}, allowed=True)
    move = cmd.Move("a1", places={"a1.1": ahead(900)})
    assert field().refusal(move) == "misplaced"
    assert field().play(move, allow=["misplaced"]).state.model("a1.1").at == ahead(900)


def test_the_app_mends_its_own_illegal_placement_and_asks_nobody():
    def too_far(question):
        return xy(ahead(900)) if isinstance(question, Place) else None

    outcome = KLAISUS.run(field().state, cmd.Move("a1"), responders=[too_far])
    assert outcome.done
    assert squared(HERE, outcome.state.model("a1.1").at) <= 600**2


def test_the_app_gives_up_a_move_that_has_no_legal_end_and_asks_nobody():
    table = alter(field(squad(1, move=0), foe=east(0)), engaged=FIGHTING)
    outcome = KLAISUS.run(table.state, cmd.Move("a1", MoveKind.FALL_BACK), (), [likely_answer])
    assert outcome.state == table.state
    assert [answer.key for answer in outcome.answers] == ["place:fall-back:attacker:a1"]


def test_an_advance_that_is_given_up_still_counts():
    table = field().play(ADVANCE, "1", place=xy(ahead(900)), misplaced="stay")
    assert table.state.units["a1"].activity.move is MoveKind.ADVANCE
    assert table.state.model("a1.1").at == HERE


@around_the_limit
def test_the_carrier_moves_9_inches_at_most(off, inside):
    table = alter(raid(HERE, squad(1, move=12)), carrier="a1.1")
    assert faults(table, ahead(900 + off)) == (set() if inside else {"carrier-too-far"})


@around_the_limit
def test_a_model_moves_on_with_the_cache_up_to_9_inches_in_all(off, inside):
    table = raid(ahead(-300, CACHE), squad(1, move=12))
    table.play(cmd.Move("a1", places={"a1.1": ahead(600 + off, CACHE)}))
    assert table.state.cache_at == (ahead(600 + off, CACHE) if inside else CACHE)


@around_the_limit
def test_a_model_that_ends_on_the_cache_has_moved_9_inches_at_most(off, inside):
    table = raid(ahead(-900 - off, CACHE), squad(1, move=12))
    assert faults(table, CACHE) == (set() if inside else {"hasty-pick-up"})


@around_the_limit
def test_a_model_may_fetch_the_cache_and_turn_back(off, inside):
    start = ahead(-300 - RADIUS, CACHE)
    table = raid(start).play(cmd.Move("a1", places={"a1.1": ahead(-off, start)}), detour="a1.1")
    assert table.state.carrier == ("a1.1" if inside else None)


def test_only_infantry_picks_up_the_cache():
    table = raid(ahead(-300, CACHE), squad(1, keywords=("BIKER",)))
    assert table.play(cmd.Move("a1", places={"a1.1": CACHE})).state.carrier is None


def test_the_cache_lies_where_its_carrier_fell():
    table = alter(raid(HERE), carrier="a1.1").play(cmd.MortalWounds("a1"))
    assert (table.state.carrier, table.state.cache_at) == (None, HERE)


def test_a_charge_ends_in_combat():
    table = field(squad(1, wounds=2), foe=east(5), phase=Phase.CHARGE)
    table.play(cmd.Charge("a1", ("d1",)), "11 33")
    assert table.state.engaged == FIGHTING


def test_a_charge_that_cannot_keep_clear_of_other_enemies_fails():
    table = battle(Phase.CHARGE, [ONE], [ONE, ONE])
    stand(table, a1=HERE, d1=east(5), d2=east(2)).play(cmd.Charge("a1", ("d1",)), "11 22")
    assert table.last(ev.ChargeBlocked)
    assert not table.state.units["a1"].activity.charged
    assert table.state.model("a1.1").at == HERE


def melee():
    table = field(squad(2), [HERE, west(2)], east(0), Phase.FIGHT)
    return alter(table, engaged=FIGHTING)


def test_piling_in_is_automatic_and_brings_the_rear_rank_to_bear():
    table = melee().play(cmd.Fight("a1"), "11")
    assert "place" not in table.asked
    assert table.last(ev.Attacked).attacks == 2


def test_an_adjusted_pile_in_must_end_closer_to_the_enemy():
    away = (*xy(HERE), *xy(Point(HERE.x - 200, HERE.y + 250)))
    table = stand(melee(), a1=[HERE, west(0)])
    table.play(cmd.Fight("a1", adjust=True), "11", place=away, misplaced="stay")
    assert "closer to the enemy" in table.asked["misplaced"].hint


def test_losses_come_from_the_rear_and_keep_a_unit_together_and_in_combat():
    line = [ahead(-300 * place) for place in (2, 3, 1, 0)]
    table = alter(field(squad(4), line, east(0)), engaged=FIGHTING)
    unit = table.play(cmd.MortalWounds("a1", "2")).state.units["a1"]
    assert table.wounds("a1") == [0, 0, 1, 1]
    assert coherent(list(standing([unit]).values()))
    assert table.state.engaged == FIGHTING


def test_a_combat_ends_when_the_only_model_in_it_falls():
    assert not melee().play(cmd.CorrectModel("a1.1", 0)).state.engaged


def test_a_correction_puts_a_model_or_the_cache_anywhere():
    table = raid(HERE).play(cmd.CorrectPlaces({"s1.1": east(1)}, Point(5, 5)))
    assert (table.state.engaged, table.state.cache_at) == ((("s1", "a1"),), Point(5, 5))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (cmd.CorrectPlaces(), "nothing-moved"),
        (cmd.CorrectPlaces({"a1.1": Point(-1, 0)}), "off-table"),
        (cmd.CorrectPlaces({"d1.1": HERE}), "absent"),
        (cmd.CorrectPlaces(cache=HERE), "carried"),
        (cmd.Move("a1", places={"s1.1": HERE}), "unknown-model"),
        (cmd.Move("a1", MoveKind.ADVANCE, {"a1.1": HERE}), "unrolled"),
    ],
)
def test_positions_that_make_no_sense_are_refused(command, code):
    assert alter(raid(HERE), carrier="a1.1").refusal(command) == code


def test_a_battle_without_a_map_takes_no_positions():
    table = battle(Phase.MOVEMENT, [ONE], [ONE])
    assert table.refusal(cmd.Move("a1", places={"a1.1": HERE})) == "no-map"
