"""Effects on moves, charges, the order of fights and Morale."""

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import ids
from rules.klaisus.battle.overview import can_act
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.effects.effect import Contact, Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.gifted import aura, gifted, leader, told
from tests.rules.klaisus.battle.ruler import HERE, alter, east, stand
from tests.rules.klaisus.battle.table import TROOPER, skirmish, squad

ADVANCE, FALL_BACK = cmd.Move("a1", MoveKind.ADVANCE), cmd.Move("a1", MoveKind.FALL_BACK)
CHARGE = cmd.Charge("a1", ("d1",), needed=9)


def having(phase, *effects, count=3):
    return skirmish(phase, [gifted(squad(count), *effects)])


def hurried(move, *attackers):
    table = skirmish(Phase.MOVEMENT, attackers)
    if move is FALL_BACK:
        table.play(cmd.CorrectUnit("a1", engaged=("d1",)))
    return table.play(move, rest=6)


@pytest.mark.parametrize(
    ("effect", "dice", "inches"),
    [
        (Effect(Kind.MOVE_MODIFIER, "-2"), "3", 7),
        (Effect(Kind.ADVANCE_MODIFIER, "1"), "3", 10),
        (Effect(Kind.ADVANCE_REROLL), "3 2", 8),
        (Effect(Kind.ADVANCE_REROLL), "4", 10),
        (Effect(Kind.FULL_ADVANCE), "", 12),
    ],
)
def test_an_advance_takes_its_effects(effect, dice, inches):
    table = having(Phase.MOVEMENT, effect).play(ADVANCE, dice)
    assert table.last(ev.Moved).inches == inches
    assert "In force on Squad: Gift." in told(table)


def test_on_a_map_only_the_models_named_move_further():
    scout = Effect(Kind.MOVE_MODIFIER, "2", when=When(models=("Scout",)))
    table = skirmish(Phase.MOVEMENT, [gifted(squad(1, replace(TROOPER, name="Scout")), scout)])
    stand(table, a1=[HERE, east(0)], d1=[east(n) for n in (20, 22, 24)])
    reach = table.play(cmd.Move("a1")).asked["place"].terms.reach
    assert reach == {"a1.1": 600, "a1.2": 800}


@pytest.mark.parametrize(
    ("move", "kind", "other"),
    [
        (ADVANCE, Kind.CHARGES_AFTER_ADVANCE, Kind.CHARGES_AFTER_FALL_BACK),
        (FALL_BACK, Kind.CHARGES_AFTER_FALL_BACK, Kind.CHARGES_AFTER_ADVANCE),
    ],
)
def test_a_unit_charges_after_the_move_that_its_ability_names(move, kind, other):
    barred = alter(hurried(move, gifted(squad(), Effect(other))), phase=Phase.CHARGE)
    assert barred.refusal(CHARGE) == "hurried"
    table = hurried(move, gifted(squad(), Effect(kind))).until(Phase.CHARGE).play(CHARGE, rest=5)
    assert table.last(ev.ChargeRolled).reached


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        (ADVANCE, Kind.SHOOTS_AFTER_ADVANCE),
        (ADVANCE, Kind.COUNTS_AS_STATIONARY),
        (FALL_BACK, Kind.SHOOTS_AFTER_FALL_BACK),
    ],
)
def test_a_unit_shoots_after_a_hurried_move_by_an_ability(move, kind):
    table = hurried(move, gifted(squad(), Effect(kind)), squad()).until(Phase.SHOOTING)
    assert "a1" in ids(can_act(table.state))
    assert table.play(cmd.Shoot("a1", "d1"), rest=1).pool("hit") == (3, 3)
    assert any("Gift" in line for line in told(table))


@pytest.mark.parametrize("inside", [True, False])
def test_a_charge_that_rests_on_an_aura_waits_for_the_answer(inside):
    table = hurried(ADVANCE, squad(), leader(aura(Kind.CHARGES_AFTER_ADVANCE))).until(Phase.CHARGE)
    assert "a1" in ids(can_act(table.state))
    table.play(CHARGE, rest=5, auras=("a2:6",) * inside)
    assert table.state.units["a1"].activity.declared_charge == inside
    assert "a1" not in ids(can_act(table.state))


@pytest.mark.parametrize(
    ("effect", "dice"),
    [
        (Effect(Kind.CHARGE_MODIFIER, "1"), "111111 44"),
        (Effect(Kind.CHARGE_REROLL), "111111 44 54"),
        (Effect(Kind.CHARGE_REROLL_EITHER), "111111 15 4"),
        (Effect(Kind.CHARGE_REROLL_EITHER), "111111 31 54"),
        (Effect(Kind.DRAWS_NO_OVERWATCH), "54"),
    ],
)
def test_a_charge_takes_its_effects(effect, dice):
    table = having(Phase.CHARGE, effect).play(CHARGE, dice)
    assert table.last(ev.ChargeRolled).reached
    assert "In force on Squad: Gift." in told(table)


@pytest.mark.parametrize(("gap", "asked"), [(6, True), (7, False)])
def test_a_longer_heroic_intervention_starts_from_further_away(gap, asked):
    hero = gifted(squad(1, keywords=("CHARACTER",)), Effect(Kind.INTERVENTION_RANGE, "6"))
    table = stand(skirmish(Phase.CHARGE, [squad(1)], [hero]), a1=HERE, d1=east(gap))
    table.play(cmd.EndPhase())
    assert ("intervene" in table.asked) is asked
    assert not asked or table.last(ev.Moved).inches == 6


def test_units_that_fight_first_alternate_with_the_chargers():
    quick = gifted(squad(), Effect(Kind.FIGHTS_FIRST))
    table = skirmish(Phase.CHARGE, [squad(), squad(), squad()], [quick, squad()])
    table.play(cmd.CorrectUnit("a3", engaged=("d2",)))
    for key in ("a1", "a2"):
        table.play(cmd.Charge(key, ("d1",), needed=2), rest=1)
    table.until(Phase.FIGHT)
    order = []
    while due := ids(can_act(table.state)):
        order.append(due)
        table.play(cmd.Fight(due[0]), rest=1)
    assert order == [("a1", "a2"), ("d1",), ("a2",), ("a3",), ("d2",)]


def test_an_aura_that_changes_the_order_of_fights_is_asked_as_they_begin():
    table = skirmish(Phase.CHARGE, [squad()], [squad(), leader(aura(Kind.FIGHTS_FIRST))])
    table.play(cmd.CorrectUnit("a1", engaged=("d1",))).play(cmd.EndPhase(), auras="d2:6")
    assert ids(can_act(table.state)) == ("d1",)


def test_an_effect_can_rest_on_a_heroic_intervention():
    eager = Effect(Kind.FIGHTS_FIRST, when=When(contact=(Contact.INTERVENED,)))
    table = skirmish(Phase.CHARGE, None, [squad(), leader(eager, keywords=("CHARACTER",))])
    table.play(cmd.CorrectUnit("a1", engaged=("d1",)))
    table.play(cmd.EndPhase(), intervene="d2", engaged="a1")
    assert ids(can_act(table.state)) == ("d2",)


def shaken(*attackers, defenders=None):
    table = skirmish(Phase.CHARGE, attackers, defenders)
    return table.play(cmd.MortalWounds("a1", "5"))


@pytest.mark.parametrize(
    ("effect", "dice", "left"),
    [
        (Effect(Kind.LEADERSHIP_MODIFIER, "1"), "6", 6),
        (Effect(Kind.MORALE_MODIFIER, "1"), "6", 4),
        (Effect(Kind.MORALE_REROLL), "6 3", 8),
        (Effect(Kind.LEADERSHIP_FROM_SIZE), "6", 7),
        (Effect(Kind.MOST_FLEE, "1"), "6", 8),
    ],
)
def test_a_morale_test_takes_its_effects(effect, dice, left):
    table = shaken(gifted(squad(14), effect)).until(Phase.MORALE)
    table.play(cmd.TakeMorale("a1"), dice)
    assert len(table.state.units["a1"].living) == left
    assert "In force on Squad: Gift." in told(table)


def test_a_unit_that_passes_by_an_effect_rolls_nothing_and_the_log_says_why():
    table = shaken(gifted(squad(14), Effect(Kind.PASSES_MORALE))).play(cmd.EndPhase())
    assert told(table)[:2] == ["In force on Squad: Gift.", "Squad holds its nerve."]


def test_a_unit_borrows_the_best_leadership_in_range():
    lenders = [leader(aura(Kind.LENDS_LEADERSHIP), leadership=n) for n in (8, 9, 10, 6)]
    table = shaken(squad(14), *lenders).until(Phase.MORALE)
    table.play(cmd.TakeMorale("a1"), "6", auras=("a2:6", "a3:6"))
    assert [option.value for option in table.asked["auras"].options] == ["a2:6", "a3:6", "a4:6"]
    assert table.last(ev.MoraleTaken).leadership == 9


@pytest.mark.parametrize(("inside", "dice", "left"), [(True, "6", 7), (False, "", 9)])
def test_an_enemy_aura_can_bring_a_test_that_would_not_be_taken(inside, dice, left):
    dread = leader(aura(Kind.LEADERSHIP_MODIFIER, "-2", enemy=True))
    table = shaken(squad(14, leadership=11), defenders=[dread]).until(Phase.MORALE)
    table.play(cmd.TakeMorale("a1"), dice, auras=("d1:6",) * inside)
    assert len(table.state.units["a1"].living) == left
    assert not can_act(table.state)


def test_a_unit_may_take_a_friends_numbers_for_its_leadership_but_not_its_leaders():
    mob = gifted(squad(8, leadership=10), aura(Kind.LENDS_SIZE))
    table = shaken(gifted(squad(12), Effect(Kind.LEADERSHIP_FROM_SIZE)), mob).until(Phase.MORALE)
    table.play(cmd.TakeMorale("a1"), "6", auras="a2:6")
    assert table.last(ev.MoraleTaken).leadership == 8


def test_a_unit_that_draws_nothing_from_its_own_numbers_draws_nothing_from_a_friends():
    mob = gifted(squad(9), aura(Kind.LENDS_SIZE))
    table = shaken(squad(12), mob).until(Phase.MORALE)
    table.play(cmd.TakeMorale("a1"), "6", auras="a2:6")
    assert table.last(ev.MoraleTaken).leadership == TROOPER.leadership
