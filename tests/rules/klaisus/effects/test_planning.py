"""What the facts of an attack do to it. The dice of each effect are enumerated with the odds."""

import pytest
from msgspec.structs import replace

from rules.klaisus.amounts import amount
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import AUTOMATIC, Need
from rules.klaisus.effects.conditions import Facts, Party
from rules.klaisus.effects.effect import Effect, Named, Until, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.planning import plan_target, plan_volley
from tests.rules.klaisus.test_effect_odds import BLADE, GUN, HIT_6, LOW_1, SOLDIER, WOUND_6, ruled

HEAVY, RAPID = (replace(GUN, type=kind) for kind in (WeaponType.HEAVY, WeaponType.RAPID_FIRE))
STILL = Party(model=SOLDIER)
MOVED, ADVANCED = replace(STILL, moved=True), replace(STILL, moved=True, advanced=True)


def plan(weapon, *effects, own=STILL, attacks=None, **facts):
    named = [Named(f"Ability {number}", effect) for number, effect in enumerate(effects, 1)]
    return plan_volley(
        Facts(own=own, enemy=Party(), weapon=weapon, **facts), named, attacks=attacks
    )


@pytest.mark.parametrize(
    ("weapon", "own", "kind", "face"),
    [
        (HEAVY, MOVED, Kind.NO_ADVANCE_PENALTY, 5),
        (HEAVY, MOVED, Kind.NO_MOVE_PENALTY, 4),
        (HEAVY, MOVED, Kind.COUNTS_AS_STATIONARY, 4),
        (GUN, MOVED, Kind.NO_MOVE_PENALTY, 4),
        (GUN, ADVANCED, Kind.NO_MOVE_PENALTY, 5),
        (GUN, ADVANCED, Kind.NO_ADVANCE_PENALTY, 4),
        (GUN, ADVANCED, Kind.IGNORES_HIT_MODIFIERS, 4),
    ],
)
def test_the_penalty_for_moving_is_lifted_only_by_its_own_effect(weapon, own, kind, face):
    assert plan(weapon, Effect(kind), own=own).volley.hit == Need(face)


def test_both_profiles_of_a_combi_weapon_hit_at_minus_one():
    assert plan(GUN, both_profiles=True).volley.hit == Need(5)


def test_rapid_fire_doubles_once_at_half_range_or_by_an_effect():
    full = Effect(Kind.RAPID_FIRE_AT_FULL_RANGE)
    plans = plan(RAPID), plan(RAPID, half_range=True), plan(RAPID, full), plan(GUN, full)
    assert [each.volley.weapons for each in plans] == [2, 4, 4, 2]
    assert plan(RAPID, full, half_range=True).volley.weapons == 4


def test_overwatch_hits_on_a_six_or_automatically_and_never_without_a_skill():
    bonus, reroll = Effect(Kind.HIT_MODIFIER, "+1"), Effect(Kind.HIT_REROLL, "failed")
    assert plan(GUN, bonus, reroll, overwatch=True).volley.hit == Need(6, reroll_up_to=5)
    unskilled = Party(model=replace(SOLDIER, ballistic_skill=None))
    assert plan(GUN, own=unskilled, overwatch=True).volley.hit.impossible
    assert plan(GUN, Effect(Kind.AUTO_HIT), own=unskilled, overwatch=True).volley.hit == AUTOMATIC


def test_overwatch_ignores_modifiers_for_its_triggers_too():
    effects = Effect(Kind.HIT_MODIFIER, "-1"), Effect(Kind.BEARER_SLAIN, "", LOW_1)
    volley = plan(GUN, *effects, Effect(Kind.OVERWATCH_HITS_ON, "5"), overwatch=True).volley
    assert (volley.hit, [band.faces for band in volley.on_hit]) == (Need(5), [range(1, 2)])


@pytest.mark.parametrize(("modifier", "faces"), [("-1", [1, 2]), ("0", [1]), ("+1", [])])
def test_overheating_is_read_after_modifiers(modifier, faces):
    volley = plan(GUN, Effect(Kind.HIT_MODIFIER, modifier), Effect(Kind.BEARER_SLAIN, "", LOW_1))[0]
    assert [face for band in volley.on_hit for face in band.faces] == faces


def test_a_weapon_that_is_only_for_a_condition_makes_no_attack_without_it():
    weapon = ruled(GUN, Effect(Kind.ONLY_WHEN, when=When(moved=False)))
    assert [plan(weapon, own=own).volley.weapons for own in (STILL, MOVED)] == [2, 0]


def test_each_of_two_blades_gives_its_attack_unless_the_rule_is_for_the_pair():
    each = ruled(BLADE, Effect(Kind.EXTRA_ATTACKS, "1"), count=2)
    pair = ruled(BLADE, Effect(Kind.EXTRA_ATTACKS, "1", when=When(paired=True)), count=2)
    plans = plan(each), plan(each, attacks=0), plan(pair), plan(replace(pair, count=1))
    assert [one.volley.weapons for one in plans] == [4, 2, 3, 2]


def test_only_the_effects_that_went_into_the_attack_are_named():
    found = plan(
        ruled(
            GUN, Effect(Kind.EXTRA_HITS, "1", HIT_6), Effect(Kind.AP, "2", until=Until.NEXT_TURN)
        ),
        Effect(Kind.HIT_REROLL, "ones"),
        Effect(Kind.HIT_REROLL, "failed"),
        Effect(Kind.WOUND_MODIFIER, "+1", when=When(melee=True)),
        Effect(Kind.BETTER_DAMAGE),
        Effect(Kind.MORALE_REROLL),
    )
    assert {named.name for named in found.acted} == {"Gun", "Ability 2"}
    assert (found.volley.on_hit[0].causes, found.volley.blow.ap.highest) == (("Gun",), 0)


def test_the_fields_of_an_older_weapon_count_once():
    assert plan(replace(GUN, auto_hit=True)).volley.hit == AUTOMATIC
    old = replace(GUN, hit_modifier=-1)
    assert plan(old).volley.hit == plan(ruled(old, Effect(Kind.HIT_MODIFIER, "-1"))).volley.hit
    assert plan(old).volley.hit == Need(5)


def test_a_defence_against_light_weapons_is_lost_against_a_heavier_triggered_wound():
    facts = Facts(own=STILL, weapon=ruled(GUN, Effect(Kind.DAMAGE, "3", WOUND_6)))
    volley = plan_volley(facts).volley
    dust = Named("Dust", Effect(Kind.SAVE_MODIFIER, "+1", when=When(most_damage=1)))
    target, acted = plan_target(SOLDIER, facts, [dust], volley)
    assert [blow.damage.amount for blow in volley.blows] == [amount("1"), amount("3")]
    assert ([target.facing(blow).save_modifier for blow in volley.blows], acted) == (
        [1, 0],
        (dust,),
    )
