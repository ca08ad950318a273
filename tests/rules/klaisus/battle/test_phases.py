import pytest

from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle import overview
from rules.klaisus.battle.fights import yet_to_fight
from rules.klaisus.battle.state import MoveKind, Status
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, gun, psyker, skirmish, squad

SMITE, CHARGE = cmd.Cast("a1"), cmd.Charge("a1", ("d1",), 7)


def test_empty_phases_are_skipped():
    table = skirmish(Phase.MOVEMENT)
    moments = [table.play(cmd.EndPhase()).moment for _phase in range(3)]
    assert moments == [(1, A, Phase.SHOOTING), (1, A, Phase.CHARGE), (1, D, Phase.MOVEMENT)]


@pytest.mark.parametrize(("keywords", "shoots"), [((), False), (("FLY",), True)])
def test_a_unit_that_falls_back_cannot_charge_and_shoots_only_with_fly(keywords, shoots):
    table = skirmish(Phase.MOVEMENT, [squad(keywords=keywords), squad()])
    assert table.play(cmd.CorrectUnit("a1", engaged=("d1",))).refusal(cmd.Move("a1")) == "engaged"
    table.play(cmd.Move("a1", MoveKind.FALL_BACK)).until(Phase.SHOOTING)
    assert table.run(cmd.Shoot("a1", "d1"), rest=1).done is shoots
    assert table.until(Phase.CHARGE).refusal(CHARGE) == "hurried"


@pytest.mark.parametrize(("dice", "slain"), [("13", 0), ("23 2", 2), ("56 5", 5)])
def test_smite_needs_five_and_does_d6_on_eleven(dice, slain):
    table = skirmish(Phase.PSYCHIC, [psyker()], [squad(6)]).play(SMITE, dice)
    assert table.wounds("d1").count(0) == slain
    assert table.refusal(SMITE) == "power-tried"


@pytest.mark.parametrize(("dice", "left"), [("34 34 1", 3), ("34 44", 4)])
def test_a_denial_must_roll_higher(dice, left):
    table = skirmish(Phase.PSYCHIC, [psyker()], [psyker()]).play(SMITE, dice)
    assert table.wounds("d1") == [left]
    assert "deny" not in table.play(cmd.Cast("a1", "Ward", 6), "34").asked
    assert table.refusal(cmd.Cast("a1", "Haste")) == "no-casts"


def test_perils_that_kill_fail_the_power_and_hurt_those_nearby():
    table = skirmish(Phase.PSYCHIC, [psyker(wounds=2), squad()]).play(SMITE, "66 2 1", within="a2")
    assert [table.wounds(unit) for unit in ("a1", "a2", "d1")] == [[0], [1, 1, 0], [1, 1, 1]]


@pytest.mark.parametrize(("roll", "engaged"), [("33", ()), ("34", (("a1", "d1"),))])
def test_overwatch_hits_on_sixes_then_the_charge_is_rolled(roll, engaged):
    table = skirmish(Phase.CHARGE).play(CHARGE, "555556 61" + roll)
    assert (table.wounds("a1"), table.state.engaged) == ([1, 1, 0], engaged)


def test_chargers_fight_first_then_the_sides_alternate():
    table = skirmish(Phase.CHARGE, [squad(), squad(), squad()], [squad(), psyker()])
    table.play(cmd.CorrectUnit("d1", engaged=("a2", "a3"))).play(CHARGE, "66")
    table.play(cmd.EndPhase(), intervene="d2")
    assert table.refusal(cmd.Fight("d1")) == "fight-order"
    assert table.refusal(cmd.Fight("a1", "d2")) == "fight-target"
    assert table.refusal(cmd.EndPhase()) == "must-fight"
    order = []
    while due := overview.can_act(table.state):
        order.append(due[0].id)
        table.play(cmd.Fight(due[0].id), rest=1)
    assert order == ["a1", "a2", "d1", "a3", "d2"]


def test_a_model_fights_with_its_best_weapon_or_shares_its_attacks():
    maul = gun("Maul", WeaponType.MELEE, strength="x2")
    table = skirmish(Phase.CHARGE, [squad(1, attacks="3", weapons=(maul,))])
    table.play(CHARGE, "111111 66").until(Phase.FIGHT)
    table.run(cmd.Fight("a1"), "311 1")
    assert table.pool("wound") == (1, 2)
    shared = (cmd.Volley("Maul", "d1", 1, attacks=1), cmd.Volley("plain", "d1", 1))
    assert table.play(cmd.Fight("a1", volleys=shared), "1 33 11").pool("wound") == (2, 4)


def test_one_model_flees_for_each_point_above_leadership():
    table = skirmish(Phase.CHARGE, None, [squad(6)]).play(cmd.MortalWounds("d1", "3"))
    table.until(Phase.MORALE).play(cmd.TakeMorale("d1"), "6")
    fates = [model.status for model in table.state.units["d1"].models]
    assert fates == [Status.ALIVE] + [Status.FLED] * 2 + [Status.SLAIN] * 3


def test_an_ability_rerolls_both_dice_and_no_die_is_rerolled_twice():
    table = skirmish(Phase.CHARGE, reroll=True)
    table.play(cmd.SetModifiers("a1", Modifiers(reroll_charges=True))).play(CHARGE, "111111 12 13")
    assert "spend" not in table.asked


def test_the_carry_over_rerolls_one_die_once():
    table = skirmish(Phase.CHARGE, reroll=True).play(CHARGE, "111111 15 2", spend="1")
    assert table.last(ev.ChargeRolled).faces == (2, 5)
    assert table.refusal(cmd.OfferReroll(A)) == "no-reroll"


def test_the_carry_over_is_offered_on_attack_dice_when_asked_for():
    table = skirmish(Phase.SHOOTING, reroll=True).play(cmd.OfferReroll(A))
    assert table.play(cmd.Shoot("a1", "d1"), "111 6 6 1", spend="spend").wounds("d1") == [1, 1, 0]


def test_command_points_are_counted_and_never_negative():
    table = skirmish(Phase.MOVEMENT).play(cmd.ChangeCommandPoints(A, -2))
    assert table.state.players[A].command_points == 1
    assert table.refusal(cmd.ChangeCommandPoints(A, -2)) == "command-points"


def test_nobody_is_asked_to_intervene_until_an_enemy_has_closed_in():
    table = skirmish(Phase.CHARGE, defenders=[psyker(weapons=())])
    table.run(cmd.EndPhase())
    assert "intervene" not in table.asked
    assert "intervene" in table.play(CHARGE, "11").play(cmd.EndPhase()).asked


def test_a_character_approached_by_a_plain_move_intervenes_on_request():
    table = skirmish(Phase.CHARGE, defenders=[psyker(weapons=())])
    table.play(cmd.EndPhase(interventions=True), intervene="d1", engaged="a1")
    assert table.state.phase is Phase.FIGHT
    assert {unit.id for unit in yet_to_fight(table.state)} == {"a1", "d1"}


def test_a_character_may_intervene_when_every_enemy_advanced_and_none_can_charge():
    table = skirmish(Phase.MOVEMENT, defenders=[psyker(weapons=())])
    table.play(cmd.Move("a1", MoveKind.ADVANCE), "3")
    table.play(cmd.EndPhase(), intervene="d1", engaged="a1")
    assert table.moment == (1, A, Phase.FIGHT)


def test_a_consolidation_lists_the_enemies_only_if_it_changes_who_is_in_combat():
    table = skirmish(Phase.CHARGE, None, [squad(), squad()])
    table.play(CHARGE, "66", stand="hold").until(Phase.FIGHT)
    assert table.run(cmd.Fight("a1"), "111").state.engaged == (("a1", "d1"),)
    assert "engaged" not in table.asked
    table.play(cmd.Fight("a1"), "111", consolidated="some", engaged=("d1", "d2"))
    assert table.state.engaged == (("a1", "d1"), ("a1", "d2"))


def test_of_models_that_are_alike_only_as_many_are_offered_as_flee():
    leader = squad(1, name="Leader").models[0]
    table = skirmish(Phase.CHARGE, [squad(9, leader)]).play(cmd.MortalWounds("a1", "2"))
    table.until(Phase.MORALE).play(cmd.TakeMorale("a1"), "6")
    assert [option.label for option in table.asked["flee"].options] == ["Trooper", "Leader"]
