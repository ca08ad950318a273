"""The odds of attacks with effects, against an enumeration of their dice."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from rules.klaisus import estimates
from rules.klaisus.armies import Model, Weapon, WeaponType
from rules.klaisus.effects.conditions import Facts, Party
from rules.klaisus.effects.effect import Effect, Named, Step, Trigger
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.planning import plan_target, plan_volley
from rules.klaisus.effects.rules import Rule
from rules.klaisus.odds import exact_odds, expected_casualties
from rules.klaisus.risks import risk_to_bearer
from rules.klaisus.tallies import TooLargeError
from rules.klaisus.volleys import Salvo, Target
from tests.rules.klaisus.enumeration import Enumeration, each

SOLDIER = Model(
    name="Soldier",
    move=6,
    weapon_skill=4,
    ballistic_skill=4,
    strength=4,
    toughness=4,
    wounds=2,
    attacks="2",
    leadership=7,
    save=4,
)
GUN = Weapon(name="Gun", type=WeaponType.ASSAULT, range=24, shots="2", strength="4")
BLADE = Weapon(name="Blade", type=WeaponType.MELEE)

HIT_6, WOUND_6 = Trigger(step=Step.HIT, face=6), Trigger(step=Step.WOUND, face=6)
BARE_HIT_5 = Trigger(step=Step.HIT, face=5, unmodified=True)
BARE_WOUND_5 = Trigger(step=Step.WOUND, face=5, unmodified=True)
LOW_1, BARE_2 = (
    Trigger(step=Step.HIT, face=1, or_less=True),
    Trigger(step=Step.HIT, face=2, or_less=True, unmodified=True),
)
REROLLS = ("ones", "failed", "any")


def of(kind, *values, on=(None,)):
    return [Effect(kind, value, trigger) for value in values or [""] for trigger in on]


ATTACKING = [
    *of(Kind.ATTACKS_MODIFIER, "+1", "-3"),
    *of(Kind.EXTRA_ATTACKS, "1"),
    *of(Kind.MOST_ATTACKS, "1"),
    *of(Kind.HIT_ROLLS, "2", "D3"),
    *of(Kind.SHOTS, "D3"),
    *of(Kind.LEAST_SHOTS, "2"),
    *of(Kind.FULL_SHOTS),
    *of(Kind.BETTER_SHOTS),
    *of(Kind.HIT_MODIFIER, "+1", "-1", "-3"),
    *of(Kind.AUTO_HIT),
    *of(Kind.HIT_REROLL, *REROLLS),
    *of(Kind.HITS_ON, "2"),
    *of(Kind.IGNORES_HIT_MODIFIERS),
    *of(Kind.IGNORES_HIT_PENALTIES),
    *of(Kind.SIXES_HIT),
    *of(Kind.EXTRA_HITS, "1", on=(HIT_6, BARE_HIT_5)),
    *of(Kind.FURTHER_ATTACKS, "1", on=(HIT_6, BARE_HIT_5)),
    *of(Kind.AUTO_WOUND, on=(HIT_6, BARE_HIT_5)),
    *of(Kind.WOUND_MODIFIER, "+1", "-1"),
    *of(Kind.MODEL_STRENGTH_MODIFIER, "+1"),
    *of(Kind.STRENGTH_MODIFIER, "+1"),
    *of(Kind.STRENGTH, "x2", "D6"),
    *of(Kind.WOUNDS_ON, "2", "6"),
    *of(Kind.ALWAYS_WOUNDS_ON, "3"),
    *of(Kind.WOUND_REROLL, *REROLLS),
    *of(Kind.NO_DAMAGE),
    *of(Kind.MORTAL_WOUNDS, "1", on=(HIT_6, WOUND_6, BARE_WOUND_5)),
    *of(Kind.GREATER_MORTAL_WOUNDS, "D3", on=(HIT_6, WOUND_6)),
    *of(Kind.MORTAL_WOUNDS_INSTEAD, "D3", on=(HIT_6, WOUND_6, Trigger(step=Step.HIT, face=1))),
    *of(Kind.AP, "3", on=(None, WOUND_6)),
    *of(Kind.AP_MODIFIER, "-1", "+1", on=(None, BARE_WOUND_5)),
    *of(Kind.IGNORES_COVER),
    *of(Kind.IGNORES_INVULNERABLE),
    *of(Kind.DAMAGE, "3", "D6", on=(None, WOUND_6)),
    *of(Kind.DAMAGE_MODIFIER, "+1", "-1", on=(None, BARE_WOUND_5)),
    *of(Kind.BETTER_DAMAGE),
    *of(Kind.LEAST_DAMAGE, "2"),
    *of(Kind.DAMAGE_CARRIES_OVER),
]
OVERHEATING = [
    *of(Kind.BEARER_SLAIN, on=(LOW_1, BARE_2)),
    *of(Kind.BEARER_WOUNDED, "1", "D3", on=(LOW_1, BARE_2)),
    *of(Kind.BEARER_WOUNDED_ONCE, "1", "D3", on=(LOW_1, BARE_2)),
]
OF_THE_UNIT = [
    *of(Kind.TO_BE_HIT, "-1"),
    *of(Kind.TO_BE_WOUNDED, "-1"),
    *of(Kind.TOUGHNESS_MODIFIER, "+1"),
]
OF_A_MODEL = [
    *of(Kind.SAVE_MODIFIER, "+1"),
    *of(Kind.ARMOUR_MODIFIER, "+1"),
    *of(Kind.COVER_MODIFIER, "+1"),
    *of(Kind.SAVE_REROLL, *REROLLS),
    *of(Kind.INVULNERABLE, "4"),
    *of(Kind.IGNORES_WOUNDS, "5"),
    *of(Kind.IGNORES_MORTAL_WOUNDS, "4"),
    *of(Kind.DAMAGE_REDUCED, "1"),
    *of(Kind.DAMAGE_HALVED),
]
NEED_FACTS = {
    Kind.RAPID_FIRE_AT_FULL_RANGE,
    Kind.ONCE_A_BATTLE,
    Kind.BOTH_PROFILES,
    Kind.ONLY_WHEN,
    Kind.NO_MOVE_PENALTY,
    Kind.NO_ADVANCE_PENALTY,
    Kind.OVERWATCH_HITS_ON,
}
"""These are the subject of the tests of planning."""


def ruled(weapon, *effects, **figures):
    return replace(weapon, rule=Rule(effects=effects), **figures)


def planned(weapon, bearer=SOLDIER, bearers=1, victims=((SOLDIER, ()),) * 2, cover=False):
    def named(effects):
        return [Named("Guard", effect) for effect in effects]

    facts = Facts(own=Party(model=bearer), enemy=Party(), weapon=weapon, cover=cover)
    volley = plan_volley(facts, defences=named(victims[0][1]), models=bearers).volley
    targets = (plan_target(model, facts, named(own), volley).target for model, own in victims)
    return Salvo(volley, tuple(targets))


def check(weapon, bearer, bearers, victims, cover):
    units = Enumeration(weapon, bearer, bearers, victims, cover).units()
    slain = {n: chance for n, chance in each(units, lambda u: u.count(0)).items() if chance}
    whole = sum(model.wounds for model, _effects in victims)
    wounds = sum((whole - sum(unit)) * chance for unit, chance in units.items())
    salvos = [planned(weapon, bearer, bearers, victims, cover)]
    odds = exact_odds(salvos)
    assert odds == (slain, wounds)
    assert expected_casualties(salvos) == pytest.approx((odds.mean_slain, wounds, 0), abs=1e-6)


def test_every_kind_that_changes_an_attack_is_tried():
    topics = {Topic.NUMBER, Topic.HIT, Topic.WOUND, Topic.SAVE, Topic.DAMAGE, Topic.DEFENCE}
    tried = {effect.kind for effect in (*ATTACKING, *OVERHEATING, *OF_THE_UNIT, *OF_A_MODEL)}
    assert tried | NEED_FACTS == {kind for kind in Kind if kind.topic in topics}


@pytest.mark.parametrize(
    "effect",
    [*ATTACKING, *of(Kind.AP, "D6", on=(None, WOUND_6)), *of(Kind.EXTRA_ATTACKS, "D3")],
    ids=lambda effect: effect.kind,
)
@pytest.mark.parametrize("weapon", [replace(GUN, shots="D3"), BLADE], ids=["gun", "blade"])
def test_each_effect_gives_the_odds_of_its_dice(weapon, effect):
    victims = [(SOLDIER, ()), (replace(SOLDIER, wounds=3, invulnerable=5), ())]
    check(ruled(weapon, effect, damage="D3", ap=-1), SOLDIER, 1, victims, cover=True)


@pytest.mark.parametrize("effect", OF_THE_UNIT + OF_A_MODEL, ids=lambda effect: effect.kind)
def test_each_defence_gives_the_odds_of_its_dice(effect):
    weapon = ruled(GUN, Effect(Kind.MORTAL_WOUNDS, "1", WOUND_6), damage="D6", ap=-2)
    check(weapon, SOLDIER, 1, [(replace(SOLDIER, wounds=3), (effect,))] * 2, cover=True)


@pytest.mark.parametrize("seed", range(100))
def test_effects_together_give_the_odds_of_their_dice(seed):
    random = Random(seed)
    effects = random.sample(ATTACKING, 3) + random.sample([e for e in ATTACKING if e.on], 2)
    weapon = ruled(
        random.choice([replace(GUN, shots="1"), BLADE]),
        *dict.fromkeys(effects),
        damage=random.choice(["1", "2", "D3"]),
        ap=-random.randrange(3),
    )
    shared = random.sample(OF_THE_UNIT, random.randrange(2))
    victims = [
        (replace(SOLDIER, wounds=random.randint(1, 3)), shared + random.sample(OF_A_MODEL, 2))
        for _model in range(random.randint(1, 3))
    ]
    bearers = 1 if any(effect.kind.topic is Topic.NUMBER for effect in effects) else 2
    check(weapon, replace(SOLDIER, attacks="1"), bearers, victims, random.random() < 0.5)


@pytest.mark.parametrize("seed", range(60))
def test_the_risk_to_a_bearer_is_that_of_his_dice(seed):
    random = Random(seed)
    others = [e for e in ATTACKING if e.kind.topic in (Topic.NUMBER, Topic.HIT)]
    weapon = ruled(GUN, *random.sample(OVERHEATING, 2), *random.sample(others, 2))
    bearer = replace(SOLDIER, wounds=random.randint(1, 4), ignore_wounds=random.choice([None, 5]))
    left = Enumeration(weapon, bearer, 1, [(SOLDIER, ())]).bearer_left()
    lost = sum((bearer.wounds - wounds) * chance for wounds, chance in left.items())
    risk = risk_to_bearer(planned(weapon, bearer, bearers=3).volley, Target.of(bearer))
    assert risk[:2] == pytest.approx((left[0], lost), abs=1e-6)


@pytest.mark.parametrize(
    "effects",
    [
        [*of(Kind.IGNORES_HIT_PENALTIES), *of(Kind.HIT_MODIFIER, "+1", "-2")],
        [
            *of(Kind.MORTAL_WOUNDS, "1", on=[BARE_WOUND_5]),
            *of(Kind.GREATER_MORTAL_WOUNDS, "3", on=[WOUND_6]),
        ],
        *(
            [
                *of(Kind.ALWAYS_WOUNDS_ON, face),
                *of(Kind.WOUND_MODIFIER, "-2"),
                *of(Kind.WOUND_REROLL, which),
            ]
            for face in "35"
            for which in REROLLS
        ),
    ],
)
def test_an_effect_that_overrules_another_gives_the_odds_of_its_dice(effects):
    check(ruled(GUN, *effects), SOLDIER, 1, [(replace(SOLDIER, wounds=9), ())], cover=False)


def test_ordinary_wounds_come_before_triggered_ones_and_mortal_wounds_last():
    """Of two wounds on two models, the second model dies only if the light one comes second."""
    sure = Effect(Kind.AUTO_HIT), Effect(Kind.WOUNDS_ON, "5")
    victims = [(replace(SOLDIER, save=None), ())] * 2

    def mean_wounds(kind, value, damage):
        weapon = ruled(GUN, *sure, Effect(kind, value, WOUND_6), damage=damage)
        return exact_odds([planned(weapon, victims=victims)]).mean_wounds

    # Out of 36: a lone 5 or 6 in 8 ways each, two 5s, two 6s, and one of each in 2 ways.
    assert mean_wounds(Kind.DAMAGE, "2", "1") == Fraction(8 + 16 + 2 + 4 + 2 * 2, 36)
    assert mean_wounds(Kind.DAMAGE, "1", "2") == Fraction(16 + 8 + 4 + 2 + 2 * 3, 36)
    assert mean_wounds(Kind.MORTAL_WOUNDS_INSTEAD, "1", "2") == Fraction(16 + 8 + 4 + 2 + 2 * 3, 36)


MANY_SORTS = (
    Effect(Kind.EXTRA_HITS, "D3", HIT_6),
    Effect(Kind.FURTHER_ATTACKS, "1", HIT_6),
    Effect(Kind.AUTO_WOUND, "", BARE_HIT_5),
    Effect(Kind.DAMAGE, "D6", WOUND_6),
    Effect(Kind.MORTAL_WOUNDS, "D3", BARE_WOUND_5),
)


def test_an_attack_too_large_for_exact_odds_is_refused_but_still_forecast():
    weapon = ruled(GUN, *MANY_SORTS, Effect(Kind.HIT_ROLLS, "20"), shots="20D6", damage="2")
    salvos = [planned(weapon, bearers=60, victims=[(replace(SOLDIER, wounds=99), ())] * 60)]
    with pytest.raises(TooLargeError):
        exact_odds(salvos)
    assert expected_casualties(salvos) == (60, 60 * 99, True)


@pytest.mark.parametrize("effects", [(), MANY_SORTS[:3], MANY_SORTS[3:4], MANY_SORTS[4:]])
def test_the_estimate_of_a_large_attack_is_near_its_forecast(effects):
    weapon = ruled(GUN, *effects, damage="D3")
    victims = [(replace(SOLDIER, wounds=3, ignore_wounds=6), ())] * 20
    salvos = [planned(weapon, bearers=15, victims=victims)]
    odds, (slain, wounds) = exact_odds(salvos), estimates.casualties(salvos)
    assert slain == pytest.approx(odds.mean_slain, abs=1)
    assert wounds == pytest.approx(odds.mean_wounds, rel=0.1)
