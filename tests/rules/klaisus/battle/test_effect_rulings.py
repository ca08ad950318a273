"""The rulings on effects that the rules reference states."""

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.events.powers import Core
from rules.klaisus.battle.fight_order import next_to_fight
from rules.klaisus.battle.state import CarryOver, MoveKind
from rules.klaisus.battle.stratagems import may_fight_next
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.layout import Point
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.armed import OVERHEATS, blade, happened, only, ruled
from tests.rules.klaisus.battle.gifted import gifted
from tests.rules.klaisus.battle.ruler import HERE, alter, battle, east, stand, west
from tests.rules.klaisus.battle.table import PISTOL, RIFLE, A, D, squad

FIRE = cmd.Shoot("a1", "d1")
WALL = squad(1, wounds=20, save=None, weapons=())


@pytest.mark.parametrize(("damage", "lost"), [("6", 2), ("5", 2), ("4", 1), ("1", 1)])
def test_damage_is_halved_before_it_is_reduced(damage, lost):
    tough = gifted(WALL, Effect(Kind.DAMAGE_REDUCED, "1"), Effect(Kind.DAMAGE_HALVED))
    table = battle(Phase.SHOOTING, [squad(1, weapons=(ruled(damage=damage),))], [tough])
    assert table.play(FIRE, "66").wounds("d1") == [20 - lost]


@pytest.mark.parametrize(("paired", "attacks"), [(None, 3), (True, 2)])
def test_two_melee_weapons_each_give_their_extra_attack_unless_it_is_the_pairs(paired, attacks):
    saws = blade(only(Kind.EXTRA_ATTACKS, "1", paired=paired), count=2)
    table = alter(battle(Phase.FIGHT, [squad(1, weapons=(saws,))], [WALL]), engaged=(("a1", "d1"),))
    assert table.play(cmd.Fight("a1", "d1"), rest=1).last(ev.Attacked).attacks == attacks


def test_no_modifier_changes_what_an_overwatch_die_triggers():
    elusive = gifted(WALL, Effect(Kind.TO_BE_HIT, "-1"))
    table = battle(Phase.CHARGE, [elusive], [squad(1, weapons=(ruled(OVERHEATS),))])
    assert table.play(cmd.Charge("a1", ("d1",), needed=9), "2 11").wounds("d1") == [1]


def test_a_weapon_whose_target_is_already_destroyed_cannot_overheat():
    gunner = squad(1, weapons=(ruled(name="First"), ruled(OVERHEATS, name="Hot")))
    table = battle(Phase.SHOOTING, [gunner], [squad(1, save=None), WALL]).play(FIRE, "66", rest=1)
    assert (table.wounds("a1"), table.wounds("d1")) == ([1], [0])


@pytest.mark.parametrize(("kinds", "dice"), [((), "11 2"), ((Kind.CHARGE_REROLL,), "11 12")])
def test_a_command_point_rerolls_one_die_of_a_roll_that_no_ability_rerolled(kinds, dice):
    table = battle(Phase.CHARGE, [gifted(WALL, *map(Effect, kinds))], [WALL])
    table.play(cmd.OfferCommandReroll(A, CarryOver.EVERY_ROLL))
    table.play(cmd.Charge("a1", ("d1",), needed=9), dice, buy="1")
    assert sorted(table.last(ev.ChargeRolled).faces) == [1, 2]
    assert table.state.players[A].command_points == (3 if kinds else 2)


@pytest.mark.parametrize(("targets", "reached"), [(("d1", "d2"), True), (("d2", "d1"), False)])
def test_a_bonus_to_charge_is_judged_by_the_first_target(targets, reached):
    hunter = gifted(WALL, only(Kind.CHARGE_MODIFIER, "1", enemy_has=(("BEAST",),)))
    table = battle(Phase.CHARGE, [hunter], [replace(WALL, keywords=("BEAST",)), WALL])
    table.play(cmd.Charge("a1", targets, needed=7), "33")
    assert table.last(ev.ChargeRolled).reached is reached


def test_a_defence_for_advancing_holds_in_the_enemys_next_turn_only():
    biker = gifted(WALL, only(Kind.TO_BE_HIT, "-1", advanced=True))
    table = battle(Phase.MOVEMENT, [biker], [squad(1)]).play(cmd.Move("a1", MoveKind.ADVANCE), "3")
    shot = cmd.Shoot("d1", "a1")
    assert table.until(Phase.SHOOTING, D).play(shot, "1").pool("hit") == (1, 4)
    assert table.until(Phase.SHOOTING, D, round=2).play(shot, "1").pool("hit") == (1, 3)


@pytest.mark.parametrize(("moves", "shots"), [(True, 1), (False, 2)])
def test_overwatch_remembers_whether_the_unit_stood_still(moves, shots):
    steady = only(Kind.RAPID_FIRE_AT_FULL_RANGE, unit_moved=False)
    guard = gifted(squad(1, weapons=(replace(RIFLE, range=12),)), steady)
    table = battle(Phase.MOVEMENT, [guard], [WALL])
    if moves:
        table.play(cmd.Move("a1"))
    stand(table.until(Phase.CHARGE, D), a1=HERE, d1=east(10))
    table.play(cmd.Charge("d1", ("a1",)), rest=1)
    assert table.last(ev.Attacked).attacks == shots


def test_a_unit_may_fight_next_after_an_enemy_that_fights_first():
    swift = gifted(WALL, Effect(Kind.FIGHTS_FIRST))
    table = battle(Phase.FIGHT, [WALL, WALL], [swift, swift])
    alter(table, engaged=(("a1", "d1"), ("a2", "d2"))).play(cmd.Fight("d1", "a1"), "1")
    table.play(cmd.ChangeCommandPoints(A, 5)).play(cmd.UseCoreStratagem(A, Core.FIGHT_NEXT, "a1"))
    assert may_fight_next(table.state, A) == ()
    assert may_fight_next(table.play(cmd.Fight("a1", "d1"), "1").state, A) == ()
    assert [unit.id for unit in next_to_fight(table.state)] == ["d2"]


def test_a_bought_fight_leaves_the_first_ordinary_one_to_the_side_whose_turn_it_is():
    swift = gifted(WALL, Effect(Kind.FIGHTS_FIRST))
    table = battle(Phase.FIGHT, [WALL, WALL], [swift, swift, WALL])
    alter(table, engaged=(("a1", "d1"), ("a2", "d2"), ("a2", "d3")))
    table.play(cmd.Fight("d1", "a1"), "1").play(cmd.UseCoreStratagem(A, Core.FIGHT_NEXT, "a1"))
    table.play(cmd.Fight("a1", "d1"), "1").play(cmd.Fight("d2", "a2"), "1")
    assert [unit.id for unit in next_to_fight(table.state)] == ["a2"]


def surrounded():
    table = battle(Phase.SHOOTING, [squad(2, weapons=(PISTOL,))], [WALL, WALL])
    return alter(table, engaged=(("a1", "d1"), ("a1", "d2")))


@pytest.mark.parametrize("targets", [["d1"], ["d2"], ["d1", "d2"]])
def test_in_combat_each_model_fires_its_pistol_at_its_own_closest_enemy(targets):
    mate = west(1)
    table = stand(surrounded(), a1=[HERE, mate], d1=east(0, 20), d2=west(0, 80, mate))
    count = 1 if len(targets) > 1 else None
    volleys = tuple(cmd.Volley("Pistol", target, count) for target in targets)
    table.play(cmd.Shoot("a1", volleys=volleys), rest=1)
    assert [(one.target, one.attacks) for one in happened(table, ev.Attacked)] == [
        (target, 1) for target in targets
    ]


def test_a_pistol_is_not_screened_by_an_enemy_outside_the_combat():
    rear = west(2)
    table = alter(surrounded(), engaged=(("a1", "d1"),))
    stand(table, a1=[HERE, rear], d1=east(0, 50), d2=Point(rear.x, rear.y + 300))
    assert table.play(FIRE, rest=1).last(ev.Attacked).attacks == 2


def test_a_real_table_counts_the_pistols_to_which_an_enemy_is_closest():
    assert surrounded().refusal(FIRE, is_closest="no") == "pistol-target"
    table = surrounded().play(FIRE, rest=1, is_closest="some", unscreened=1)
    assert table.last(ev.Attacked).attacks == 1
