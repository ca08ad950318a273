from fractions import Fraction
from itertools import product

import pytest

from rules.crusade.battle.commands import Fire
from rules.crusade.battle.state import Activity
from rules.crusade.content.weapons import Pattern
from rules.crusade.dice import pool
from rules.crusade.opponent.damage import blast_damage
from tests.rules.crusade.battle.armoury import armed, gun
from tests.rules.crusade.battle.board.hulk import NORTH
from tests.rules.crusade.battle.table import BOR, ORK, ORK_2, REX
from tests.rules.crusade.opponent.skirmish import Skirmish, of_type


def test_it_fires_every_shot_before_it_moves_on():
    hulk = armed(Skirmish({REX: (3, 2)}).alien("ork", (7, 2)), gun(red=2, shots=3), REX)
    assert [shot.target for shot in of_type(Fire, hulk.turn())] == [ORK] * 3


@pytest.mark.parametrize(("pattern", "fires"), [(Pattern.SINGLE, True), (Pattern.BLAST, False)])
def test_a_marine_spares_a_friend_beside_his_target_a_blast(pattern, fires):
    hulk = Skirmish({REX: (3, 2), BOR: (7, 3)}).alien("ork", (7, 2))
    armed(hulk, gun(red=3, pattern=pattern), REX)
    hulk.change(BOR, activity=Activity(finished=True))
    assert any(shot.figure == REX for shot in of_type(Fire, hulk.turn())) == fires


def test_it_splits_a_roll_of_three_dice():
    hulk = Skirmish({REX: (3, 2)}).alien("ork", (7, 2), NORTH).alien("ork", (7, 0), NORTH)
    armed(hulk, gun(white=3, rapid_fire=True), REX)
    assert hulk.answered(Fire(REX, ORK, aimed=False), (2, 0, 2)).dead() == {ORK, ORK_2}


@pytest.mark.parametrize("dice", [pool(red=2), pool(white=3), pool(red=1, white=2)])
@pytest.mark.parametrize("armour", range(5))
def test_the_damage_beside_a_blast_is_that_of_its_highest_die(dice, armour):
    rolls = list(product(*(die.faces for die in dice)))
    kills = Fraction(sum(max(faces) > armour for faces in rolls), len(rolls))
    assert blast_damage(dice, armour, 1) == pytest.approx(kills)
