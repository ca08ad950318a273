"""What weapon rules are read as."""

import pytest

from rules.klaisus.effects.effect import Contact, Effect, Step, Trigger, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.reader import read_rule

HIT_6 = Trigger(step=Step.HIT, face=6)
NATURAL_HIT_6 = Trigger(step=Step.HIT, face=6, unmodified=True)
HIT_1 = Trigger(step=Step.HIT, face=1, or_less=True)
WOUND_6 = Trigger(step=Step.WOUND, face=6)
NATURAL_WOUND_6 = Trigger(step=Step.WOUND, face=6, unmodified=True)
CHARGED = When(contact=(Contact.CHARGED,))


def against(*keywords):
    return When(enemy_has=(keywords,))


def unless(*keywords):
    return When(enemy_lacks=keywords)


CLAUSES = {
    "The bearer makes D3 additional attacks with this weapon.": [Effect(Kind.EXTRA_ATTACKS, "D3")],
    "A model armed with two hooks gains an extra attack with them.": [
        Effect(Kind.EXTRA_ATTACKS, "1", when=When(paired=True))
    ],
    "At most two attacks can be made with it.": [Effect(Kind.MOST_ATTACKS, "2")],
    "Make 2 hit rolls for each attack.": [Effect(Kind.HIT_ROLLS, "2")],
    "Against units of 8 or more models, its Type becomes Heavy 2D6.": [
        Effect(Kind.SHOTS, "2D6", when=When(enemy_least_models=8))
    ],
    "Roll two dice for the number of shots and keep the higher.": [Effect(Kind.BETTER_SHOTS)],
    "It can be thrown only once per game.": [Effect(Kind.ONCE_A_BATTLE)],
    "It can only be used if the wielder charged.": [Effect(Kind.ONLY_WHEN, when=CHARGED)],
    "It can't be fired if the firer moved.": [Effect(Kind.ONLY_WHEN, when=When(moved=False))],
    "It doesn't need line of sight.": [Effect(Kind.NEEDS_NO_SIGHT)],
    "It may fire at a character even when he is not the nearest enemy.": [
        Effect(Kind.PICKS_CHARACTERS)
    ],
    'It may be used while within 1" of an enemy.': [Effect(Kind.FIRES_IN_COMBAT)],
    "-1 to hit.": [Effect(Kind.HIT_MODIFIER, "-1")],
    "It hits automatically.": [Effect(Kind.AUTO_HIT)],
    "It always hits on 3+, irrespective of modifiers.": [
        Effect(Kind.HITS_ON, "3"),
        Effect(Kind.IGNORES_HIT_MODIFIERS),
    ],
    "In Overwatch it always hits on 4+.": [Effect(Kind.OVERWATCH_HITS_ON, "4")],
    "Re-roll hit and wound rolls of 1.": [
        Effect(Kind.HIT_REROLL, "ones"),
        Effect(Kind.WOUND_REROLL, "ones"),
    ],
    "Failed hit rolls may be re-rolled.": [Effect(Kind.HIT_REROLL, "failed")],
    "Re-roll the wound roll.": [Effect(Kind.WOUND_REROLL, "any")],
    "It suffers no penalty for moving and shooting it.": [Effect(Kind.NO_MOVE_PENALTY)],
    "An unmodified hit roll of 6 scores 2 extra hits.": [
        Effect(Kind.EXTRA_HITS, "2", NATURAL_HIT_6)
    ],
    "Each hit roll of 6 scores 3 hits.": [Effect(Kind.EXTRA_HITS, "2", HIT_6)],
    "Each hit roll of 6+ gives 1 extra attack with this weapon.": [
        Effect(Kind.FURTHER_ATTACKS, "1", HIT_6)
    ],
    "A hit roll of 6+ wounds automatically.": [Effect(Kind.AUTO_WOUND, on=HIT_6)],
    "On a 1 to hit, the firer is killed.": [Effect(Kind.BEARER_SLAIN, on=HIT_1)],
    "For every 1 to hit, the firer takes a mortal wound.": [
        Effect(Kind.BEARER_WOUNDED, "1", HIT_1)
    ],
    "If you roll any 1 to hit, the firer takes D3 mortal wounds.": [
        Effect(Kind.BEARER_WOUNDED_ONCE, "D3", HIT_1)
    ],
    "It has Strength x2 on a turn in which the wielder charged.": [
        Effect(Kind.STRENGTH, "x2", when=CHARGED)
    ],
    "This weapon inflicts no damage.": [Effect(Kind.NO_DAMAGE)],
    "Wound rolls of 6+ are resolved at AP -3.": [Effect(Kind.AP, "3", WOUND_6)],
    "A wound roll of 6+ inflicts 1 mortal wound in addition to its damage.": [
        Effect(Kind.MORTAL_WOUNDS, "1", WOUND_6)
    ],
    "An unmodified wound roll of 6 inflicts D3 mortal wounds instead of its damage.": [
        Effect(Kind.MORTAL_WOUNDS_INSTEAD, "D3", NATURAL_WOUND_6)
    ],
    "Improve its AP and Damage by 1.": [
        Effect(Kind.AP_MODIFIER, "-1"),
        Effect(Kind.DAMAGE_MODIFIER, "1"),
    ],
    "This weapon ignores cover. Invulnerable saves cannot be made against it.": [
        Effect(Kind.IGNORES_COVER),
        Effect(Kind.IGNORES_INVULNERABLE),
    ],
    "Against a VEHICLE, this weapon has Damage 3.": [
        Effect(Kind.DAMAGE, "3", when=against("VEHICLE"))
    ],
    "Within half range, roll two dice for damage and discard the lower.": [
        Effect(Kind.BETTER_DAMAGE, when=When(half_range=True))
    ],
    "Damage results lower than 3 count as 3.": [Effect(Kind.LEAST_DAMAGE, "3")],
    "Roll D3 hit rolls for each attack.": [Effect(Kind.HIT_ROLLS, "D3")],
    "A natural wound roll of 3+ always succeeds.": [Effect(Kind.ALWAYS_WOUNDS_ON, "3")],
    "It ignores negative hit modifiers.": [Effect(Kind.IGNORES_HIT_PENALTIES)],
    "Ignore any or all modifiers to hit rolls.": [Effect(Kind.IGNORES_HIT_PENALTIES)],
    "Its bearer gains a 5+ invulnerable save in melee.": [
        Effect(Kind.INVULNERABLE, "5", when=When(melee=True))
    ],
    "+1 to hit if the firer's unit did not move.": [
        Effect(Kind.HIT_MODIFIER, "1", when=When(unit_moved=False))
    ],
    "A natural 6 to hit automatically hits and wounds.": [
        Effect(Kind.AUTO_WOUND, on=NATURAL_HIT_6),
        Effect(Kind.SIXES_HIT),
    ],
    "Excess damage spills over.": [Effect(Kind.DAMAGE_CARRIES_OVER)],
}

JOINED = {
    "Against vehicles, monsters or bikers, add 1 to wound rolls.": [
        Effect(Kind.WOUND_MODIFIER, "1", when=against("VEHICLE", "MONSTER", "BIKER"))
    ],
    "It has Damage 2 against IRON LEGION INFANTRY.": [
        Effect(Kind.DAMAGE, "2", when=When(enemy_has=(("IRON LEGION",), ("INFANTRY",))))
    ],
    "Against a PSYKER, it has Damage 2 and ignores cover.": [
        Effect(Kind.DAMAGE, "2", when=against("PSYKER")),
        Effect(Kind.IGNORES_COVER, when=against("PSYKER")),
    ],
    "It ignores cover, and on a 6 to wound it has AP -2.": [
        Effect(Kind.IGNORES_COVER),
        Effect(Kind.AP, "2", WOUND_6),
    ],
    "+1 to hit against enemies that can fly. Otherwise, -1 to hit.": [
        Effect(Kind.HIT_MODIFIER, "1", when=against("FLY")),
        Effect(Kind.HIT_MODIFIER, "-1", when=unless("FLY")),
    ],
    "In melee, +1 to hit against a SWARM; otherwise -1 to hit.": [
        Effect(Kind.HIT_MODIFIER, "1", when=When(melee=True, enemy_has=(("SWARM",),))),
        Effect(Kind.HIT_MODIFIER, "-1", when=When(melee=True, enemy_lacks=("SWARM",))),
    ],
    "It wounds on 3+ unless the target is a MONSTER, in which case it has Strength 5.": [
        Effect(Kind.WOUNDS_ON, "3", when=unless("MONSTER")),
        Effect(Kind.STRENGTH, "5", when=against("MONSTER")),
    ],
    "+1 to wound. Against a BEAST, +2 to wound instead.": [
        Effect(Kind.WOUND_MODIFIER, "1", when=unless("BEAST")),
        Effect(Kind.WOUND_MODIFIER, "2", when=against("BEAST")),
    ],
    "On a 6 to wound, it has AP -2 instead.": [Effect(Kind.AP, "2", WOUND_6)],
    "Make only one attack with it. This is in addition to its normal attacks.": [
        Effect(Kind.EXTRA_ATTACKS, "1"),
        Effect(Kind.MOST_ATTACKS, "1"),
    ],
    "After the rider has made his attacks, you may attack with his wolf."
    " Make 3 extra attacks using it.": [
        Effect(Kind.EXTRA_ATTACKS, "3"),
        Effect(Kind.MOST_ATTACKS, "3"),
    ],
    "Pick either or both profiles. If you use both, subtract 1 from hit rolls.": [
        Effect(Kind.BOTH_PROFILES)
    ],
    "If it is mounted on a BIKER, change its type from Heavy to Assault.": [
        Effect(Kind.SHOOTS_AFTER_ADVANCE, when=When(has=(("BIKER",),))),
        Effect(Kind.NO_MOVE_PENALTY, when=When(has=(("BIKER",),), advanced=False)),
    ],
    "Against a BEAST, a 4+ to wound deals an extra mortal wound."
    " On a 6, it deals 3 mortal wounds instead.": [
        Effect(Kind.MORTAL_WOUNDS, "1", Trigger(step=Step.WOUND, face=4), against("BEAST")),
        Effect(Kind.GREATER_MORTAL_WOUNDS, "3", WOUND_6, against("BEAST")),
    ],
    "Pick one profile.": [],
}

GLOSSARY = {
    "Plague Weapon.": [Effect(Kind.WOUND_REROLL, "ones")],
    "Poisoned Weapon (pg. 5)": [
        Effect(Kind.WOUNDS_ON, "4", when=unless("VEHICLE")),
        Effect(Kind.WOUNDS_ON, "6", when=against("VEHICLE")),
    ],
    "poisoned weapon (2+)": [
        Effect(Kind.WOUNDS_ON, "2", when=unless("VEHICLE")),
        Effect(Kind.WOUNDS_ON, "6", when=against("VEHICLE")),
    ],
    "Blast": [
        Effect(Kind.LEAST_SHOTS, "3", when=When(enemy_least_models=6, enemy_most_models=10)),
        Effect(Kind.FULL_SHOTS, when=When(enemy_least_models=11)),
    ],
}


@pytest.mark.parametrize(("text", "effects"), {**CLAUSES, **JOINED, **GLOSSARY}.items())
def test_a_text_is_read_whole(text, effects):
    rule = read_rule(text)
    assert (list(rule.effects), rule.reminders) == (effects, ())


@pytest.mark.parametrize(
    "text",
    [
        "SUBTRACT ONE FROM THIS WEAPON’S HIT ROLLS",
        "“Subtract 1 from\nthis weapons hit roll (page 12).”",
        "Subtarct 1 from this weapon's to-hit rolls",
        "\u200bSubract 1 from rolls to hit!",
    ],
)
def test_case_quotes_pages_and_slips_change_nothing(text):
    assert read_rule(text).effects == (Effect(Kind.HIT_MODIFIER, "-1"),)
