"""The opponent plays for what wins each mission."""

from rules.klaisus.battle.commands import Charge, EndPhase, Move, TryAgain
from rules.klaisus.battle.state import CarryOver, MoveKind
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.layout import INCH, Circle, Edge, Rectangle
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import psyker, squad
from tests.rules.klaisus.opponent.scenes import A, D, Scene, at, butchers, hero

ENTRY, CACHE, EXIT = at(6, 22), at(30, 22), at(60, 22)


def raid(attackers=None, defenders=None, **more):
    zone = Rectangle(24 * INCH, 0, 36 * INCH, 44 * INCH)
    layout = {"entry": ENTRY, "cache": CACHE, "defender_zone": zone}
    return Scene(Scenario.THE_CACHE, attackers, defenders, layout=layout, **more)


def run(attackers=None, defenders=None, **more):
    return Scene(Scenario.DEATH_RUN, attackers, defenders, layout={"exit": EXIT}, **more)


def siege(attackers=None, defenders=None):
    layout = {"cache": at(30, 15), "attacker_zone": Circle(at(30, 15), 8 * INCH)}
    return Scene(Scenario.HOLD_FAST, attackers, defenders, layout=layout)


def winner(scene):
    return scene.state.attempts[-1].winner


def test_raiders_arrive_towards_the_cache_but_out_of_the_sentries_sight():
    scene = raid([squad(6, level=12)]).during(Phase.MOVEMENT).stand(s1=(24, 22)).step()
    assert scene.state.quiet
    assert scene.gap("a1", CACHE) < 17


def test_raiders_neither_shoot_nor_cast_while_the_alarm_can_still_be_put_off():
    scene = raid([psyker()]).stand(a1=(15, 22), s1=(25, 22))
    for phase in (Phase.PSYCHIC, Phase.SHOOTING):
        assert scene.during(phase).wish() == EndPhase()
    assert scene.during(Phase.SHOOTING, quiet=False).wish().unit == "a1"


def test_the_sentry_over_the_cache_is_silenced_hand_to_hand():
    scene = raid([butchers()]).during(Phase.CHARGE).stand(a1=(23, 21), s1=(30, 22))
    assert scene.wish() == Charge("a1", ("s1",))


def test_the_defender_walks_a_sentry_at_the_raiders_and_keeps_one_over_the_cache():
    scene = raid().during(Phase.MORALE).stand(a1=(8, 10), s1=(30, 22), s2=(26, 10))
    scene.step("1616")
    assert scene.state.model("s1.1").at == CACHE
    assert scene.gap("s2", at(20, 10)) < 1


def test_the_attacker_leads_a_sentry_away_from_the_cache():
    scene = raid().during(Phase.MORALE).stand(a1=(8, 22), s1=(30, 22)).step("61")
    assert scene.gap("s1", CACHE) > 5


def test_a_runner_picks_up_the_cache_and_starts_home_in_the_same_move():
    scene = raid().during(Phase.MOVEMENT, quiet=False).stand(a1=(27, 22)).step("3")
    assert scene.state.carrier == "a1.1"
    assert scene.state.cache_at.x < 24 * INCH


def test_the_carrier_advances_home_and_wins():
    scene = raid().during(Phase.MOVEMENT, quiet=False, carrier="a1.1").stand(a1=(17, 22))
    assert winner(scene.step("3")) is A


def test_the_carrier_falls_back_even_from_a_fight_that_it_would_win():
    scene = raid([butchers(3)]).during(Phase.MOVEMENT, quiet=False, carrier="a1.1")
    scene.stand(a1=(25, 22), d1=(26.5, 22)).step()
    assert scene.commands[0].kind is MoveKind.FALL_BACK
    assert scene.state.cache_at.x < 20 * INCH


def test_the_escort_gets_out_of_the_carriers_way_first():
    scene = run([squad(), squad(6)]).during(Phase.MOVEMENT, carrier="a1.1")
    scene.stand(a1=(20, 22), a2=(22, 21)).move_all()
    assert [command.unit for command in scene.commands] == ["a2", "a1"]
    assert scene.state.cache_at.x > 28 * INCH


def test_the_escort_stands_between_the_carrier_and_its_hunters():
    scene = raid([hero(), squad()]).during(Phase.MOVEMENT, quiet=False, carrier="a1.1")
    scene.stand(a1=(28, 22), a2=(28, 26), d1=(44, 22)).move_all()
    assert scene.gap("d1", "a2") < scene.gap("d1", "a1")


def test_the_defender_shoots_the_carrier_before_a_nearer_and_dearer_unit():
    scene = run([squad(), squad(level=12)]).during(Phase.SHOOTING, D, carrier="a1.1")
    shot = scene.stand(a1=(20, 22), a2=(30, 22), d1=(38, 22)).wish()
    assert {volley.target for volley in shot.volleys} == {"a1"}


def test_the_defender_stands_over_a_dropped_cache():
    scene = raid().during(Phase.MOVEMENT, D, quiet=False, dropped_at=at(40, 30))
    assert scene.stand(a1=(5, 5), d1=(45, 30)).move_all().gap("d1", at(40, 30)) < 1


def test_reserves_come_on_where_they_can_hit_the_carrier():
    scene = run().during(Phase.MOVEMENT, D, carrier="a1.1", edge=Edge.NORTH)
    scene.stand(a1=(25, 22)).step()
    assert 9 < scene.gap("d1", "a1") < 14


def test_the_cache_starts_the_death_run_at_the_front_in_sturdy_hands():
    scene = run([squad(2, save=6), squad(8)]).step()
    zone = scene.state.layout.attacker_zone
    assert scene.state.unit_of(scene.state.carrier).id == "a2"
    assert scene.state.cache_at.x > zone.x + zone.width - 2 * INCH


def test_a_character_carries_the_cache_when_there_are_troops_to_screen_it():
    assert run([squad(10), hero()]).step().state.carrier == "a2.1"


def test_a_carrier_near_the_exit_moves_and_wins():
    scene = run().during(Phase.MOVEMENT, carrier="a1.1").stand(a1=(52, 22))
    assert winner(scene.step()) is A


def test_a_carrier_near_the_exit_charges_since_that_is_a_move_too():
    scene = run().during(Phase.CHARGE, carrier="a1.1").stand(a1=(52, 22), d1=(46, 22))
    assert winner(scene.step()) is A


def test_the_carried_over_reroll_goes_on_the_carriers_worst_advance():
    def spent(dice):
        scene = run(reroll=True).during(Phase.MOVEMENT, carrier="a1.1").stand(a1=(20, 22))
        return scene.step(dice).state.players[A].reroll is CarryOver.NONE

    assert spent("15")
    assert not spent("3")


def test_the_carried_over_reroll_keeps_the_battle_going():
    scene = run(reroll=True).during(Phase.MORALE, D, round=5, carrier="a1.1").stand(a1=(20, 22))
    assert scene.step("15").state.round == 6


def test_the_garrison_deploys_round_the_cache_and_the_assault_from_the_nearest_edge():
    scene = siege([squad(10), squad(3)]).step()
    assert MeasuredGeometry(scene.state).near_cache(A, 3) == 13
    assert scene.state.edge is Edge.NORTH


def test_the_garrison_closes_up_round_the_cache_and_does_not_charge_out():
    scene = siege([butchers(6)]).during(Phase.MOVEMENT).stand(a1=(34, 15), d1=(18, 15)).move_all()
    assert MeasuredGeometry(scene.state).near_cache(A, 3) == 6
    assert scene.during(Phase.CHARGE).wish() == EndPhase()


def test_the_garrison_does_not_consolidate_off_the_cache():
    scene = siege([butchers(3)], [squad(1), squad()]).during(Phase.FIGHT)
    scene.stand(a1=(32, 14), d1=(33.3, 15), d2=(45, 15)).step("3" * 18)
    assert not scene.state.units["d1"].living
    assert MeasuredGeometry(scene.state).near_cache(A, 3) == 3


def test_the_assault_outnumbers_the_garrison_at_the_cache_on_its_last_turn():
    scene = siege([squad(1)], [squad(6)]).during(Phase.MOVEMENT, D, round=3)
    scene.stand(a1=(32, 15), d1=(21, 14)).move_all()
    assert MeasuredGeometry(scene.state).most_near_cache(3) is D


def test_a_beaten_defender_tries_again():
    assert siege().during(Phase.INTERLUDE).wish() == TryAgain()


def test_with_no_prize_on_the_table_it_seeks_out_the_enemy():
    scene = Scene().during(Phase.MOVEMENT).stand(a1=(3, 3), d1=(55, 40))
    before = scene.gap("a1", "d1")
    assert scene.wish() == Move("a1", MoveKind.ADVANCE)
    assert scene.step().gap("a1", "d1") < before - 8


def test_those_who_do_not_run_for_the_cache_leave_the_way_back_free():
    scene = raid([squad(), squad(), squad(6)]).during(Phase.MOVEMENT, quiet=False)
    scene.stand(a1=(18, 12), a2=(18, 30), a3=(12, 21)).move_all()
    assert all(
        abs(base.centre.y - CACHE.y) > INCH for base in scene.state.units["a3"].bases.values()
    )
