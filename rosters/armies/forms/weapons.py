"""The weapons of the model that is open in the unit editor."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from rosters.armies.forms.fields import (
    AmountField,
    LineField,
    ModifierField,
    NumberField,
    ProseField,
    StrengthField,
)
from rosters.armies.rules.places import Sort, entries
from rosters.armies.rules.rewording import context_of, reworded
from rules.klaisus.armies import (
    Army,
    Unit,
    Weapon,
    WeaponType,
)
from rules.klaisus.effects.rules import Rule

MAX_WEAPONS = 50


class WeaponForm(forms.Form):
    name = LineField(_("Name of the weapon"))
    type = forms.TypedChoiceField(
        label=pgettext_lazy("weapon", "Type"),
        choices=lambda: [(kind.value, kind.label) for kind in WeaponType],
        coerce=WeaponType,
        initial=WeaponType.RAPID_FIRE.value,
    )
    range = NumberField(pgettext_lazy("weapon", "Range"), most=999, initial=24, required=False)
    shots = AmountField(pgettext_lazy("weapon", "Shots"))
    strength = StrengthField(_("Strength"))
    ap = ModifierField(_("AP"), [0, -1, -2, -3, -4, -5, -6])
    damage = AmountField(_("Damage"))
    count = NumberField(_("Number per model"), least=1, initial=1)
    profile_of = LineField(
        _("One profile of"),
        required=False,
        help_text=_("Profiles that name the same weapon here are used one at a time."),
    )
    text = ProseField(_("Its rule, as the datasheet words it"))
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    """The name of the weapon that filled the row, whose rule's effects it keeps."""

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("type") is WeaponType.MELEE:
            data["range"] = 0
        elif "range" in data and not data["range"]:
            self.add_error("range", gettext("A ranged weapon needs a range."))
        return data

    def weapon(self, known: Sequence[Weapon], army: Army, unit: Unit) -> Weapon:
        """A text that one of the ``known`` weapons has comes with the effects that it has there."""
        data = self.cleaned_data
        values = {name: data[name] for name in Weapon.__struct_fields__ if name in self.fields}
        text = data["text"].split()
        alike = [one for one in known if row_of(one)["text"].split() == text]
        namesakes = [one for one in (*alike, *known) if one.name == data["was"]]
        weapon = replace(namesakes[0], **values) if namesakes else Weapon(**values)
        rule = weapon.rule or (alike[0].rule if text and alike else None) or Rule()
        context = context_of(army, Sort.WEAPON, unit, weapon)
        rule = reworded(rule, data["text"], context)
        return replace(weapon, rule=None if rule == Rule() else rule)


def row_of(weapon: Weapon) -> dict[str, Any]:
    """What a ``WeaponForm`` shows for it."""
    values = {name: one for name, one in asdict(weapon).items() if name in WeaponForm.base_fields}
    return values | {"text": weapon.rule.text if weapon.rule else "", "was": weapon.name}


def armoury(army: Army) -> list[Weapon]:
    """Every weapon that the army has already, so that none needs typing twice."""
    weapons = {one.weapon.name: one.weapon for one in entries(army) if one.weapon}
    return [weapons[name] for name in sorted(weapons, key=str.casefold)]


WeaponFormSet = forms.formset_factory(
    WeaponForm,
    extra=0,
    can_delete=True,
    max_num=MAX_WEAPONS,
    absolute_max=MAX_WEAPONS + 1,
    validate_max=True,
)
