"""What abilities and psychic powers are read as."""

from dataclasses import replace

import pytest

from rules.klaisus.effects.effect import Contact, Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.reader import read_rule
from rules.klaisus.phases import Phase

ABILITY = Context(
    Source.ABILITY,
    bearers=("Warden",),
    keywords=("<GUILD>", "WARDEN", "ASH WALKERS"),
    models={"Chief": ("Chief",)},
    items={"horn": ("Horn",)},
    bolt_weapons=("Boltlock",),
)
POWER = replace(ABILITY, source=Source.POWER)
SHOT = When(melee=False)


def aura(*keywords, inches=6, **more):
    return Reach(whom=Whom.AURA, inches=inches, keywords=keywords, **more)


ABILITIES = {
    "The Chief gains a 5+ invulnerable save against melee attacks.": [
        Effect(Kind.INVULNERABLE, "5", when=When(melee=True, models=("Chief",)))
    ],
    "Whenever a Warden loses a wound, roll a die. On a 4+ it is ignored.": [
        Effect(Kind.IGNORES_WOUNDS, "4")
    ],
    "Roll a die when this unit suffers a mortal wound; on a 6 it is ignored.": [
        Effect(Kind.IGNORES_MORTAL_WOUNDS, "6")
    ],
    "Subtract 1 from hit rolls that target Wardens.": [Effect(Kind.TO_BE_HIT, "-1")],
    "When shooting at this unit, subtract 1 from wound rolls.": [
        Effect(Kind.TO_BE_WOUNDED, "-1", when=SHOT)
    ],
    "Add 3 rather than 1 to its saves when it is in cover.": [Effect(Kind.COVER_MODIFIER, "2")],
    "Halve damage dealt to Wardens, rounding up.": [Effect(Kind.DAMAGE_HALVED)],
    "Wardens recover D3 wounds at the start of your turn.": [Effect(Kind.REGAINS_WOUNDS, "D3")],
    "At the start of your turn roll a die for each slain model in this unit. "
    "On a 4+ it returns to its unit.": [Effect(Kind.MODELS_RETURN, "4")],
    "During deployment Wardens can be set up in the sewers rather than on the battlefield. At the "
    'end of one of your Movement phases, set them up anywhere more than 8" from the enemy.': [
        Effect(Kind.ARRIVES_LATER, "8")
    ],
    "Wardens may shoot or charge after Falling Back.": [
        Effect(Kind.SHOOTS_AFTER_FALL_BACK),
        Effect(Kind.CHARGES_AFTER_FALL_BACK),
    ],
    'When Wardens Advance, add 6" to their Move characteristic rather than roll a die.': [
        Effect(Kind.FULL_ADVANCE)
    ],
    "Wardens re-roll charge rolls. If you do so, you may re-roll either or both dice.": [
        Effect(Kind.CHARGE_REROLL_EITHER)
    ],
    "If this unit has a horn, add 2 to its charge rolls.": [
        Effect(Kind.CHARGE_MODIFIER, "2", when=When(models=("Horn",)))
    ],
    "If Wardens charged, they get +1 Strength until the end of the turn.": [
        Effect(Kind.MODEL_STRENGTH_MODIFIER, "1", when=When(contact=(Contact.CHARGED,)))
    ],
    "Wardens fight first in the Fight phase.": [Effect(Kind.FIGHTS_FIRST)],
    "If this unit did not move, add 1 to its hit rolls.": [
        Effect(Kind.HIT_MODIFIER, "1", when=When(unit_moved=False))
    ],
    "If this model did not move, add 1 to its hit rolls.": [
        Effect(Kind.HIT_MODIFIER, "1", when=When(moved=False))
    ],
    'Wardens fire twice with Rapid Fire bolt weapons at 15".': [
        Effect(Kind.RAPID_FIRE_AT_FULL_RANGE, when=When(weapons=("Boltlock",), within=15))
    ],
    "On an unmodified hit roll of 6 for Wardens, that attack hits regardless of modifiers. "
    "Make 1 more hit roll at that target using the same weapon.": [
        Effect(Kind.SIXES_HIT),
        Effect(Kind.FURTHER_ATTACKS, "1", Trigger(step=Step.HIT, face=6, unmodified=True)),
    ],
    "From the third battle round, Wardens never take Morale tests.": [
        Effect(Kind.PASSES_MORALE, when=When(first_round=3))
    ],
    'Friendly <GUILD> INFANTRY or <GUILD> BIKER units wholly within 9" of him get +1 Attack.': [
        Effect(
            Kind.ATTACKS_MODIFIER,
            "1",
            to=aura(("<GUILD>",), ("INFANTRY", "BIKER"), inches=9, wholly=True),
        )
    ],
    'Friendly Ash Walkers may use his Leadership while they are within 6" of the Warden.': [
        Effect(Kind.LENDS_LEADERSHIP, to=aura(("ASH WALKERS",)))
    ],
    'While an enemy PSYKER is within 6" of a Warden, subtract 2 from its Psychic tests.': [
        Effect(Kind.CAST_MODIFIER, "-2", to=aura(("PSYKER",), enemy=True))
    ],
    "All INFANTRY units gain this ability. Such units can re-roll Morale tests.": [
        Effect(Kind.MORALE_REROLL, when=When(has=(("INFANTRY",),)))
    ],
    "The Warden can never be your Warlord.": [],
}


@pytest.mark.parametrize(("text", "effects"), ABILITIES.items())
def test_an_ability_is_read_whole(text, effects):
    rule = read_rule(text, ABILITY)
    assert (list(rule.effects), rule.reminders) == (effects, ())


@pytest.mark.parametrize(
    "text",
    [
        'Add 1 to hit rolls for this model while it is within 6" of a friendly CHARACTER.',
        "While a friendly unit is within 3\" of the bearer, add 1 to the bearer's Attacks.",
        'Friendly models within 6" of this model have a 5+ invulnerable save.',
        "Friendly units have a 5+ invulnerable save.",
        "Each time this model makes an attack, subtract 1 from the saving throw.",
        "Each time this model makes an attack, halve the damage inflicted, rounding up.",
        "If this unit has a horn, add 1 to its hit rolls.",
        "This model has a 3+ invulnerable save until the end of the turn.",
        "Once per battle, this unit can re-roll hit rolls.",
        "Roll a die when this model loses a wound.",
        "Roll a die when this model loses its last wound. On a 4+ it is ignored.",
        "Add 1 to hit rolls for this unit in the Morale phase.",
        "Add 1 to this model's Attacks when targeting a CHARACTER.",
        "This unit can re-roll Morale tests. BEASTS are not affected.",
        'Pick an enemy unit within 6". Add 1 to hit rolls for this model.',
        "During deployment, you can set up this unit in a cart rather than on the battlefield.",
        "This unit holds an objective marker even if it is outnumbered.",
    ],
)
def test_what_the_engine_would_get_wrong_is_left_whole(text):
    rule = read_rule(text, ABILITY)
    assert rule.effects == ()
    assert " ".join(reminder.text for reminder in rule.reminders) == text


def test_a_save_survives_a_sentence_that_only_forbids_stacking():
    text = "Wardens have a 5+ invulnerable save. This ability does not stack with a banner."
    rule = read_rule(text, ABILITY)
    assert (rule.effects, len(rule.reminders)) == ((Effect(Kind.INVULNERABLE, "5"),), 1)


@pytest.mark.parametrize(("known", "applied"), [(("Boltlock",), True), ((), True), (None, False)])
def test_a_rule_for_bolt_weapons_needs_the_list_of_them(known, applied):
    text = 'Wardens fire twice with Rapid Fire bolt weapons at 18".'
    rule = read_rule(text, replace(ABILITY, bolt_weapons=known))
    assert rule.applied is applied
    assert all(effect.when.weapons for effect in rule.effects)


def test_an_ability_gives_a_picked_unit_effects_at_its_moment():
    text = (
        'In your Command phase pick a friendly unit within 3" of the Warden. '
        "Until your next turn, that unit gets +1 Toughness and can re-roll charge rolls."
    )
    rule, to = read_rule(text, ABILITY), Reach(whom=Whom.CHOSEN, inches=3)
    assert rule.phase is Phase.MOVEMENT
    assert rule.effects == (
        Effect(Kind.TOUGHNESS_MODIFIER, "1", to=to, until=Until.NEXT_TURN),
        Effect(Kind.CHARGE_REROLL, to=to, until=Until.NEXT_TURN),
    )


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        (
            'Sear has a warp charge of 5. The nearest enemy unit within 9" takes 2 mortal wounds.',
            Effect(
                Kind.SUFFERS_MORTAL_WOUNDS, "2", to=Reach(whom=Whom.CLOSEST, enemy=True, inches=9)
            ),
        ),
        (
            'Pick an enemy unit within 9". Until your next Psychic phase, it has -1 Leadership.',
            Effect(
                Kind.LEADERSHIP_MODIFIER,
                "-1",
                to=Reach(whom=Whom.CHOSEN, enemy=True, inches=9),
                until=Until.NEXT_PHASE,
            ),
        ),
    ],
)
def test_a_power_is_read_whole(text, effect):
    rule = read_rule(text, POWER)
    assert (rule.effects, rule.reminders) == ((effect,), ())


@pytest.mark.parametrize(
    "text",
    [
        'Pick a friendly unit within 9". That unit has a 5+ invulnerable save.',
        'Until the end of the turn, friendly units within 6" of the psyker get +1 Attack.',
    ],
)
def test_a_power_with_no_end_or_a_moving_aura_is_left(text):
    rule = read_rule(text, POWER)
    assert (rule.effects, rule.applied) == ((), False)
