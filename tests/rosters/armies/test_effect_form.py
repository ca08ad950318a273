"""The form for one effect."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation

from rosters.armies.forms.effects import EffectForm
from rules.klaisus.effects import limits
from rules.klaisus.effects.effect import Contact, Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind

ELABORATE = Effect(
    Kind.MORTAL_WOUNDS,
    "D3",
    Trigger(step=Step.WOUND, face=6, unmodified=True),
    When(
        melee=False,
        cover=True,
        weapons=("Rifle, long", "Carbine"),
        weapon_types=("heavy",),
        enemy_has=(("VEHICLE", "MONSTER"), ("RAIDER",)),
        enemy_lacks=("FLY",),
        within=12,
        contact=(Contact.CHARGED,),
    ),
    Reach(whom=Whom.AURA, inches=6, wholly=True, keywords=(("WARDEN",),)),
    Until.END_OF_TURN,
)


def sent(effect=None, **typed):
    values = {field.html_name: field.value() for field in EffectForm(None, effect)}
    values = {name: one for name, one in values.items() if one is not None and one is not False}
    return values | {f"effect-{name}": value for name, value in typed.items()}


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_gives_a_valid_effect_that_the_form_shows_again(kind):
    form = EffectForm(sent(kind=kind, strength="x2", moved="True" * (kind is Kind.ONLY_WHEN)))
    assert form.is_valid(), form.errors
    assert limits.effect_faults(form.effect) == []
    again = EffectForm(sent(form.effect))
    assert again.is_valid()
    assert again.effect == form.effect


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_untouched_form_gives_back_its_effect(language):
    with translation.override(language):
        form = EffectForm(sent(ELABORATE))
        assert form.is_valid(), form.errors
    assert form.effect == ELABORATE


def test_a_keyword_typed_in_french_is_the_one_that_the_rules_read():
    with translation.override("fr"):
        form = EffectForm(sent(kind=Kind.AUTO_HIT, enemy_has="véhicule/monstre"))
        assert form.is_valid()
    assert form.effect.when.enemy_has == (("VEHICLE", "MONSTER"),)


def test_what_was_typed_for_another_kind_is_ignored():
    form = EffectForm(sent(kind=Kind.AUTO_HIT, number="many", amount="?", unmodified="on"))
    assert form.is_valid()
    assert form.effect == Effect(Kind.AUTO_HIT)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"kind": Kind.DAMAGE, "amount": "lots"}, "amount"),
        ({"kind": Kind.DAMAGE, "amount": "20D6"}, "amount"),
        ({"kind": Kind.MOST_ATTACKS, "number": "0"}, "number"),
        ({"kind": Kind.STRENGTH, "strength": "0"}, "strength"),
        ({"kind": Kind.EXTRA_HITS, "face": "7", "unmodified": True}, "face"),
        ({"kind": Kind.AUTO_HIT, "whom": "aura"}, "inches"),
        ({"kind": Kind.AUTO_HIT, "inches": "6"}, "whom"),
        ({"kind": Kind.AUTO_HIT, "within": "6", "beyond": "12"}, "within"),
        ({"kind": Kind.AUTO_HIT, "first_round": "99"}, "first_round"),
        ({"kind": Kind.ONLY_WHEN}, "kind"),
        ({"kind": Kind.ONCE_A_BATTLE, "within": "6"}, "within"),
        ({"kind": Kind.MORALE_REROLL, "half_range": "True"}, "half_range"),
        ({"kind": "", "within": "6"}, "kind"),
    ],
)
def test_a_mistake_is_marked_on_its_field_and_stays_there(typed, field):
    form = EffectForm(sent(**typed), required=False)
    assert list(form.errors) == [field]
    assert form.effect is None
    assert all(form[name].value() == value for name, value in typed.items())


def test_a_caller_can_require_an_end_and_offer_no_reach():
    options = {"reach": False, "ends": [Until.END_OF_PHASE]}
    assert list(EffectForm(sent(kind=Kind.AUTO_HIT), **options).errors) == ["until"]
    assert "effect-whom" not in str(EffectForm(None, **options))


def test_the_stylesheet_can_show_each_field_that_a_kind_asks_for():
    styles = Path(settings.STATICFILES_DIRS[0], "site/forms.css").read_text()
    asked = {field.name for field in EffectForm(None).asked()}
    assert set(re.findall(r'data-asks~="(\w+)"', styles)) == asked
