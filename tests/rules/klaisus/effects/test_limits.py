"""Whatever the limits accept, a battle can carry out."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.klaisus.effects import limits
from rules.klaisus.effects.effect import Contact, Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind, Value
from rules.klaisus.effects.rules import Power, Rule, Stratagem
from rules.klaisus.effects.wording import describe
from rules.klaisus.samples import sample_armies
from rules.klaisus.simulation import SIMULATOR, start

EXTREMES = {
    **{takes: [str(ends[0]), str(ends[-1]), "2"] for takes, ends in limits.VALUES.items()},
    Value.NONE: [""],
    Value.AMOUNT: ["0", "1", "D3", "6D6"],
    Value.STRENGTH: ["1", "-9", "x9", "+D6", "User"],
    Value.REROLL: ["ones", "failed", "any"],
}
CONDITIONS = {
    **{name: (ends[0], ends[-1]) for name, ends in limits.CONDITIONS.items()},
    **dict.fromkeys(("melee", "overwatch", "paired", "cover", "half_range"), (True, False)),
    **dict.fromkeys(("moved", "advanced"), (True, False)),
    **dict.fromkeys(("has", "enemy_has"), ((("INFANTRY",),), (("CHARACTER", "FLY"),))),
    "contact": ((Contact.CHARGED,),),
    "models": (("Warden",), ("Nobody",)),
}


def any_effect(random, kinds):
    while True:
        kind = random.choice(kinds)
        on = Trigger(
            step=random.choice(list(Step)),
            face=random.choice(limits.FACES),
            or_less=kind in limits.BACKFIRES,
            unmodified=random.random() < 0.3,
        )
        asked = random.sample(list(CONDITIONS), random.choice([0, 0, 1, 2]))
        to = Reach(
            whom=random.choice(list(Whom)),
            enemy=random.random() < 0.4,
            inches=random.choice([None, 1, 6, limits.INCHES[-1]]),
            wholly=random.random() < 0.2,
        )
        effect = Effect(
            kind,
            random.choice(EXTREMES[kind.takes]),
            on if kind in limits.TRIGGER_STEPS and random.random() < 0.7 else None,
            When(**{name: random.choice(CONDITIONS[name]) for name in asked}),
            to if random.random() < 0.3 else None,
            random.choice(list(Until)) if random.random() < 0.2 else None,
        )
        if not limits.effect_faults(effect):
            return effect


def odd_army(army, random):
    def rule(shape=Rule, kinds=tuple(Kind)):
        return shape(name="Odd", effects=tuple(any_effect(random, kinds) for _n in range(2)))

    def armed(model):
        kinds = sorted(limits.WEAPON_KINDS)
        return replace(
            model, weapons=tuple(replace(w, rule=rule(Rule, kinds)) for w in model.weapons)
        )

    units = tuple(
        replace(
            one, models=tuple(map(armed, one.models)), abilities=(rule(),), powers=(rule(Power),)
        )
        for one in army.units
    )
    return replace(army, units=units, abilities=(rule(),), stratagems=(rule(Stratagem),))


def test_every_valid_effect_has_words():
    random = Random(1)
    assert all(describe(any_effect(random, [kind])) for kind in Kind for _n in range(5))


@pytest.mark.parametrize(
    "effect",
    [
        Effect(Kind.HIT_MODIFIER, ""),
        Effect(Kind.HIT_MODIFIER, "٣"),
        Effect(Kind.INVULNERABLE, "1"),
        Effect(Kind.HIT_REROLL, "none"),
        Effect(Kind.AUTO_HIT, "1"),
        Effect(Kind.BEARER_SLAIN, on=Trigger(step=Step.HIT, face=6)),
        Effect(Kind.AP, "3", Trigger(step=Step.HIT, face=6)),
        Effect(Kind.AUTO_HIT, when=When(weapons=("Gun",) * (limits.MAX_WORDS + 1))),
    ],
)
def test_an_effect_that_means_nothing_is_found_wherever_it_is(effect):
    army = replace(sample_armies()[0], stratagems=(Stratagem(effects=(effect,)),))
    assert len(list(limits.faults_within({"armies": [army]}))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_battle_among_effects_at_their_limits_is_played_to_its_end(seed):
    random = Random(seed)
    armies = [odd_army(army, random) for army in sample_armies()]
    state = start(SIMULATOR.missions[seed % 3], random, armies=armies)
    state = replace(state, on_map=bool(seed % 2))
    players = SIMULATOR.strategies(state, at_random=SIMULATOR.camps)
    verdict = SIMULATOR.verdict(state, players, random)
    assert verdict.finished, verdict.traceback
