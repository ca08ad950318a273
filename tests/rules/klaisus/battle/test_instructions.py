"""What each roll tells a referee who has dice and no rulebook."""

import pytest

from rules.engine.questions import counted
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.muster import Scenario
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import D, Table, gun, psyker, skirmish, squad

CANNON = gun("Cannon", WeaponType.HEAVY, strength="8", ap=-2, hit_modifier=-1, damage="D3+1")


def said(table, name):
    return table.asked[name].instruction, table.asked[name].hint


def shoot(attacker, target, dice="", modifiers=None, **answers):
    table = skirmish(Phase.SHOOTING, [attacker], [target])
    return table.play(cmd.Shoot("a1", modifiers=modifiers), dice, rest=4, **answers)


def test_each_step_of_an_attack_gives_its_dice_its_need_and_its_grounds():
    table = shoot(squad(10), squad(10, toughness=3))
    assert table.asked["hit"].prompt == "Squad, Rifle: to hit Squad"
    assert said(table, "hit") == ("Roll 10 dice. How many are 3+?", "BS 3+.")
    assert said(table, "wound")[1] == "Strength 4 against Toughness 3: 3+."
    assert said(table, "save") == (
        "Roll 10 dice. How many are 4+?",
        "Armour save 4+. Count the saves made: the others go on to damage.",
    )


def test_a_roll_to_hit_names_each_modifier():
    table = skirmish(Phase.MOVEMENT, [squad(1, weapons=(CANNON,))]).play(cmd.Move("a1"))
    table.until(Phase.SHOOTING).play(cmd.Shoot("a1", modifiers=Modifiers(hit=1)), "1")
    assert said(table, "hit") == (
        "Roll 1 die. Tap 1 if it is 4+, or else 0.",
        "BS 3+ · moved with a Heavy weapon -1 · -1 to hit (Cannon) · +1 to hit.",
    )


@pytest.mark.parametrize(
    ("invulnerable", "need", "grounds"),
    [(None, "5+", "Armour save 4+ · AP -2 · cover +1."), (3, "3+", "Invulnerable save 3+.")],
)
def test_a_save_says_which_it_is_and_what_changes_it(invulnerable, need, grounds):
    table = shoot(squad(2, weapons=(CANNON,)), squad(invulnerable=invulnerable), cover="all")
    instruction, hint = said(table, "save")
    assert instruction == f"Roll 2 dice. How many are {need}?"
    assert hint.startswith(grounds)


def test_damage_explains_a_d3_and_leaves_the_bonus_to_the_app():
    table = shoot(squad(1, weapons=(CANNON,)), squad(wounds=6), "441 2")
    instruction, hint = said(table, "damage")
    assert instruction == "Roll 1 D3 (a die halved, rounded up). What does it show?"
    assert hint.endswith("Give the dice alone: the app adds +1.")


def test_whoever_counts_is_told_which_dice_to_reroll_first():
    table = shoot(squad(4), squad(), "", Modifiers(reroll_hits=Reroll.FAILED), hit=counted(0))
    assert said(table, "hit") == (
        "Roll 4 dice. Re-roll any 2 or less once. How many are 3+?",
        "BS 3+ · re-roll failed hit rolls. An ability grants the re-roll.",
    )


def test_a_reroll_after_faces_names_its_dice():
    table = shoot(squad(3), squad(), "251", Modifiers(reroll_hits=Reroll.FAILED))
    assert said(table, "hit")[0] == "Re-roll 2 dice: 1, 2. How many are 3+?"


def test_a_charge_gives_the_total_that_the_dice_themselves_need():
    table = skirmish(Phase.CHARGE).play(cmd.SetModifiers("a1", Modifiers(charge=2)))
    table.play(cmd.Charge("a1", ("d1",), needed=9), rest=1)
    assert said(table, "charge") == (
        "Roll 2 dice. It takes a total of 7 or more.",
        "9″ to cover, or it does not move · modifier +2.",
    )
    assert said(table, "hit")[1] == "Overwatch hits only on a 6, whatever the modifiers."


def test_the_reroll_won_in_the_last_battle_names_its_die_and_keeps_the_goal():
    table = skirmish(Phase.CHARGE, reroll=True)
    table.play(cmd.Charge("a1", ("d1",), needed=9), "52 1", stand="hold", spend="2")
    assert said(table, "charge") == (
        "Re-roll 1 die: the 2. It takes a total of 9 or more.",
        "This is the one die that you chose to re-roll.",
    )


def test_a_denial_must_beat_the_test_and_not_equal_it():
    table = skirmish(Phase.PSYCHIC, [psyker()], [psyker()]).play(cmd.Cast("a1"), "34 34 2")
    assert said(table, "cast")[0] == "Roll 2 dice. It takes a total of 5 or more."
    assert said(table, "denial")[0] == "Roll 2 dice. It takes a total of 8 or more."
    assert said(table, "mortal")[1].startswith("Smite inflicts D3")


@pytest.mark.parametrize(
    ("slain", "goal"),
    [("4", "It takes 3 or less."), ("7", "No roll passes: the lower, the fewer flee.")],
)
def test_a_morale_test_gives_the_highest_face_that_passes(slain, goal):
    table = skirmish(Phase.SHOOTING, [squad(10)]).play(cmd.MortalWounds("a1", slain))
    table.until(Phase.MORALE)
    assert said(table.play(cmd.TakeMorale("a1"), "1"), "morale")[0] == f"Roll 1 die. {goal}"


def test_the_roll_offs_take_two_dice_for_each_sentry():
    table = Table(Scenario.THE_CACHE, sentries=3).until(Phase.MOVEMENT, D, arrivals=())
    assert said(table, "patrols")[0] == (
        "Roll 6 dice. Each player rolls one for each sentry, and the higher wins."
    )
