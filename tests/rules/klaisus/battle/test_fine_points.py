"""Core rules that turn on one model, or on the order of two steps."""

import pytest

from rules.engine.questions import Answer
from rules.engine.responders import likely_answer
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.table.overview import prospects
from rules.klaisus.layout import INCH, Point
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.ruler import HERE, alter, battle, east, stand, west
from tests.rules.klaisus.battle.table import A, D, Table, gun, psyker, skirmish, squad

ONE, TOUGH = squad(1), squad(1, wounds=9)
FIRE = cmd.Shoot("a1", "d1")
CANNON = gun("Cannon", WeaponType.HEAVY)


def events(table, kind):
    return [event for event in table.log[-1][2] if isinstance(event, kind)]


def attacks(table):
    return [(event.target, event.attacks) for event in events(table, ev.Attacked)]


def hits(table):
    """Those of each volley."""
    pools = events(table, ev.PoolRolled)
    return [pool.rolled.successes for pool in pools if pool.step is ev.Step.HIT]


def test_on_the_map_only_the_heavy_weapon_that_moved_is_at_minus_one():
    table = battle(Phase.MOVEMENT, [squad(2, weapons=(CANNON,))], [TOUGH])
    stand(table, a1=[HERE, west(0, 50)], d1=east(20))
    table.play(cmd.Move("a1", places={"a1.2": west(1)}))
    assert table.last(ev.Moved).stayed == ("a1.1",)
    assert hits(table.until(Phase.SHOOTING).play(FIRE, "3 1 3", rest=1)) == [1, 0]


@pytest.mark.parametrize(("moved", "scored"), [(0, [2]), (1, [0, 1]), (2, [0])])
def test_a_real_table_is_asked_how_many_heavy_weapons_moved(moved, scored):
    table = skirmish(Phase.MOVEMENT, [squad(2, weapons=(CANNON,))]).play(cmd.Move("a1"))
    assert hits(table.until(Phase.SHOOTING).play(FIRE, "33", rest=1, heavy_moved=moved)) == scored


def test_a_shot_stored_without_that_question_keeps_its_dice():
    table = skirmish(Phase.MOVEMENT, [squad(2, weapons=(CANNON,))]).play(cmd.Move("a1"))
    answers = table.until(Phase.SHOOTING).run(FIRE, "66", rest=1).answers
    stored = [answer for answer in answers if not answer.key.startswith("heavy-moved")]
    assert len(stored) < len(answers)
    assert KLAISUS.run(table.state, FIRE, stored).done


@pytest.mark.parametrize(("written", "might"), [("x2", 10), ("+2", 7), ("User", 5), ("6", 7)])
def test_a_strength_modifier_comes_before_the_weapon(written, might):
    fist = Weapon(name="Fist", type=WeaponType.MELEE, strength=written)
    table = battle(Phase.FIGHT, [squad(1, weapons=(fist,))], [squad(toughness=might)])
    alter(table, engaged=(("a1", "d1"),))
    blow = cmd.Fight("a1", volleys=(cmd.Volley("Fist", "d1"),), modifiers=Modifiers(strength=1))
    assert table.play(blow, "6 1", rest=1).pool("wound") == (1, 4)


@pytest.mark.parametrize(("screen", "firers"), [(14, 1), (30, 2)], ids=["one", "both"])
def test_a_character_is_screened_from_each_firing_model(screen, firers):
    table = battle(Phase.SHOOTING, [squad(2)], [psyker(), ONE])
    second = Point(HERE.x + 3 * INCH, HERE.y)
    stand(table, a1=[HERE, second], d1=west(13), d2=east(screen, of=second))
    (hero,) = (p for p in prospects(table.state, table.state.units["a1"]) if p.target.id == "d1")
    assert (hero.offered, hero.in_range) == (True, firers)
    assert attacks(table.play(FIRE, rest=1)) == [("d1", firers)]


def test_a_model_shoots_its_closest_character_though_a_mate_has_a_closer_enemy():
    table = battle(Phase.SHOOTING, [squad(2)], [psyker(), ONE])
    second = Point(HERE.x + 3 * INCH, HERE.y)
    stand(table, a1=[HERE, second], d1=west(13), d2=east(12, of=second))
    assert attacks(table.play(FIRE, rest=1)) == [("d1", 1)]


def test_a_real_table_counts_the_models_that_may_shoot_a_character():
    table = skirmish(Phase.SHOOTING, [squad(3)], [psyker(), ONE])
    assert attacks(table.play(FIRE, rest=1, is_closest="some", unscreened=2)) == [("d1", 2)]


@pytest.mark.parametrize("picked", ["d1", "d2"])
def test_the_psykers_player_picks_among_equally_close_units(picked):
    table = battle(Phase.PSYCHIC, [psyker()], [TOUGH] * 3)
    stand(table, a1=HERE, d1=east(8), d2=west(8), d3=east(12))
    table.play(cmd.Cast("a1"), "34", rest=1, smitten=picked)
    question = table.asked["smitten"]
    assert (question.player, [option.value for option in question.options]) == (A, ["d1", "d2"])
    assert table.last(ev.MortallyWounded).unit == picked


def test_a_character_in_combat_may_intervene():
    table = alter(battle(Phase.CHARGE, [ONE], [psyker()]), engaged=(("a1", "d1"),))
    table.play(cmd.EndPhase(), intervene="d1")
    assert [(move.unit, move.kind) for move in events(table, ev.Moved)] == [("d1", "intervention")]


@pytest.mark.parametrize(("gap", "asked"), [(90, True), (0, False)])
def test_on_the_map_it_is_asked_unless_it_can_get_no_closer(gap, asked):
    table = stand(battle(Phase.CHARGE, [ONE], [psyker()]), a1=HERE, d1=east(0, gap))
    alter(table, engaged=(("a1", "d1"),)).play(cmd.EndPhase())
    assert bool(events(table, ev.Moved)) is ("intervene" in table.asked) is asked


def test_nobody_is_asked_to_intervene_against_sentries_that_have_spotted_nobody():
    table = Table(Scenario.THE_CACHE, [psyker()]).until(Phase.MOVEMENT, A)
    table.play(cmd.EndPhase(), arrivals="a1").until(Phase.MOVEMENT, D, patrols=(1, 2, 1, 2))
    table.play(cmd.EndPhase())
    assert table.moment == (2, A, Phase.MOVEMENT)
    assert "intervene" not in table.asked


def melee():
    """The pile-in towards d1 also brings d2 within 1″."""
    table = battle(Phase.FIGHT, [ONE], [TOUGH, TOUGH])
    stand(table, a1=HERE, d1=east(0, 95), d2=Point(HERE.x + 160, HERE.y + 190))
    return alter(table, engaged=(("a1", "d1"),))


@pytest.mark.parametrize("picked", ["d1", "d2"])
def test_the_target_is_chosen_after_a_pile_in_that_reaches_another_enemy(picked):
    table = melee().play(cmd.Fight("a1", "d1"), rest=1, target=picked)
    assert table.asked["target"].likely == "d1"
    assert attacks(table) == [(picked, 1)]


def test_an_enemy_that_the_pile_in_will_reach_may_be_named():
    assert attacks(melee().play(cmd.Fight("a1", "d2"), rest=1)) == [("d2", 1)]


def test_a_charger_that_falls_short_of_one_target_fights_the_other():
    table = battle(Phase.CHARGE, [ONE], [squad(1, weapons=())] * 2)
    stand(table, a1=HERE, d1=east(3), d2=west(9)).play(cmd.Charge("a1", ("d1", "d2")), "22")
    table.until(Phase.FIGHT).play(cmd.Fight("a1", "d2"), rest=1)
    assert attacks(table) == [("d1", 1)]


def test_a_real_table_is_asked_whether_the_pile_in_reaches_the_target():
    table = alter(battle(Phase.FIGHT, [ONE], [ONE, ONE]), engaged=(("a1", "d1"),))
    assert table.refusal(cmd.Fight("a1", "d2"), piles_in="no") == "fight-target"
    assert attacks(table.play(cmd.Fight("a1", "d2"), rest=1)) == [("d2", 1)]
    assert table.state.engaged == (("a1", "d1"), ("a1", "d2"))


def test_overwatch_fires_the_profile_that_was_added_to_the_usual_one():
    low, high = (gun(name, WeaponType.ASSAULT, profile_of="Arc") for name in ("Low", "High"))
    table = skirmish(Phase.CHARGE, None, [squad(weapons=(low, high))])
    charge = cmd.Charge("a1", ("d1",), needed=8)
    table.play(charge, rest=1, stand="otherwise", overwatch=("Arc/Low", "Arc/High"))
    assert [event.weapon for event in events(table, ev.Attacked)] == ["High"]


def hold_fast(attackers=(ONE,), defenders=(ONE,)):
    return alter(Table(Scenario.HOLD_FAST, attackers, defenders), on_map=True)


@pytest.mark.parametrize("automatic", [False, True])
def test_hold_fasts_defender_picks_an_edge_once_the_attacker_is_set_up(automatic):
    def until_the_edge(question):
        return None if question.key == "edge" else likely_answer(question)

    outcome = KLAISUS.run(hold_fast().state, cmd.Deploy(automatic=automatic), (), [until_the_edge])
    assert outcome.question.key == "edge"
    assert [list(event.places) for event in outcome.events] == [["a1.1"]]


def test_a_deployment_stored_with_its_edge_first_keeps_it():
    outcome = KLAISUS.run(hold_fast().state, cmd.Deploy(), [Answer("edge", ("east",))])
    assert (outcome.state.edge, outcome.question.player) == ("east", A)


@pytest.mark.parametrize("side", [A, D])
def test_an_army_too_large_for_its_zone_is_set_up_as_close_to_it_as_it_fits(side):
    horde = [squad(30)] * 5 + [ONE] * 3
    table = hold_fast(horde) if side is A else hold_fast(defenders=horde)
    table.play(cmd.Deploy(automatic=True))
    assert list(table.asked) == ["edge"]
    assert not any(event.allowed for event in events(table, ev.Placed))
    places, cache = (
        [m.at for u in table.state.on_table(side) for m in u.living],
        table.state.cache_at,
    )
    assert len(set(places)) == 153
    if side is A:
        assert (
            max((at.x - cache.x) ** 2 + (at.y - cache.y) ** 2 for at in places) < (13 * INCH) ** 2
        )
    else:
        assert max(at.x for at in places) < 9 * INCH


def test_sentries_move_in_the_defenders_order_whoever_won():
    table = alter(Table(Scenario.THE_CACHE, sentries=5), on_map=True).until(Phase.MOVEMENT)
    table.play(cmd.EndPhase(), "41 14 33 14 41", arrivals=())
    moved = [list(event.places) for event in events(table, ev.Placed)]
    assert moved == [["s1.1"], ["s2.1", "s4.1"], ["s5.1"]]
