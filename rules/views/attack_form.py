"""One 40k attack, as the calculator and the ``odds attack`` command both ask for it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.klaisus.amounts import Amount, amount
from rules.klaisus.armies import MAX_MODELS_IN_UNIT
from rules.klaisus.attacks import Reroll, hit_need
from rules.klaisus.volleys import Blow, Target, Throw, Volley

MAX_ATTACKS = 300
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

    def clean(self, value: Any) -> Amount:
        text = super().clean(value)
        try:
            read = Amount((), int(text)) if text.isdecimal() else amount(text)
        except ValueError:
            raise forms.ValidationError(_("Give a number, or a roll such as D3 or 2D6.")) from None
        if not 1 <= read.highest <= self.highest:
            raise forms.ValidationError(
                _("It must come to between 1 and %(most)d."), params={"most": self.highest}
            )
        return read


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

    def __init__(self, answers: Mapping[str, object]) -> None:
        super().__init__({**DEFAULTS, **answers}, label_suffix="")

    def clean(self) -> None:
        if self.errors:
            return
        answers, volley = self.cleaned_data, self.volley
        if (answers["wounded"] or 0) >= answers["wounds"]:
            self.add_error("wounded", _("A model that has lost all its wounds is already slain."))
        if volley.most_attacks > MAX_ATTACKS:
            raise forms.ValidationError(
                _("That is up to %(attacks)d attacks. The limit is %(most)d."),
                params={"attacks": volley.most_attacks, "most": MAX_ATTACKS},
            )
        effort = (
            volley.most_attacks * answers["models"] * answers["wounds"] * answers["damage"].highest
        )
        if effort > MAX_EFFORT:
            raise forms.ValidationError(
                _("Too large: attacks × the unit's wounds × Damage must not pass %(most)d."),
                params={"most": MAX_EFFORT},
            )

    @property
    def volley(self) -> Volley:
        answers = self.cleaned_data
        return Volley(
            weapons=answers["weapons"],
            shots=Throw(answers["attacks"]),
            hit=hit_need(
                answers["skill"],
                answers["hit_modifier"],
                answers["reroll_hits"],
                auto_hit=answers["skill"] is None,
                overwatch=answers["overwatch"],
            ),
            strength=answers["strength"],
            blow=Blow(ap=Throw(Amount((), -answers["ap"])), damage=Throw(answers["damage"])),
            wound_modifier=answers["wound_modifier"],
            wound_reroll=answers["reroll_wounds"],
            cover=answers["cover"],
        )

    @property
    def targets(self) -> list[Target]:
        """The first model, which may be wounded, then the others."""
        answers = self.cleaned_data
        wounds = answers["wounds"]
        groups = ((1, wounds - (answers["wounded"] or 0)), (answers["models"] - 1, wounds))
        return [
            Target(
                count=count,
                wounds=left,
                toughness=answers["toughness"],
                save=answers["save"],
                invulnerable=answers["invulnerable"],
                ignore_wounds=answers["ignore_wounds"],
                save_modifier=answers["save_modifier"],
                save_reroll=answers["reroll_saves"],
            )
            for count, left in groups
            if count
        ]
