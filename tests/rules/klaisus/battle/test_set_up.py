"""Deployment and arrivals on the map, a hundredth of an inch either side of each limit."""

import pytest
from msgspec.structs import replace

from rules.engine.questions import Place
from rules.engine.responders import likely_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import placing
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.layout import INCH, Edge, Point
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import RADIUS, alter, around_the_limit, east, south_of, stand
from tests.rules.klaisus.battle.table import A, D, Table, squad

ONE = squad(1)


def on_map(scenario, attackers=(ONE,), defenders=(ONE,), **more):
    return alter(Table(scenario, attackers, defenders, **more), on_map=True)


def asked(table, command, side):
    """The placement that the command asks of that side, as a function that finds its faults."""

    def respond(question):
        if isinstance(question, Place) and question.player == side:
            return None
        return likely_answer(question) or (3,) * len(question.dice)

    outcome = KLAISUS.run(table.state, command, (), [respond])

    def faults(*points):
        places = dict(zip(outcome.question.pieces, points, strict=True))
        return {fault.code for fault in placing.faults(outcome.state, outcome.question, places)}

    return faults


@around_the_limit
def test_sentries_are_set_up_at_least_6_inches_apart(off, inside):
    first = Point(3000, 1000)
    found = asked(on_map(Scenario.THE_CACHE), cmd.Deploy(), D)(first, east(6, -off, first))
    assert found == (set() if inside else {"apart"})


@around_the_limit
def test_sentries_are_set_up_in_the_defenders_zone(off, inside):
    faults = asked(on_map(Scenario.THE_CACHE, sentries=1), cmd.Deploy(), D)
    assert faults(Point(24 * INCH + RADIUS - off, 1000)) == (set() if inside else {"area"})


@around_the_limit
def test_death_run_starts_in_the_attackers_zone(off, inside):
    faults = asked(on_map(Scenario.DEATH_RUN), cmd.Deploy(), A)
    assert faults(Point(18 * INCH - RADIUS + off, 2000)) == (set() if inside else {"area"})


@around_the_limit
def test_hold_fasts_attacker_sets_up_wholly_within_9_inches_of_the_cache(off, inside):
    faults = asked(on_map(Scenario.HOLD_FAST), cmd.Deploy(), A)
    assert faults(Point(39 * INCH - RADIUS + off, 2600)) == (set() if inside else {"area"})


@around_the_limit
def test_hold_fasts_defender_sets_up_wholly_within_6_inches_of_its_edge(off, inside):
    faults = asked(on_map(Scenario.HOLD_FAST), cmd.Deploy(Edge.NORTH), D)
    assert faults(Point(3000, 6 * INCH - RADIUS + off)) == (set() if inside else {"area"})
    assert faults(Point(100, 2000)) == {"area"}


@around_the_limit
def test_the_attacker_arrives_within_12_inches_of_the_entry(off, inside):
    table = on_map(Scenario.THE_CACHE).until(Phase.MOVEMENT)
    found = asked(table, cmd.EndPhase(), A)(south_of(table.state.layout.entry, 12, off))
    assert found == (set() if inside else {"area"})


@pytest.mark.parametrize(("level", "unseen"), [(10, True), (20, False)])
def test_the_suggested_arrival_keeps_out_of_the_sentries_sight_if_it_can(level, unseen):
    table = on_map(Scenario.THE_CACHE, [squad(10, level=level)], sentries=2).until(Phase.MOVEMENT)
    stand(table, s1=Point(1000, 2800), s2=Point(1000, 1600))
    table.play(cmd.EndPhase(), rest=3)
    assert not table.state.units["a1"].in_reserve
    assert "misplaced" not in table.asked
    assert table.state.quiet is unseen


def alarmed():
    table = stand(on_map(Scenario.THE_CACHE, sentries=1).until(Phase.MOVEMENT), a1=Point(2500, 500))
    return alter(table, side=D, quiet=False, turns_since_alarm=2)


@around_the_limit
def test_the_caches_defender_arrives_within_9_inches_of_any_edge(off, inside):
    faults = asked(alarmed(), cmd.EndPhase(), D)
    assert faults(south_of(Point(4500, 0), 9, off)) == (set() if inside else {"area"})
    assert not faults(Point(4500, 4000))


@around_the_limit
def test_the_caches_defender_arrives_wholly_in_its_zone(off, inside):
    found = asked(alarmed(), cmd.EndPhase(), D)(Point(24 * INCH + RADIUS - off, 4000))
    assert found == (set() if inside else {"area"})


def death_run():
    return stand(on_map(Scenario.DEATH_RUN).until(Phase.MOVEMENT, D), a1=Point(2500, 500))


@around_the_limit
@pytest.mark.parametrize("table", [alarmed, death_run])
def test_the_defender_arrives_more_than_9_inches_from_every_enemy(table, off, inside):
    found = asked(table(), cmd.EndPhase(), D)(east(9, off, Point(2500, 500)))
    assert found == ({"too-close"} if inside else set())


@around_the_limit
def test_death_runs_defender_arrives_wholly_within_9_inches_of_the_edge_rolled(off, inside):
    faults = asked(death_run(), cmd.EndPhase(), D)
    assert faults(Point(5000, 9 * INCH - RADIUS + off)) == (set() if inside else {"area"})
    assert faults(Point(5000, 4300)) == {"area"}


@around_the_limit
def test_in_a_groups_own_mission_reserves_arrive_wholly_in_their_own_zone(off, inside):
    table = on_map(Scenario.OWN).until(Phase.MOVEMENT, round=2)
    waiting = table.play(cmd.CorrectUnit("a1", in_reserve=True))
    zone = table.state.layout.attacker_zone
    rim = Point(zone.x + zone.width - RADIUS + off, 22 * INCH)
    assert asked(waiting, cmd.EndPhase(), A)(rim) == (set() if inside else {"area"})


def test_a_unit_with_no_room_to_arrive_stays_in_reserve():
    table = alarmed()
    alter(table, layout=replace(table.state.layout, width=3000, height=1000))
    table.play(cmd.EndPhase(), rest=3)
    assert table.state.units["d1"].in_reserve


@pytest.mark.parametrize("scenario", Scenario)
def test_automatic_deployment_asks_for_no_position(scenario):
    table = on_map(scenario, [squad(10)] * 3, [squad(10)] * 3, sentries=10)
    table.play(cmd.Deploy(automatic=True))
    assert "place" not in table.asked
    units = table.state.units.values()
    assert all(bool(model.at) is unit.on_table for unit in units for model in unit.models)


def test_automatic_deployment_puts_the_carrier_nearest_to_the_exit():
    table = on_map(Scenario.DEATH_RUN, [ONE, ONE]).play(cmd.Deploy(None, "a2.1", automatic=True))
    assert table.state.cache_at == Point(18 * INCH - RADIUS, 22 * INCH)


def test_each_attempt_at_hold_fast_deploys_afresh():
    table = on_map(Scenario.HOLD_FAST).play(cmd.Deploy(Edge.WEST, automatic=True))
    table.play(cmd.EndBattle(A)).play(cmd.TryAgain())
    assert table.state.model("a1.1").at is table.state.model("d1.1").at is None
    table.play(cmd.Deploy(Edge.EAST, automatic=True))
    assert table.state.model("d1.1").at.x > 54 * INCH


def test_a_gesture_moves_one_unit_of_a_deployment_and_leaves_the_rest():
    outcome = KLAISUS.run(on_map(Scenario.OWN, [squad(3), ONE]).state, cmd.Deploy())
    state, question = outcome.state, outcome.question
    before = placing.places_of(question, question.likely)
    after = placing.suggest(state, question, Point(600, 200), "a2")
    assert after == before | {"a2.1": Point(600, 200)}
    assert not placing.faults(state, question, after)


@around_the_limit
def test_the_winner_of_a_roll_off_moves_the_sentry_up_to_their_own_roll(off, inside):
    table = on_map(Scenario.THE_CACHE, sentries=1).until(Phase.MOVEMENT)
    stand(table, s1=Point(4000, 1000))
    table.play(cmd.EndPhase(), "42", arrivals=(), place=(4400 + off, 1000), misplaced="stay")
    assert table.asked["place"].player == A
    assert table.state.model("s1.1").at == Point(4400 + off if inside else 4000, 1000)


def test_a_unit_corrected_out_of_reserve_is_given_a_place():
    table = death_run().play(cmd.CorrectUnit("d1", in_reserve=False), place=(4000, 2000))
    assert table.state.model("d1.1").at == Point(4000, 2000)
    assert table.play(cmd.CorrectUnit("d1", in_reserve=True)).state.model("d1.1").at is None
