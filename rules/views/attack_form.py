"""One 40k attack, as the calculator and the ``odds attack`` command both ask for it."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.klaisus.amounts import Amount, amount
from rules.klaisus.armies import MAX_MODELS_IN_UNIT
from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.limits import rule_faults
from rules.klaisus.tallies import TooLargeError
from rules.views.typed_attack import TypedAttack

MAX_ATTACKS = 300
MAX_RULED_ATTACKS = 99
"""Of one weapon that has a rule, as on a datasheet."""
MAX_RULE_LENGTH = 1000
MAX_KEYWORDS_LENGTH = 300
MAX_DAMAGE = 24
MAX_CHARACTERISTIC = 40
MAX_MODIFIER = 6
MAX_EFFORT = 100_000
"""Of attacks × the unit's wounds × Damage, which is what the time taken grows with."""

AUTO, NONE = "auto", "none"


class AmountField(forms.CharField):
    def __init__(self, label: Any, highest: int) -> None:
        attrs = {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(label=label, max_length=12, widget=forms.TextInput(attrs))
        self.highest = highest

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            read = Amount((), int(text)) if text.isdecimal() else amount(text)
        except ValueError:
            raise forms.ValidationError(_("Give a number, or a roll such as D3 or 2D6.")) from None
        if not 1 <= read.highest <= self.highest:
            raise forms.ValidationError(
                _("It must come to between 1 and %(most)d."), params={"most": self.highest}
            )
        return text if read.dice else str(read.plus)


def _number(label: Any, highest: int, lowest: int = 1, **settings: Any) -> forms.Field:
    return forms.IntegerField(label=label, min_value=lowest, max_value=highest, **settings)


def _roll(label: Any, other: tuple[str, Any], highest: int = 6) -> forms.Field:
    """A roll needed. Its one ``other`` choice is read as None."""
    return forms.TypedChoiceField(
        label=label,
        choices=[other, *((face, f"{face}+") for face in range(1, highest + 1))],
        coerce=lambda text: None if text == other[0] else int(text),
    )


def _modifier(label: Any, highest: int = MAX_MODIFIER) -> forms.Field:
    """A list, because a phone's number pad has no minus sign."""
    steps = range(highest, -MAX_MODIFIER - 1, -1)
    return forms.IntegerField(
        label=label,
        min_value=-MAX_MODIFIER,
        max_value=highest,
        widget=forms.Select(choices=[(step, f"{step:+}" if step else "0") for step in steps]),
    )


def _reroll(label: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=lambda: [(kind.value, kind.label) for kind in Reroll], coerce=Reroll
    )


_NO_ROLL = (NONE, pgettext_lazy("saving throw", "None"))

DEFAULTS = {
    "weapons": 1,
    "ap": 0,
    "damage": 1,
    "models": 1,
    "wounds": 1,
    **dict.fromkeys(("save", "invulnerable", "ignore_wounds"), NONE),
    **dict.fromkeys(("hit_modifier", "wound_modifier", "save_modifier"), 0),
    **dict.fromkeys(("reroll_hits", "reroll_wounds", "reroll_saves"), Reroll.NONE),
}


class AttackForm(forms.Form):
    weapons = _number(pgettext_lazy("40k odds", "Weapons"), MAX_ATTACKS)
    attacks = AmountField(pgettext_lazy("40k odds", "Attacks each"), MAX_ATTACKS)
    skill = _roll(pgettext_lazy("40k odds", "Hits on"), (AUTO, pgettext_lazy("40k odds", "Auto")))
    strength = AmountField(pgettext_lazy("40k odds", "Strength"), MAX_CHARACTERISTIC)
    ap = _modifier(pgettext_lazy("40k odds", "AP"), highest=0)
    damage = AmountField(pgettext_lazy("40k odds", "Damage"), MAX_DAMAGE)

    models = _number(pgettext_lazy("40k odds", "Models"), MAX_MODELS_IN_UNIT)
    toughness = _number(pgettext_lazy("40k odds", "Toughness"), MAX_CHARACTERISTIC)
    wounds = _number(pgettext_lazy("40k odds", "Wounds each"), 99)
    save = _roll(pgettext_lazy("40k odds", "Save"), _NO_ROLL, highest=7)
    invulnerable = _roll(pgettext_lazy("40k odds", "Invulnerable"), _NO_ROLL)
    ignore_wounds = _roll(pgettext_lazy("40k odds", "Ignores wounds"), _NO_ROLL)
    cover = forms.BooleanField(label=_("In cover against shooting"), required=False)

    hit_modifier = _modifier(_("Hit modifier"))
    reroll_hits = _reroll(_("Re-roll hits"))
    wound_modifier = _modifier(_("Wound modifier"))
    reroll_wounds = _reroll(_("Re-roll wounds"))
    save_modifier = _modifier(_("Save modifier"))
    reroll_saves = _reroll(_("Re-roll saves"))
    wounded = _number(_("Wounds that one model has already lost"), 98, 0, required=False)
    overwatch = forms.BooleanField(label=pgettext_lazy("40k odds", "Overwatch"), required=False)

    rules = forms.CharField(
        label=_("Its text, in English"),
        max_length=MAX_RULE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3, "lang": "en", "spellcheck": "false"}),
    )
    target_keyword = forms.CharField(
        label=_("The target's keywords"),
        help_text=_("With commas between them. It has no others."),
        max_length=MAX_KEYWORDS_LENGTH,
        required=False,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )
    melee = forms.BooleanField(label=_("In close combat"), required=False)
    half_range = forms.BooleanField(label=_("Within half range"), required=False)
    charged = forms.BooleanField(label=_("The bearer charged"), required=False)

    def __init__(self, answers: Mapping[str, object]) -> None:
        super().__init__({**DEFAULTS, **answers}, label_suffix="")

    def clean_target_keyword(self) -> frozenset[str]:
        words = (" ".join(word.split()) for word in self.cleaned_data["target_keyword"].split(","))
        return frozenset(word.upper() for word in words if word)

    def clean(self) -> None:
        """A valid form has its ``attack`` and that attack's ``odds``."""
        if self.errors:
            return
        answers = self.cleaned_data
        self.attack = TypedAttack(dict(answers))
        for field, fault in list(self._contradictions()):
            self.add_error(field, fault)
        if self.errors:
            return
        volley = self.attack.plan.volley
        if volley.most_attacks > MAX_ATTACKS:
            raise forms.ValidationError(
                _("That is up to %(attacks)d attacks. The limit is %(most)d."),
                params={"attacks": volley.most_attacks, "most": MAX_ATTACKS},
            )
        damage = max((blow.damage.highest for blow in volley.blows), default=1)
        if volley.most_attacks * answers["models"] * answers["wounds"] * damage > MAX_EFFORT:
            raise forms.ValidationError(
                _("Too large: attacks × the unit's wounds × Damage must not pass %(most)d."),
                params={"most": MAX_EFFORT},
            )
        try:
            self.odds = self.attack.odds()
        except TooLargeError:
            raise forms.ValidationError(
                _("Too large to work out exactly with this rule. Try fewer attacks or models.")
            ) from None

    def _contradictions(self) -> Iterator[tuple[str, Any]]:
        answers, attack = self.cleaned_data, self.attack
        if (answers["wounded"] or 0) >= answers["wounds"]:
            yield "wounded", _("A model that has lost all its wounds is already slain.")
        if answers["melee"] and answers["overwatch"]:
            yield "overwatch", _("Overwatch is fired, so it cannot be a close combat attack.")
        if attack.needs_fixed_strength and not answers["strength"].isdecimal():
            yield "strength", _("This rule works on the bearer's Strength, so give a number.")
        each = int(answers["attacks"]) if answers["attacks"].isdecimal() else 0
        if attack.rule.effects and each > MAX_RULED_ATTACKS:
            text = _("With a rule, one weapon makes %(most)d attacks at most. Add weapons instead.")
            yield "attacks", text % {"most": MAX_RULED_ATTACKS}
        for fault in rule_faults(attack.rule)[:1]:
            yield "rules", fault.text
