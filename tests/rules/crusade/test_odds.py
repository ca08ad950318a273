"""The solver, against examples, icepool, and plain enumeration of every face."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.crusade.arcs import Arc
from rules.crusade.dice import RED, WHITE, pool
from rules.crusade.fights import Fight, Hand
from rules.crusade.odds import odds_of
from rules.crusade.rerolls import (
    best_for_attacker,
    best_for_defender,
    best_for_firer,
    best_to_force,
)
from rules.crusade.shots import Shot

quick = settings(max_examples=25, deadline=None, derandomize=True)


def pools(most):
    sizes = [(red, white) for red in range(3) for white in range(4) if 0 < red + white <= most]
    return st.sampled_from([pool(*size) for size in sizes])


def rerolls(most):
    return st.integers(0, most)


def test_the_firer_rerolls_his_blank_and_keeps_a_perfect_roll():
    shot = Shot(dice=pool(white=2), armour=2, rerolls=1)
    assert best_for_firer(shot, (2, 0), 1) == 1
    assert best_for_firer(shot, (2, 2), 1) is None


def test_the_firer_never_risks_a_wound_for_more_damage():
    assert best_for_firer(Shot(dice=pool(red=2), armour=1, rerolls=1), (1, 1), 1) is None


def test_the_target_forces_the_best_white_die_and_leaves_a_miss_alone():
    shot = Shot(dice=pool(red=1, white=2), armour=3, forced_reroll=True)
    assert best_to_force(shot, (3, 1, 2)) == 2
    assert best_to_force(shot, (1, 1, 1)) is None


def test_a_fighter_who_is_behind_rerolls_his_red_blank():
    hand = Hand(dice=pool(red=1, white=1), rerolls=1)
    fight = Fight(attacker=hand, defender=hand)
    assert best_for_attacker(fight, (0, 0), (1, 1), 1) == 0
    assert best_for_defender(fight, (1, 1), (0, 0), 1) == 0


def test_a_defender_with_no_dice_left_totals_nothing():
    fight = Fight(attacker=Hand(dice=pool(white=2)), defender=Hand(dice=()))
    assert odds_of(fight).target_wounded == Fraction(5, 9)


def test_the_biggest_fight_without_rerolls_agrees_with_icepool():
    red, white = icepool.Die(RED.faces), icepool.Die(WHITE.faces)
    lead = (4 @ red + 2 @ white) - (2 @ red + 2 @ white)
    odds = odds_of(Fight(attacker=Hand(dice=pool(4, 2)), defender=Hand(dice=pool(2, 2))))
    assert odds.target_loses[1:] == tuple(lead.probability(life) for life in range(1, 17))
    assert odds.attacker_wounded == lead.probability("<", 0)


def replaced(faces, index, face):
    return (*faces[:index], face, *faces[index + 1 :])


def every_roll(dice):
    return product(*(die.faces for die in dice))


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


@quick
@given(
    st.builds(
        Shot,
        dice=pools(3),
        armour=st.integers(0, 4),
        rerolls=rerolls(3),
        forced_reroll=st.booleans(),
        target_dodges=st.integers(0, 3),
    )
)
def test_a_shot_agrees_with_trying_every_reroll(shot):
    def wounds(faces):
        return int(sum(faces) > shot.armour)

    def after(faces, index, then):
        return mean(then(replaced(faces, index, face)) for face in shot.dice[index].faces)

    def forced(faces):
        whites = [i for i, die in enumerate(shot.dice) if die == WHITE and shot.forced_reroll]
        return min([wounds(faces), *(after(faces, index, wounds) for index in whites)])

    @cache
    def firer(faces, left):
        indexes = range(len(faces) if left else 0)
        tries = (after(faces, index, lambda new: firer(new, left - 1)) for index in indexes)
        return max([forced(faces), *tries])

    expected = mean(firer(faces, shot.rerolls) for faces in every_roll(shot.dice))
    assert odds_of(shot).target_wounded == expected * Fraction(6 - shot.target_dodges, 6)


hands = st.builds(Hand, dice=pools(2), rerolls=rerolls(2), wounds_on_tie=st.booleans())


@quick
@given(st.builds(Fight, attacker=hands, defender=hands, arc=st.sampled_from(Arc)))
def test_following_the_advice_in_a_fight_gives_its_odds(fight):
    @cache
    def play(attack, defence, attacker_left, defender_left):
        """The chances that the attacker and the defender are wounded."""
        if attacker_left:
            index = best_for_attacker(fight, attack, defence, attacker_left)
            if index is None:
                return play(attack, defence, 0, defender_left)
            ends = [
                play(replaced(attack, index, face), defence, attacker_left - 1, defender_left)
                for face in fight.attacker.dice[index].faces
            ]
        elif defender_left:
            index = best_for_defender(fight, attack, defence, defender_left)
            if index is None:
                return play(attack, defence, 0, 0)
            ends = [
                play(attack, replaced(defence, index, face), 0, defender_left - 1)
                for face in fight.defender.dice[index].faces
            ]
        else:
            ends = [[int(lost > 0) for lost in fight.losses(sum(attack), sum(defence))]]
        return tuple(mean(side) for side in zip(*ends, strict=True))

    lefts = fight.attacker.rerolls, fight.defender.rerolls
    rolls = Counter(product(every_roll(fight.attacker.dice), every_roll(fight.defender.dice)))
    played = tuple(
        sum(play(*roll, *lefts)[side] * cases for roll, cases in rolls.items()) / rolls.total()
        for side in (0, 1)
    )
    odds = odds_of(fight)
    assert (odds.attacker_wounded, odds.target_wounded) == played


def test_a_large_handful_agrees_with_rerolling_each_die_in_turn():
    dice, defence = pool(red=3, white=2), 2

    def wins(faces):
        options = (
            mean(int(sum(faces) - old + new > defence) for new in die.faces)
            for die, old in zip(dice, faces, strict=True)
        )
        return max(int(sum(faces) > defence), *options)

    expected = mean(wins(faces) for faces in every_roll(dice))
    assert odds_of(Shot(dice=dice, armour=defence, rerolls=1)).target_wounded == expected
