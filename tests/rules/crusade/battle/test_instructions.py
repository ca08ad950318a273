"""What each roll tells a referee who has dice and no rulebook."""

from rules.crusade.battle import commands as cmd
from tests.rules.crusade.battle.table import ANDROID, FRONT, ORK, REAR, REX, SERGEANT, Table


def test_a_shot_gives_its_dice_and_the_armour_that_counts():
    roll = Table("android").question(cmd.Fire(REX, ANDROID, arc=REAR, aimed=False))
    assert roll.prompt == "Shot by Rex at Android 1 (Bolter)."
    assert roll.instruction == "Roll 2 white dice. It takes a total of 2 to wound."
    assert roll.hint == (
        "Android 1 has armour 1, and loses 1 LP for each point above it. "
        "From the rear, armour is 1 lower."
    )


def test_a_forced_reroll_names_its_die_and_who_forces_it():
    roll = Table("ork").question(cmd.Fire(REX, ORK, arc=FRONT, aimed=False), (1, 2), "1")
    assert roll.prompt == "Ork 1 faces the shot, and forces Rex to re-roll."
    assert roll.instruction == "Re-roll 1 white die: the 2. It takes a total of 2 to wound."
    assert roll.hint == "The rest of the roll stays, and is worth 1."


def test_a_granted_reroll_names_its_source():
    roll = Table("ork").question(cmd.Fire(REX, ORK, arc=FRONT, aimed=True), (0, 1), "0")
    assert roll.prompt == "Rex re-rolls: Aimed fire."
    assert roll.to_roll == "Re-roll 1 white die: the 0."


def test_each_side_of_a_fight_is_told_what_it_is_up_against():
    table, fight = Table("ork"), cmd.Fight(SERGEANT, ORK, arc=REAR)
    assert table.question(fight).instruction == (
        "Roll 2 red dice. Beat Ork 1, who will roll 2 white dice."
    )
    defence = table.question(fight, (3, 1))
    assert defence.instruction == "Roll 2 white dice. The total to beat is 4."
    assert "From the rear, the attacker cannot be hurt." in defence.hint


def test_an_attack_with_no_firer_gives_the_armour_of_its_target():
    roll = Table("android").question(cmd.Hazard(targets=(ANDROID,), red=1, reason="Gas"))
    assert roll.instruction == "Roll 1 red die. It takes a total of 3 to wound."


def test_a_mixed_handful_counts_each_colour():
    roll = Table("android").question(cmd.Hazard(targets=(ANDROID,), red=1, white=2, reason="Gas"))
    assert roll.to_roll == "Roll 1 red die and 2 white dice."
