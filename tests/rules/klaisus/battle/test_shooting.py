from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from rules.engine.questions import Roll, counted
from rules.engine.responders import likely_answer
from rules.klaisus import odds, volleys
from rules.klaisus.amounts import amount
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll, need
from rules.klaisus.battle.commands import (
    CorrectUnit,
    MortalWounds,
    Move,
    SetModifiers,
    Shoot,
    Volley,
)
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.battle.table.overview import expected
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import (
    GRENADE,
    PISTOL,
    RIFLE,
    TROOPER,
    gun,
    psyker,
    skirmish,
    squad,
)

FIRE = Shoot("a1", "d1")
SERGEANT = replace(TROOPER, name="Sergeant", leadership=8)


def armed(*weapons, count=3, target=None, phase=Phase.SHOOTING):
    return skirmish(phase, [squad(count, weapons=weapons)], [target or squad(), squad()])


def test_an_attack_hits_wounds_and_is_saved():
    assert armed(RIFLE).play(FIRE, "336 345 34").wounds("d1") == [1, 1, 0]


def test_with_real_dice_the_referee_types_counts():
    table = armed(RIFLE, count=10).play(FIRE, hit=counted(7), wound=counted(4), save=counted(2))
    assert table.wounds("d1") == [1, 0, 0]
    assert table.refusal(FIRE) == "shot"


def test_rapid_fire_doubles_for_the_models_within_half_range():
    table = armed(RIFLE).play(FIRE, rest=1, range="some", in_range=2, half_range=1)
    assert table.pool("hit") == (3, 3)


def test_a_heavy_weapon_that_moved_is_at_minus_one():
    table = armed(gun("Cannon", WeaponType.HEAVY), phase=Phase.MOVEMENT).play(Move("a1"))
    assert table.until(Phase.SHOOTING).play(FIRE, "111").pool("hit") == (3, 4)


def test_after_advancing_only_assault_weapons_fire_at_minus_one():
    table = armed(RIFLE, gun("Carbine", WeaponType.ASSAULT), phase=Phase.MOVEMENT)
    table.play(Move("a1", MoveKind.ADVANCE), "4").until(Phase.SHOOTING)
    assert table.refusal(Shoot("a1", volleys=(Volley("Rifle", "d1"),))) == "advanced"
    assert table.play(FIRE, "111").pool("hit") == (3, 4)


def test_one_model_throws_a_grenade_instead_of_firing():
    table = armed(RIFLE, GRENADE)
    assert table.refusal(Shoot("a1", volleys=(Volley("Grenade", "d1", 2),))) == "hands-full"
    table.play(Shoot("a1", volleys=(Volley("Grenade", "d1"), Volley("Rifle", "d2"))), "4 1111 11")
    assert table.pool("hit") == (2, 3)


def test_a_model_fires_pistols_or_other_weapons_and_one_profile_of_each():
    low, high = (gun(name, WeaponType.ASSAULT, profile_of="Arc") for name in ("Low", "High"))
    table = armed(PISTOL, low, high)
    for other in ("Pistol", "Arc/High"):
        both = (Volley("Arc/Low", "d1", 3), Volley(other, "d1", 1))
        assert table.refusal(Shoot("a1", volleys=both)) == "hands-full"
    assert table.play(FIRE, "111").pool("hit") == (3, 3)


def test_in_combat_only_pistols_fire_and_only_at_that_enemy():
    table = armed(RIFLE, PISTOL).play(CorrectUnit("a1", engaged=("d1",)))
    assert table.refusal(Shoot("a1", volleys=(Volley("Rifle", "d1"),))) == "engaged"
    assert table.refusal(Shoot("a1", "d2")) == "pistol-target"
    assert table.play(FIRE, "111").state.units["a1"].activity.shot


def test_nobody_shoots_into_a_combat_unless_the_referee_allows_it():
    table = skirmish(Phase.SHOOTING, [squad(), squad()]).play(CorrectUnit("a2", engaged=("d1",)))
    assert table.refusal(FIRE) == "target-engaged"
    assert table.run(FIRE, "111", allow=["target-engaged"]).overruled


@pytest.mark.parametrize(("wounds", "shot"), [(9, False), (10, True)])
def test_a_small_character_is_shot_only_when_closest(wounds, shot):
    table = armed(RIFLE, target=psyker(wounds=wounds))
    assert table.run(FIRE, rest=1, is_closest="no").done is shot


def test_ryza_ruins_are_judged_for_each_firing_model():
    table = armed(RIFLE, count=2).play(FIRE, "663 663", cover="some", ryza=1)
    assert table.wounds("d1") == [1, 1, 0]


def test_cover_is_not_asked_when_it_cannot_change_the_save():
    assert "cover" not in armed(RIFLE, target=squad(invulnerable=3)).play(FIRE, "111").asked


def test_excess_damage_is_lost_and_the_wounded_model_goes_first():
    table = armed(gun("Lance", WeaponType.HEAVY, ap=-4, damage="2"), target=squad(wounds=3))
    assert table.play(FIRE, "666 666").wounds("d1") == [3, 1, 0]


def test_the_rank_and_file_fall_first_unless_the_owner_says_otherwise():
    for answers, left in (({}, [1, 0, 1]), ({"allocate": "1"}, [1, 1, 0])):
        table = armed(RIFLE, count=1, target=squad(2, SERGEANT))
        table.play(SetModifiers("d1", Modifiers(picks_casualties=True)))
        assert table.play(FIRE, "661", **answers).wounds("d1") == left


def test_each_model_takes_its_own_save():
    table = armed(RIFLE, target=squad(1, replace(SERGEANT, save=2)))
    assert table.play(FIRE, "666 666 3 23").wounds("d1") == [0, 1]


def test_mortal_wounds_carry_over_and_each_may_be_ignored():
    table = armed(RIFLE, target=squad(wounds=2, ignore_wounds=5))
    assert table.play(MortalWounds("d1", "4"), "1245").wounds("d1") == [2, 1, 0]


def test_modifiers_are_remembered_only_if_wished():
    for remember in (False, True):
        table = armed(RIFLE).play(SetModifiers("d1", Modifiers(to_be_hit=-2)))
        bonus = Modifiers(hit=1, reroll_hits=Reroll.ONES)
        table.play(Shoot("a1", "d1", modifiers=bonus, remember=remember), "123 3")
        assert table.pool("hit") == (1, 4)
        assert (table.state.units["a1"].modifiers == bonus) is remember


def outcomes(state, command, script=()):
    """Every way that the dice can fall, with its chance."""
    values = list(script)

    def respond(question):
        return (
            likely_answer(question)
            if not isinstance(question, Roll)
            else (values.pop(0) if values else None)
        )

    outcome = KLAISUS.run(state, command, (), [respond])
    if outcome.done:
        yield outcome.state, Fraction(1)
        return
    dice = outcome.question.dice
    rolls = product(*(die.faces for die in dice))
    if hasattr(outcome.question, "need"):
        rolls = (counted(sum(face >= outcome.question.need for face in roll)) for roll in rolls)
    for value, ways in Counter(rolls).items():
        for end, chance in outcomes(state, command, (*script, value)):
            yield end, chance * ways / 6 ** len(dice)


@pytest.mark.parametrize(
    ("shots", "damage", "profile"),
    [("3", "1", {}), ("D3", "D3", {"wounds": 2}), ("2", "2", {"wounds": 2, "ignore_wounds": 5})],
)
def test_the_engine_agrees_with_the_odds(shots, damage, profile):
    weapon = gun("Gun", WeaponType.ASSAULT, shots=shots, damage=damage, ap=-1)
    target = squad(2, **profile)
    state, slain = armed(weapon, count=1, target=target).state, Counter()
    for end, chance in outcomes(state, FIRE):
        slain[2 - len(end.units["d1"].living)] += chance
    volley = volleys.Volley(
        shots=volleys.Throw(amount(shots)),
        hit=need(3),
        strength=amount("4"),
        blow=volleys.Blow(ap=volleys.Throw(volleys.ONE), damage=volleys.Throw(amount(damage))),
    )
    assert (
        slain
        == odds.exact_odds([volleys.Salvo(volley, (volleys.Target.of(target.models[0], 2),))]).slain
    )
    mean = sum(models * chance for models, chance in slain.items())
    assert expected(state, FIRE)["d1"].slain == pytest.approx(float(mean))
