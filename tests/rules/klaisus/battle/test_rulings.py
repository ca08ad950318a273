import pytest
from msgspec.structs import replace

from rules.klaisus.armies import WeaponType
from rules.klaisus.battle.commands import (
    Concede,
    EndPhase,
    MortalWounds,
    SetModifiers,
    Shoot,
    TakeMorale,
)
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.overview import expected
from rules.klaisus.battle.wielding import Wielder
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import TROOPER, A, D, Table, gun, skirmish, squad

LEADER = replace(TROOPER, name="Leader", leadership=8)


def gunners(count=1, **weapon):
    return [squad(count, weapons=(gun("Gun", WeaponType.ASSAULT, **weapon),))]


@pytest.mark.parametrize(("troopers", "need"), [(2, 4), (1, 5)])
def test_mixed_toughness_is_the_majoritys_and_the_higher_on_a_tie(troopers, need):
    table = skirmish(Phase.SHOOTING, gunners(), [squad(troopers, replace(LEADER, toughness=5))])
    assert table.play(Shoot("a1", "d1"), "6 1").pool("wound") == (1, need)


def test_mixed_toughness_holds_for_the_whole_attack():
    guns = (gun("Gun", WeaponType.ASSAULT), gun("Carbine", WeaponType.ASSAULT))
    target = squad(2, replace(LEADER, toughness=5))
    table = skirmish(Phase.SHOOTING, [squad(1, weapons=guns)], [target])
    assert table.play(Shoot("a1", "d1"), "6 6 1  6 1").pool("wound") == (1, 4)


def test_an_attack_on_a_mixed_unit_does_not_ask_who_falls():
    table = skirmish(Phase.SHOOTING, gunners(), [squad(2, replace(LEADER, save=2))])
    table.play(Shoot("a1", "d1", cover=False), "6 6 1")
    assert "allocate" not in table.asked
    assert table.wounds("d1") == [1, 0, 1]


def test_one_strength_roll_serves_like_attacks_in_play_and_in_the_odds():
    table = skirmish(Phase.SHOOTING, gunners(2, strength="D6"), [squad(1, save=None)])
    each = [4 / 6 * wounding / 6 for wounding in (1, 1, 2, 3, 4, 4)]
    slain = sum(1 - (1 - chance) ** 2 for chance in each) / 6
    assert expected(table.state, Shoot("a1", "d1"))["d1"].slain == pytest.approx(slain)
    assert table.play(Shoot("a1", "d1"), "66 5 11").pool("wound") == (2, 3)


@pytest.mark.parametrize(("bonus", "need"), [(0, 5), (1, 4)])
def test_an_invulnerable_save_ignores_ap_and_cover_but_not_an_ability(bonus, need):
    table = skirmish(Phase.SHOOTING, gunners(ap=-4), [squad(invulnerable=5)])
    table.play(SetModifiers("d1", Modifiers(save=bonus)))
    shot = Shoot("a1", "d1", cover=True)
    assert expected(table.state, shot)["d1"].slain == pytest.approx(4 / 6 / 2 * (need - 1) / 6)
    assert table.play(shot, "6 6 6").pool("save") == (1, need)


@pytest.mark.parametrize(("kind", "cover"), [(WeaponType.ASSAULT, True), (WeaponType.MELEE, False)])
def test_cover_counts_against_shots_but_not_in_a_fight(kind, cover):
    state = skirmish(Phase.SHOOTING).state
    attacker, target = (state.units[key] for key in ("a1", "d1"))
    group = Group(gun("Weapon", kind), tuple(attacker.living), cover=True)
    assert Strike(Wielder(state, attacker), target).pool(group).volley.cover is cover


@pytest.mark.parametrize(("slain", "tested"), [(1, False), (2, True)])
def test_a_morale_test_that_cannot_fail_is_skipped(slain, tested):
    table = skirmish(Phase.CHARGE, defenders=[squad(5)])
    table.play(MortalWounds("d1", str(slain))).play(EndPhase())
    assert (table.state.phase is Phase.MORALE) is tested
    assert table.run(TakeMorale("d1"), rest=1).done is tested


def test_each_side_starts_with_three_command_points():
    assert [player.command_points for player in Table().state.players.values()] == [3, 3]


@pytest.mark.parametrize(("side", "phase"), [(D, Phase.INTERLUDE), (A, Phase.OVER)])
def test_a_defender_who_concedes_hold_fast_loses_only_the_attempt(side, phase):
    table = Table(Scenario.HOLD_FAST).until(Phase.MOVEMENT, D).play(Concede(side))
    assert (table.state.phase, table.state.attempts[-1].winner) == (phase, side.other)
