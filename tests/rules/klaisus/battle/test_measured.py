"""Every distance that the app measures: a hundredth of an inch inside, on, and outside it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.engine.questions import Place
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import overview
from rules.klaisus.battle.commands import Cast, Charge, EndPhase, Fight, Move, Shoot, Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import Activity, MoveKind
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.table.overview import prospects
from rules.klaisus.layout import INCH, Point, Rectangle, Ruin
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from rules.klaisus.table.sight import sees
from tests.rules.klaisus.battle.ruler import (
    HERE,
    RADIUS,
    alter,
    around_the_limit,
    battle,
    east,
    ruin,
    south_of,
    stand,
    west,
)
from tests.rules.klaisus.battle.table import GRENADE, RIFLE, A, D, gun, psyker, squad

ONE = squad(1)
TOUGH = squad(1, wounds=9)
FAR = Point(55 * INCH, 40 * INCH)


def happened(outcome, kind):
    assert outcome.done or outcome.refusal, outcome
    return [event for event in outcome.events if isinstance(event, kind)]


def shots(table, command=None):
    """How many dice each volley rolls, and whether against cover. They all miss."""
    outcome = table.run(command or Shoot("a1", "d1"), rest=1)
    return [(event.attacks, event.cover) for event in happened(outcome, ev.Attacked)]


def duel(at, ruins=(), attacker=ONE, defender=ONE, phase=Phase.SHOOTING):
    return stand(battle(phase, [attacker], [defender]), ruins, a1=HERE, d1=at)


@around_the_limit
def test_a_rifle_reaches_24_inches(off, inside):
    assert shots(duel(east(24, off))) == ([(1, False)] if inside else [])


@around_the_limit
def test_a_range_is_as_exact_on_a_diagonal(off, inside):
    fifth = (24 * INCH + 2 * RADIUS + 4) // 5
    wide = squad(1, base=34)
    table = duel(Point(HERE.x + 4 * fifth + off, HERE.y + 3 * fifth), defender=wide)
    assert bool(shots(table)) is inside


@around_the_limit
def test_rapid_fire_doubles_within_half_range(off, inside):
    assert shots(duel(east(12, off))) == [(2 if inside else 1, False)]


@around_the_limit
def test_half_of_an_odd_range_is_not_rounded(off, inside):
    carbine = squad(1, weapons=(gun("Carbine", WeaponType.RAPID_FIRE, range=15),))
    assert shots(duel(east(7, 50 + off), attacker=carbine)) == [(2 if inside else 1, False)]


def test_each_model_measures_its_own_range():
    table = battle(Phase.SHOOTING, [squad(3)], [ONE])
    stand(table, a1=[east(25), east(24), east(12)], d1=HERE)
    assert shots(table) == [(3, False)]
    assert not {"range", "cover"} & set(table.asked)


@around_the_limit
def test_a_stated_number_of_models_is_still_measured(off, inside):
    carbines = squad(3, weapons=(gun("Carbine", WeaponType.ASSAULT),))
    table = battle(Phase.SHOOTING, [carbines], [ONE])
    stand(table, a1=[east(26), east(24, off), east(22)], d1=HERE)
    volley = Volley("Carbine", "d1", models=2)
    assert shots(table, Shoot("a1", volleys=(volley,))) == [(1 + inside, False)]


def test_a_stated_number_of_fighters_is_still_measured():
    table = stand(battle(Phase.FIGHT, [squad(2)], [TOUGH]), a1=[east(0), east(9)], d1=HERE)
    alter(table, engaged=(("a1", "d1"),))
    assert shots(table, Fight("a1", volleys=(Volley("plain", "d1", models=2),))) == [(1, False)]


def test_the_grenade_is_thrown_by_a_model_that_has_range():
    table = battle(Phase.SHOOTING, [squad(2, weapons=(replace(GRENADE, range=6),))], [ONE])
    stand(table, a1=[east(8), east(6)], d1=HERE)
    assert shots(table, Shoot("a1", volleys=(Volley("Grenade", "d1"),))) == [(1, False)]


@pytest.mark.parametrize("blocks", [False, True])
def test_only_a_ruin_marked_as_blocking_hides_a_target(blocks):
    table = duel(east(20), [ruin(25 * INCH, blocks_sight=blocks)])
    assert shots(table) == ([] if blocks else [(1, False)])


def test_half_range_is_measured_to_a_model_that_can_be_seen():
    table = battle(Phase.SHOOTING, [ONE], [squad(2)])
    stand(table, [ruin(23 * INCH, blocks_sight=True)], a1=HERE, d1=[east(10), west(13)])
    assert shots(table) == [(1, False)]


@around_the_limit
def test_infantry_within_1_inch_of_a_ryza_ruin_has_cover(off, inside):
    at = east(20)
    assert shots(duel(at, [ruin(at.x - RADIUS - 5 * INCH - off)])) == [(1, inside)]


def test_only_infantry_shelters_behind_a_ryza_ruin():
    at, bikes = east(20), squad(1, keywords=("BIKER",))
    assert shots(duel(at, [ruin(at.x - RADIUS - 5 * INCH)], defender=bikes)) == [(1, False)]


def test_one_straggler_loses_its_unit_the_ryza_cover():
    at, table = east(20), battle(Phase.SHOOTING, [ONE], [squad(2)])
    stand(table, [ruin(at.x - RADIUS - 5 * INCH)], a1=HERE, d1=[at, east(0, of=at)])
    assert shots(table) == [(1, False)]


def test_ryza_cover_is_judged_for_each_firing_model():
    table = battle(Phase.SHOOTING, [squad(2)], [ONE])
    stand(table, [ruin(HERE.x + INCH)], a1=[west(13), east(13)], d1=HERE)
    assert shots(table) == [(1, True), (1, False)]


@around_the_limit
def test_any_unit_with_its_bases_in_a_ruin_has_cover(off, inside):
    at, bikes = east(20), squad(1, keywords=("BIKER",))
    assert shots(duel(at, [ruin(at.x + RADIUS + off)], defender=bikes)) == [(1, inside)]


@around_the_limit
def test_a_character_is_shot_only_if_no_enemy_is_closer(off, inside):
    table = battle(Phase.SHOOTING, [ONE], [psyker(), ONE])
    refusal = stand(table, a1=HERE, d1=east(10, off), d2=west(10)).run(Shoot("a1", "d1"), rest=1)
    assert (refusal.refusal and refusal.refusal.code) == (None if inside else "character")


@around_the_limit
def test_a_character_is_marked_as_a_target_only_if_no_enemy_is_closer(off, inside):
    table = battle(Phase.SHOOTING, [ONE], [psyker(), ONE])
    state = stand(table, a1=HERE, d1=east(10, off), d2=west(10)).state
    (hero,) = (one for one in prospects(state, state.units["a1"]) if one.target.id == "d1")
    assert (hero.offered, hero.screened) == (inside, not inside)


def test_an_enemy_out_of_sight_does_not_screen_a_character():
    table = battle(Phase.SHOOTING, [ONE], [psyker(), ONE])
    stand(table, [ruin(22 * INCH, blocks_sight=True)], a1=HERE, d1=west(14), d2=east(8))
    assert shots(table) == [(1, False)]


@around_the_limit
def test_smite_reaches_18_inches(off, inside):
    table = duel(east(18, off), attacker=psyker(), defender=TOUGH, phase=Phase.PSYCHIC)
    assert table.play(Cast("a1"), "34", rest=1).wounds("d1") == [8 if inside else 9]


def test_smite_strikes_the_closest_enemy_in_sight():
    table = battle(Phase.PSYCHIC, [psyker()], [TOUGH] * 3)
    walls = [ruin(22 * INCH, blocks_sight=True)]
    stand(table, walls, a1=HERE, d1=east(8), d2=west(15), d3=west(12))
    table.play(Cast("a1"), "34", rest=1)
    assert [table.wounds(key) for key in ("d1", "d2", "d3")] == [[9], [9], [8]]


@around_the_limit
def test_a_psyker_denies_within_24_inches(off, inside):
    table = duel(east(24, off), attacker=psyker(), defender=psyker(), phase=Phase.PSYCHIC)
    assert bool(happened(table.run(Cast("a1"), "34", rest=1), ev.DenialTried)) is inside


@around_the_limit
def test_a_psyker_slain_by_perils_hurts_units_within_6_inches(off, inside):
    table = duel(east(6, off), attacker=psyker(wounds=1), defender=TOUGH, phase=Phase.PSYCHIC)
    assert table.play(Cast("a1"), "11", rest=1).wounds("d1") == [8 if inside else 9]


@around_the_limit
def test_a_charge_is_declared_within_12_inches(off, inside):
    outcome = duel(east(12, off), phase=Phase.CHARGE).run(Charge("a1", ("d1",)), rest=1)
    assert (outcome.refusal and outcome.refusal.code) == (None if inside else "too-far")


@around_the_limit
def test_a_charge_of_7_ends_within_1_inch_of_a_target_8_inches_away(off, inside):
    table = duel(east(8, off), defender=squad(1, weapons=()), phase=Phase.CHARGE)
    rolled = table.play(Charge("a1", ("d1",)), "34").last(ev.ChargeRolled)
    assert (rolled.needed, rolled.reached) == (7 if inside else 8, inside)
    assert bool(table.state.engaged) is inside


def test_a_charge_is_measured_from_those_who_survive_overwatch():
    table = battle(Phase.CHARGE, [squad(2)], [ONE])
    stand(table, a1=[east(8), east(5)], d1=HERE).play(Charge("a1", ("d1",)), "61 6 1 11")
    (survivor,) = table.state.units["a1"].living
    assert table.last(ev.ChargeRolled).needed == (7 if survivor.at == east(8) else 4)


@around_the_limit
def test_a_character_within_3_inches_may_intervene(off, inside):
    table = duel(east(3, off), defender=psyker(), phase=Phase.CHARGE)
    table.run(EndPhase(), rest=1)
    offers = [q.pieces for q in table.asked.values() if isinstance(q, Place)]
    assert offers == [("d1.1",)] * inside


@around_the_limit
def test_a_model_fights_if_its_3_inch_pile_in_brings_it_within_1_inch(off, inside):
    table = battle(Phase.FIGHT, [ONE], [ONE, TOUGH])
    stand(table, a1=HERE, d1=FAR, d2=east(4, off))
    unit = table.state.units["a1"]
    charger = replace(unit, activity=Activity(charged=("d2",)))
    alter(table, units=table.state.units | {"a1": charger})
    assert len(happened(table.run(Fight("a1"), rest=1), ev.Attacked)) == inside


def fighters(*centres):
    state = stand(battle(Phase.FIGHT, [squad(len(centres))], [ONE]), a1=centres, d1=HERE).state
    unit = state.units["a1"]
    groups = MeasuredGeometry(state).can_fight(unit, state.units["d1"], [Group(RIFLE, unit.living)])
    return sum(len(group.models) for group in groups)


@around_the_limit
def test_a_model_fights_within_1_inch_of_the_enemy(off, inside):
    assert fighters(east(1, off)) == inside


@around_the_limit
def test_a_model_fights_within_1_inch_of_a_mate_who_is_but_a_third_rank_does_not(off, inside):
    second = east(1, off, of=east(1))
    assert fighters(east(1), second, east(0, of=second)) == 1 + inside


@around_the_limit
def test_units_within_1_inch_are_engaged(off, inside):
    state = duel(east(1, off)).state
    foes = MeasuredGeometry(state).engaged_after(
        state.units["a1"], MoveKind.CHARGE, state.on_table(D)
    )
    assert bool(foes) is inside


@around_the_limit
@pytest.mark.parametrize(("level", "inches"), [(5, 3), (6, 6), (10, 6), (11, 9), (19, 9), (20, 12)])
def test_a_sentry_spots_by_power_level_even_through_a_wall(level, inches, off, inside):
    table = battle(Phase.MOVEMENT, [squad(1, level=level)], [ONE], Scenario.THE_CACHE, sentries=1)
    stand(table, [ruin(21 * INCH, INCH, blocks_sight=True)], a1=HERE, s1=east(inches, off))
    alarms = happened(table.run(EndPhase(), rest=1), ev.AlarmRaised)
    assert [alarm.cause for alarm in alarms] == [ev.AlarmCause.SPOTTED] * inside


def carrying(scenario, marker, inches, off):
    table = battle(Phase.MOVEMENT, [ONE], [ONE], scenario, sentries=1)
    stand(table, a1=south_of(getattr(table.state.layout, marker), inches, off))
    return alter(table, carrier="a1.1", cache_taken=True)


@around_the_limit
def test_the_carrier_wins_by_ending_a_move_within_3_inches_of_the_entry(off, inside):
    table = stand(carrying(Scenario.THE_CACHE, "entry", 6, 0), s1=FAR)
    table.play(Move("a1", places={"a1.1": south_of(table.state.layout.entry, 3, off)}))
    assert [attempt.winner for attempt in table.state.attempts] == [A] * inside


@around_the_limit
def test_the_carrier_wins_by_starting_a_move_within_9_inches_of_the_exit(off, inside):
    table = carrying(Scenario.DEATH_RUN, "exit", 9, off)
    exit = table.state.layout.exit
    stand(table, a1=Point(exit.x - RADIUS - 9 * INCH - off, exit.y))
    table.play(Move("a1", places={"a1.1": Point(exit.x - 6 * INCH, exit.y)}))
    assert [attempt.winner for attempt in table.state.attempts] == [A] * inside


@around_the_limit
def test_a_base_touches_the_cache_from_a_twentieth_of_an_inch(off, inside):
    table = stand(battle(Phase.MOVEMENT, [ONE], [ONE], Scenario.THE_CACHE, sentries=1), s1=FAR)
    cache = table.state.layout.cache
    stand(table, a1=south_of(cache, 6, 5 + off))
    table.play(Move("a1", places={"a1.1": south_of(cache, 0, 5 + off)}))
    assert table.state.carrier == ("a1.1" if inside else None)


def holding(attackers, defenders):
    """Hold Fast as the Defender's first turn ends, with models that far from the Cache."""
    armies = [squad(len(attackers))], [squad(len(defenders))]
    table = battle(Phase.MORALE, *armies, Scenario.HOLD_FAST, side=D)
    cache = table.state.layout.cache
    north = [Point(cache.x, cache.y - RADIUS - length) for length in attackers]
    stand(table, a1=north, d1=[south_of(cache, 0, length) for length in defenders])
    return table.play(EndPhase(), rest=1)


@around_the_limit
def test_the_defender_takes_the_cache_with_a_model_within_3_inches(off, inside):
    table = holding([9 * INCH], [3 * INCH + off])
    assert [attempt.winner for attempt in table.state.attempts] == [D] * inside


@around_the_limit
def test_equal_numbers_within_3_inches_leave_the_cache_to_nobody(off, inside):
    table = holding([3 * INCH], [3 * INCH + off])
    assert table.last(ev.ControlJudged).side is (None if inside else A)


@around_the_limit
@pytest.mark.parametrize(("phase", "inches"), [(Phase.SHOOTING, 24), (Phase.CHARGE, 12)])
def test_only_what_is_in_reach_is_offered(phase, inches, off, inside):
    state = duel(east(inches, off), phase=phase).state
    assert len(overview.targets(state, state.units["a1"])) == inside
    assert len(overview.can_act(state)) == inside


def test_phases_with_nothing_in_reach_are_skipped():
    table = duel(east(30), phase=Phase.MOVEMENT).play(EndPhase())
    assert table.moment == (1, D, Phase.MOVEMENT)


points = st.builds(Point, st.integers(100, 5900), st.integers(100, 4300))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(points, min_size=5, max_size=5), st.booleans())
def test_a_unit_is_offered_a_target_just_when_one_of_its_models_can_fire(centres, blocks):
    table = battle(Phase.SHOOTING, [squad(3)], [squad(2)])
    stand(table, [ruin(28 * INCH, blocks_sight=blocks)], a1=centres[:3], d1=centres[3:])
    assert bool(overview.targets(table.state, table.state.units["a1"])) is bool(shots(table))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(points, min_size=3, max_size=3))
def test_a_wall_hides_a_unit_only_if_it_hides_each_of_its_models(centres):
    walls = [Ruin(Rectangle(10 * INCH, 3 * INCH, 15 * INCH, 36 * INCH), blocks_sight=True)]
    table = stand(battle(Phase.SHOOTING, [ONE], [squad(2)]), walls, a1=centres[0], d1=centres[1:])
    ruler, unit, target = MeasuredGeometry(table.state), *map(table.state.units.get, ("a1", "d1"))
    seen = any(sees(*ruler.bases(unit), mark, walls) for mark in ruler.bases(target))
    assert ruler.reaches(unit, unit.models[0], target, 99 * INCH) is seen
