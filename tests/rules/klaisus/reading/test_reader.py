"""What is left as a reminder, what the context adds, and how long reading may take."""

import random

import pytest

from rules.klaisus.armies import WeaponType
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import rule_faults
from rules.klaisus.effects.reading import parser
from rules.klaisus.effects.reading.context import Context, Source
from rules.klaisus.effects.reading.grammar import GRAMMAR
from rules.klaisus.effects.reading.patterns import Slot, compiled, leaves
from rules.klaisus.effects.reading.reader import MOST_SENTENCES, read_rule
from rules.klaisus.effects.reading.terminals import Terminals
from rules.klaisus.effects.reading.words import sentences
from rules.klaisus.effects.rules import Reminder
from rules.klaisus.phases import Phase
from tests.rules.klaisus.reading.test_weapon_rules import CLAUSES, JOINED


@pytest.mark.parametrize(
    "text",
    [
        "Subtract 1 from hit rolls made by a model that this weapon has hurt.",
        "If the target is a PSYKER, it must subtract 1 from hit rolls.",
        "Add 1 to hit rolls at night.",
        "Add 1 to hit rolls for this weapon…",
        "Add 1 to hit rolls for this weapon...",
        "Add 1 to hit rolls against a",
        "Re-roll a failed hit roll.",
        "Re-roll one wound roll.",
        "It ignores cover and has Damage 2 against a VEHICLE.",
        "It has Damage 2 against WALKERS.",
        "It has Damage 2 against a VEHICLE and against a MONSTER.",
        "It has Damage 2 if the target has the DAEMON and MONSTER keywords.",
        "Add 1 to its AP.",
        "On a 6 to hit, it has AP -2.",
        "On a 1 to hit, it scores 2 hits.",
        "If you roll one or more hit rolls of 6, it deals an extra mortal wound.",
        "A wound roll of 6 inflicts D3 mortal wounds.",
        "Damage rolls of 1 count as 3.",
        "Add 50 to hit rolls.",
        "It can only be used against a VEHICLE.",
        "Pick either or both profiles.",
        "Against a VEHICLE.",
        # It may be about the target, about other attacks, or at the player's choice.
        "Add 1 to hit rolls against a BEAST if it Advanced.",
        "Against a BEAST, on a 1 to hit it is slain.",
        "Add 1 to hit rolls made for the bearer.",
        "A model using a ladder gets +1 to wound.",
        "If the bearer has two wounds, it ignores cover.",
        "You may subtract 1 from hit rolls and add 1 to its Damage.",
        "The bearer has a 5+ invulnerable save and +1 Toughness.",
        # The second sentence limits or replaces the first.
        "Make 1 extra attack with it. That attack hits automatically.",
        "Make 1 extra attack with it. At night, the bearer cannot.",
        "A 4+ to wound deals an extra mortal wound. At night, deal 2 mortal wounds instead of 1.",
        "A 6 to hit scores an extra hit. Ghosts are immune.",
        "Its bearer has a 5+ invulnerable save. At night, it is 4+ instead.",
        "It hits automatically. This does not work in the rain.",
        "It hits automatically. It ignores cover. This ability is lost at night.",
        "It wounds on 2+. Against stone, this weapon wounds on 5+.",
        "Add 1 to hit rolls. At night, add 2 instead.",
        "Pick either or both profiles. If you use both, subtract 2 from hit rolls.",
        "A 4+ to hit scores an extra hit. A 6 to hit scores D3 extra hits instead.",
        # The second depends on the first.
        "The bearer may pray. Add 1 to hit rolls.",
        "Add 1 to hit rolls at night. Otherwise, subtract 1 from this weapon's hit rolls.",
        "Once per battle, the bearer may pray. This weapon has Damage 3.",
        "One of the following holds. This weapon ignores cover. This weapon has Damage 3.",
    ],
)
def test_what_is_not_understood_whole_is_left_whole(text):
    rule = read_rule(text)
    assert rule.effects == ()
    assert " ".join(reminder.text for reminder in rule.reminders) == text


def test_sentences_that_stand_alone_are_applied_around_a_reminder():
    howl = "It howls in the Morale phase."
    rule = read_rule(f"This weapon ignores cover. The bearer howls. {howl} This weapon has AP -1.")
    assert rule.effects == (Effect(Kind.IGNORES_COVER), Effect(Kind.AP, "1"))
    assert rule.reminders == (Reminder("The bearer howls."), Reminder(howl, Phase.MORALE))


def test_a_grenade_stays_harmless_when_what_it_does_instead_is_unread():
    rule = read_rule("It does no damage. Instead, its target is dazzled.")
    assert rule.effects == (Effect(Kind.NO_DAMAGE),)
    assert rule.reminders == (Reminder("Instead, its target is dazzled."),)


def test_a_sentence_that_may_share_the_condition_before_it_is_not_applied():
    rule = read_rule("Against a VEHICLE, add 1 to wound rolls. Also, add 1 to the Damage.")
    assert [effect.kind for effect in rule.effects] == [Kind.WOUND_MODIFIER]
    assert rule.reminders == (Reminder("Also, add 1 to the Damage."),)


@pytest.mark.parametrize(
    ("text", "context", "effect"),
    [
        (
            "Old Tom may re-roll hit rolls of 1 with his rusty hook.",
            Context(bearers=["Old Tom"], weapons=["Rusty hook"]),
            Effect(Kind.HIT_REROLL, "ones"),
        ),
        (
            "It has Damage 2 against Walkers.",
            Context(keywords=["WALKER"]),
            Effect(Kind.DAMAGE, "2", when=When(enemy_has=(("WALKER",),))),
        ),
        (
            "This weapon's hot profile ignores cover.",
            Context(weapons=["Ray gun (hot)"]),
            Effect(Kind.IGNORES_COVER),
        ),
        (
            "Its rusty hooks have AP -1.",
            Context(Source.ABILITY, weapons=["Rusty hook"]),
            Effect(Kind.AP, "1", when=When(weapons=("Rusty hook",))),
        ),
        ("See Searing (pg 3).", Context(rules={"Searing": "It has AP -1."}), Effect(Kind.AP, "1")),
    ],
)
def test_names_are_read_from_the_context(text, context, effect):
    assert read_rule(text, context).effects == (effect,)
    assert read_rule(text, Context(context.source)).effects == ()


def test_a_change_to_another_type_of_weapon_is_left():
    text = "Its Type becomes Heavy 3 against a SWARM."
    assert read_rule(text, Context(weapon_type=WeaponType.HEAVY)).applied
    assert not read_rule(text, Context(weapon_type=WeaponType.ASSAULT)).applied


def test_the_rosters_rule_comes_before_the_glossary():
    context = Context(rules={"Plague Weapon": "It has AP -1.", "Blast": "The gun is loud."})
    rule = read_rule("Plague Weapon, Blast", context)
    assert (rule.effects, rule.reminders) == (
        (Effect(Kind.AP, "1"),),
        (Reminder("The gun is loud."),),
    )


def test_the_glossary_stands_in_for_a_rosters_unread_account_of_the_same_rule():
    lore = "Big guns have a minimum of 3 shots at 6 to 10 foes. At 11 or more, use their maximum."
    assert read_rule("Blast", Context(rules={"Blast": lore})) == read_rule("Blast")


@pytest.mark.parametrize(
    ("gear", "applied"), [("spearknife", True), ("knifetowershield", False), ("", False)]
)
def test_an_exception_for_wargear_is_settled_by_what_the_bearer_carries(gear, applied):
    text = "Make 1 extra attack with it unless the bearer is equipped with a shield."
    assert bool(read_rule(text, Context(gear=gear)).effects) is applied


def test_a_gun_gains_no_shot_from_a_rule_for_fights():
    text = "Whenever the bearer fights, it gets an extra attack with this weapon."
    [effect] = read_rule(text, Context(weapon_type=WeaponType.PISTOL)).effects
    assert effect.when == When(melee=True)


@pytest.mark.parametrize(
    "text",
    [
        "Invulnerable saves cannot be taken for this model.",
        'No invulnerable saves can be made for enemy units within 3" of this model.',
        "This unit gets +1 to hit against a BEAST if it Advanced.",
    ],
)
def test_an_ability_is_never_given_to_the_wrong_side(text):
    assert read_rule(text, Context(Source.ABILITY)).effects == ()


def test_rules_that_name_each_other_are_not_followed():
    rule = read_rule("Tick", Context(rules={"Tick": "Tock", "Tock": "Tick"}))
    assert rule.reminders == (Reminder("Tock"),)


def test_a_very_long_rule_is_left_by_its_name():
    rule = read_rule("Blast", Context(rules={"Blast": "It has AP -1. " * 1000}))
    assert (rule.effects, rule.reminders) == ((), (Reminder("Blast"),))


def test_every_slot_names_a_symbol():
    patterns = (leaf for phrase in GRAMMAR.phrases for leaf in leaves(phrase.pattern))
    used = {leaf.symbol for leaf in patterns if isinstance(leaf, Slot)}
    declared = {phrase.symbol for phrase in GRAMMAR.phrases} | Terminals.SYMBOLS
    assert used | {"clause", "qualifier", "link"} == declared


def test_a_pattern_with_an_unpaired_bracket_is_refused():
    with pytest.raises(ValueError, match="do not pair"):
        compiled("(hit | wound] roll")


@pytest.mark.parametrize("source", Source)
def test_shuffled_texts_give_valid_rules_and_lose_no_sentence(source):
    rng = random.Random(1)
    texts = [text.split() for text in (*CLAUSES, *JOINED)]
    for _ in range(300):
        first, second = rng.sample(texts, 2)
        text = " ".join(first[: rng.randint(0, len(first))] + second[rng.randint(0, 3) :])
        rule = read_rule(text, Context(source))
        assert rule_faults(rule) == []
        assert {reminder.text for reminder in rule.reminders} <= set(sentences(text))


@pytest.mark.parametrize(
    "piece",
    [
        "it ",
        "make 1 extra attack with it for it, ",
        "against VEHICLE or ",
        "it has AP -1 and ",
        "it ignores cover. ",
        "(",
    ],
)
@pytest.mark.parametrize("times", [3, 15, 40, 5000])
def test_steps_are_bounded_by_the_length_of_the_text(monkeypatch, piece, times):
    parsers = []

    class Counted(parser.Parser):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            parsers.append(self)

    monkeypatch.setattr("rules.klaisus.effects.reading.reader.Parser", Counted)
    text = piece * times + "glows."
    assert not read_rule(text).applied
    assert len(parsers) <= MOST_SENTENCES
    assert sum(each.steps for each in parsers) <= parser.STEPS_PER_WORD * len(text) / 2
