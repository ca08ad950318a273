"""How the opponent moves, shoots and fights, whatever the mission."""

import pytest

from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.commands import Cast, Charge, EndPhase
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.phases import Phase
from rules.klaisus.table.zones import unit_in_ruin
from tests.rules.klaisus.battle.table import RIFLE, gun, psyker, squad
from tests.rules.klaisus.opponent.scenes import Scene, butchers, hero, ruin

CANNON = gun("Cannon", WeaponType.HEAVY, range=48, strength="9", ap=-3, damage="D6")
TANK = squad(1, keywords=("VEHICLE",), level=10, toughness=7, wounds=10, save=3)


def scene(phase, attackers, defenders, layout=None, **places):
    return (
        Scene(attackers=attackers, defenders=defenders, layout=layout or {})
        .during(phase)
        .stand(**places)
    )


def aims(shot):
    return {(volley.weapon, volley.target) for volley in shot.volleys}


def test_a_unit_under_fire_takes_cover():
    ruins = (ruin(18, 14, 5, 5),)
    table = scene(Phase.MOVEMENT, [squad()], [squad(9)], {"ruins": ruins}, a1=(20, 20), d1=(42, 17))
    assert unit_in_ruin(list(table.step().state.units["a1"].bases.values()), ruins)


def test_rifles_close_to_half_range():
    table = scene(Phase.MOVEMENT, [squad()], [squad(9, weapons=())], a1=(20, 20), d1=(37, 20))
    assert table.step().gap("a1", "d1") <= 12
    assert table.commands[0].kind is MoveKind.NORMAL


def test_heavy_weapons_with_a_target_stand_still():
    table = scene(Phase.MOVEMENT, [squad(weapons=(CANNON,))], [TANK], a1=(5, 20), d1=(45, 20))
    assert table.wish() == EndPhase()


@pytest.mark.parametrize(("gap", "kind"), [(11, MoveKind.NORMAL), (30, MoveKind.ADVANCE)])
def test_fighters_advance_only_until_they_can_charge(gap, kind):
    table = scene(Phase.MOVEMENT, [butchers(3)], [squad()], a1=(10, 20), d1=(10 + gap, 20))
    assert table.wish().kind is kind


def test_a_character_keeps_behind_its_troops():
    table = scene(
        Phase.MOVEMENT, [hero(), squad()], [squad(9)], a1=(20, 18), a2=(20, 22), d1=(42, 20)
    )
    assert table.move_all().gap("d1", "a2") < table.gap("d1", "a1")


def test_a_losing_unit_falls_back_so_that_its_friends_can_shoot():
    places = {"a1": (20, 20), "a2": (5, 20), "d1": (21.5, 20)}
    table = scene(Phase.MOVEMENT, [squad(), squad()], [butchers()], **places).move_all()
    assert not table.state.engaged


def test_a_winning_unit_stays_in_the_fight():
    places = {"a1": (20, 20), "a2": (5, 20), "d1": (21.5, 20)}
    assert (
        scene(Phase.MOVEMENT, [butchers(3), squad()], [squad()], **places).move_all().state.engaged
    )


def test_a_unit_that_its_friends_hem_in_makes_no_move_of_nothing():
    places = {"a1": (0.7, 0.7), "a2": (2, 0.7), "a3": (0.7, 2), "d1": (50, 30)}
    walls = [squad(6, move=0), squad(move=0)]
    assert scene(Phase.MOVEMENT, [butchers(1), *walls], [squad()], **places).wish() == EndPhase()


def test_a_unit_that_has_no_way_out_stays_and_the_phase_ends():
    places = {"a1": (0.7, 0.7), "a2": (40, 40), "d1": (2, 0.7), "d2": (0.7, 2)}
    table = scene(Phase.MOVEMENT, [squad(1), squad()], [butchers(), butchers(3)], **places)
    assert [command.unit for command in table.move_all().commands] == ["a2"]


@pytest.mark.parametrize(("x", "command"), [(30, Cast("a1")), (50, EndPhase())])
def test_a_psyker_risks_smite_only_with_an_enemy_in_range(x, command):
    assert scene(Phase.PSYCHIC, [psyker()], [squad()], a1=(20, 20), d1=(x, 20)).wish() == command


def test_smite_is_cast_once():
    table = scene(Phase.PSYCHIC, [psyker()], [squad(9)], a1=(20, 20), d1=(30, 20))
    assert table.step().wish() == EndPhase()


def test_each_weapon_is_aimed_at_what_it_hurts_most():
    gunner = squad(1, weapons=(CANNON,)).models[0]
    places = {"a1": (20, 20), "d1": (38, 15), "d2": (38, 25)}
    shot = scene(Phase.SHOOTING, [squad(4, gunner)], [TANK, squad(9)], **places).wish()
    assert aims(shot) == {("Cannon", "d1"), ("Rifle", "d2")}


def test_a_target_in_the_open_is_preferred_to_one_in_cover():
    layout, places = {"ruins": (ruin(35, 12, 6, 7),)}, {"d1": (38, 14), "d2": (38, 26)}
    shot = scene(
        Phase.SHOOTING, [squad()], [squad(), squad()], layout, a1=(20, 20), **places
    ).wish()
    assert aims(shot) == {("Rifle", "d2")}


def test_fire_is_split_rather_than_wasted_on_a_lone_model():
    places = {"a1": (20, 20), "d1": (31, 18), "d2": (31, 24)}
    table = scene(Phase.SHOOTING, [squad(9)], [squad(1, save=6)] * 2, **places)
    assert aims(table.step().commands[0]) == {("Rifle", "d1"), ("Rifle", "d2")}


@pytest.mark.parametrize(("x", "thrown"), [(25, True), (35, False)])
def test_a_grenade_is_thrown_when_it_beats_the_rifle(x, thrown):
    grenade = gun("Grenade", WeaponType.GRENADE, shots="D6", range=6)
    table = scene(
        Phase.SHOOTING, [squad(weapons=(RIFLE, grenade))], [squad(9)], a1=(20, 20), d1=(x, 20)
    )
    assert (("Grenade", "d1") in aims(table.wish())) == thrown


def test_the_better_profile_of_a_weapon_is_fired():
    frag = gun("Frag", WeaponType.HEAVY, shots="D6", profile_of="Launcher")
    krak = gun("Krak", WeaponType.HEAVY, strength="8", ap=-2, damage="D6", profile_of="Launcher")
    for target, profile in ((TANK, "Krak"), (squad(9, save=6), "Frag")):
        table = scene(
            Phase.SHOOTING, [squad(1, weapons=(frag, krak))], [target], a1=(20, 20), d1=(35, 20)
        )
        assert table.step().last(ev.Attacked).weapon == profile


def test_a_screened_character_is_not_aimed_at():
    places = {"a1": (20, 20), "d1": (34, 20), "d2": (30, 20)}
    shot = scene(Phase.SHOOTING, [squad()], [hero(wounds=1), squad(9)], **places).wish()
    assert aims(shot) == {("Rifle", "d2")}


def test_a_charge_is_declared_only_when_it_pays():
    places = {"a1": (20, 20), "d1": (26, 20)}
    assert scene(Phase.CHARGE, [butchers(3)], [squad()], **places).wish() == Charge("a1", ("d1",))
    assert scene(Phase.CHARGE, [squad()], [butchers()], **places).wish() == EndPhase()


def test_no_charge_is_declared_on_an_enemy_that_friends_have_walled_off():
    places = {"d1": (0.7, 0.7), "a2": (2, 0.7), "a3": (0.7, 2), "a1": (8, 1)}
    table = scene(Phase.CHARGE, [butchers(3), squad(6), squad()], [squad(1)], **places)
    assert table.wish() == EndPhase()


def test_the_hardest_hitter_fights_first_at_the_enemy_it_hurts_most():
    places = {"a1": (20, 30), "d3": (21.5, 30), "a2": (20, 20), "d1": (21.5, 20), "d2": (18.5, 20)}
    fight = scene(
        Phase.FIGHT, [squad(), butchers(3)], [TANK, squad(level=9), squad()], **places
    ).wish()
    assert (fight.unit, fight.target) == ("a2", "d2")


@pytest.mark.parametrize(("attacks", "steps_in"), [("6", True), ("1", False)])
def test_a_character_intervenes_only_in_a_fight_that_it_can_win(attacks, steps_in):
    table = scene(Phase.CHARGE, [squad()], [hero(attacks=attacks)], a1=(20, 20), d1=(23.5, 20))
    assert bool(table.step().state.engaged) == steps_in
