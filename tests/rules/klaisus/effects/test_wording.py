import pytest
from django.utils import translation

from rules.klaisus.effects import wording
from rules.klaisus.effects.effect import Contact, Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind, Topic, Value
from rules.klaisus.effects.wording import describe

VALUES = {Value.NONE: "", Value.REROLL: "ones"}
TEXTS = {
    "weapons": ("Axe",),
    "weapon_types": ("heavy",),
    "enemy_has": (("FLY",),),
    "enemy_lacks": ("FLY",),
    "has": (("FLY",),),
    "models": ("Leader",),
    "contact": tuple(Contact),
}


def conditions():
    for field, hint in When.__annotations__.items():
        values = (True, False) if hint == bool | None else (TEXTS.get(field, 3),)
        yield from (When(**{field: value}) for value in values)


@pytest.fixture(params=["en", "fr"])
def language(request):
    with translation.override(request.param):
        yield


def test_no_two_effects_read_alike(language):
    effects = [
        *(Effect(kind, VALUES.get(kind.takes, "3")) for kind in Kind),
        *(Effect(Kind.AUTO_HIT, when=when) for when in conditions()),
        *(Effect(Kind.AUTO_HIT, until=until) for until in Until),
        *(
            Effect(Kind.AUTO_HIT, to=Reach(whom=whom, enemy=enemy, inches=inches))
            for whom, inches in zip(Whom, (6, 6, 6, None), strict=True)
            for enemy in (True, False)
        ),
    ]
    phrases = {describe(effect) for effect in effects}
    assert len(phrases) == len(effects)
    assert not any("%" in phrase for phrase in phrases)


@pytest.mark.parametrize(
    ("label", "choices"),
    [
        (wording.kind_label, Kind),
        (wording.topic_label, Topic),
        (wording.condition_label, When.__struct_fields__),
        (wording.contact_label, Contact),
        (wording.step_label, Step),
        (wording.whom_label, Whom),
        (wording.until_label, Until),
    ],
)
def test_every_choice_of_a_form_has_a_label_of_its_own(language, label, choices):
    assert len({label(choice) for choice in choices}) == len(choices)


@pytest.mark.parametrize(
    ("effect", "english", "french"),
    [
        (
            Effect(Kind.BEARER_SLAIN, on=Trigger(step=Step.HIT, face=1, or_less=True)),
            "The bearer is slain on a hit roll of 1",
            "Le porteur est tué sur un jet de touche de 1",
        ),
        (
            Effect(Kind.AP, "3", Trigger(step=Step.WOUND, face=6), When(enemy_lacks=("FLY",))),
            "AP -3 on a wound roll of 6+, except against FLY",
            "PA -3 sur un jet de blessure de 6+, sauf contre FLY",
        ),
        (
            Effect(Kind.EXTRA_HITS, "D3", Trigger(step=Step.HIT, face=6, unmodified=True)),
            "D3 extra hits on an unmodified hit roll of 6",
            "D3 touches en plus sur un jet de touche non modifié de 6",
        ),
        (
            Effect(
                Kind.HIT_MODIFIER,
                "1",
                to=Reach(whom=Whom.CHOSEN, inches=6, keywords=(("GUARD",), ("BIKER", "BEAST"))),
                until=Until.END_OF_TURN,
            ),
            "One friendly GUARD (BIKER or BEAST) unit within 6″: +1 to hit, "
            "until the end of the turn",
            "Une unité GUARD (BIKER ou BEAST) amie à 6″ ou moins\xa0: +1 pour toucher, "
            "jusqu’à la fin du tour",
        ),
        (
            Effect(Kind.ONLY_WHEN, when=When(moved=False)),
            "Usable only if it did not move",
            "Utilisable seulement si elle ne s’est pas déplacée",
        ),
    ],
)
def test_an_effect_reads_as_one_phrase(effect, english, french):
    assert describe(effect) == english
    with translation.override("fr"):
        assert describe(effect) == french
