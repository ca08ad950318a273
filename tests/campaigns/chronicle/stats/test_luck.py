from math import comb
from types import SimpleNamespace

import pytest

from campaigns.chronicle.stats.luck import Luck
from campaigns.chronicle.stats.throws import crusade_throws, klaisus_throws
from rules.crusade.battle import events as crusade
from rules.crusade.content.sources import AIMING
from rules.crusade.content.weapons import BOLTER
from rules.crusade.dice import RED, WHITE
from rules.engine.questions import Answer, Pool, counted
from rules.klaisus.battle import events as klaisus
from rules.klaisus.rolling import Rolled

FIGURES = {"marine": SimpleNamespace(side="red"), "ork": SimpleNamespace(side="alien")}
ATTACK = klaisus.Attacked("squad", "mob", "Bolter", 6)


def summed(throws):
    luck = {}
    for who, throw in throws:
        luck[who] = luck.get(who, Luck()) + throw
    return {who: (one.dice, one.rolled, round(one.expected, 2)) for who, one in luck.items()}


def white(*values):
    return tuple(crusade.Face.of(WHITE, value) for value in values)


def pool(step, size, need, successes):
    return klaisus.PoolRolled(klaisus.Step(step), Rolled(size, need, successes))


def test_rerolled_and_forced_dice_are_extra_throws_of_the_firer():
    events = [
        crusade.Fired(("marine",), "ork", BOLTER, white(0, 1)),
        crusade.Rerolled("marine", AIMING, *white(0, 2), white(2, 1)),
        crusade.RerollForced("ork", *white(2, 0), white(0, 1)),
    ]
    assert summed(crusade_throws(events, FIGURES)) == {"red": (4, 3, 2)}


def test_each_side_throws_its_own_dice_in_a_fight_and_a_dodge():
    events = [
        crusade.Fought("ork", "marine", white(2, 2), white(0, 0)),
        crusade.DodgeRolled("marine", crusade.Face.of(RED, 3), True),
    ]
    assert summed(crusade_throws(events, FIGURES)) == {"alien": (2, 4, 1), "red": (3, 3, 2)}


def test_a_typed_count_is_set_against_the_odds_with_its_rerolls():
    answers = [Answer("hit", counted(5), pool=Pool("d6", 6, 4, reroll_up_to=3))]
    throws = klaisus_throws([ATTACK, pool("hit", 6, 4, 5)], answers)
    assert summed(throws) == {"squad": (6, 5, 4.5)}


def test_faces_and_their_rerolls_are_separate_throws():
    answers = [
        Answer("hit", (1, 1, 4, 4, 5, 6), pool=Pool("d6", 6, 4, reroll_up_to=1)),
        Answer("hit:reroll", (2, 6), pool=Pool("d6", 2, 4)),
    ]
    throws = klaisus_throws([ATTACK, pool("hit", 6, 4, 5)], answers)
    assert summed(throws) == {"squad": (8, 5, 4)}


def test_automatic_hits_are_no_luck_and_saves_are_the_target_s():
    events = [ATTACK, pool("hit", 6, 1, 6), pool("wound", 6, 4, 3), pool("save", 3, 5, 2)]
    answers = [
        Answer("attacks", counted(6), pool=Pool("d6", 3)),
        Answer("wound", counted(3), pool=Pool("d6", 6, 4)),
        Answer("save", counted(2), pool=Pool("d6", 3, 5)),
    ]
    assert summed(klaisus_throws(events, answers)) == {"squad": (6, 3, 3), "mob": (3, 2, 1)}


def test_mortal_wounds_are_ignored_with_their_victim_s_dice():
    events = [klaisus.MortallyWounded("mob", 3), pool("ignore", 3, 5, 0)]
    answers = [Answer("ignore", counted(0), pool=Pool("d6", 3, 5))]
    assert summed(klaisus_throws(events, answers)) == {"mob": (3, 0, 1)}


@pytest.mark.parametrize(
    ("dice", "hits", "verdict"),
    [
        (10, 10, "Too few dice to tell"),
        (100, 53, "Ordinary luck"),
        (100, 41, "Unlucky: fair dice do this badly about 1 time in 20"),
        (100, 70, "Blessed: fair dice do this well less than 1 time in 1,000"),
        (10_000, 0, "Cursed: fair dice do this badly less than 1 time in 1,000"),
    ],
)
def test_the_verdict_says_how_unusual_the_dice_were(dice, hits, verdict):
    assert Luck.of_pool(Pool("d6", dice, 4), 4, counted(hits)).verdict == verdict


def test_the_verdict_agrees_with_the_exact_odds():
    times = 2**40 / sum(comb(40, hits) for hits in range(25, 41))
    verdict = Luck.of_pool(Pool("d6", 40, 4), 4, counted(25)).verdict
    assert verdict.endswith(f"this well about 1 time in {round(times)}")
