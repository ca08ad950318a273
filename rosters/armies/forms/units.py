"""The unit editor: the unit itself, and one of its kinds of model with that model's weapons.

One kind at a time keeps the page short, and any unit under Django's limit on posted fields.
"""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from rosters.armies.forms.fields import (
    AmountField,
    KeywordsField,
    LineField,
    NamesField,
    NumberField,
    RollField,
)
from rosters.armies.forms.weapons import WeaponFormSet, armoury, row_of
from rosters.armies.rules.rewording import following_rename
from rosters.editing import EditingForm
from rules.klaisus.armies import (
    MAX_MODELS_IN_UNIT,
    Army,
    Keyword,
    Model,
    Role,
    Unit,
)
from rules.klaisus.keywords import keyword_label

MIN_BASE, MAX_BASE = 20, 170

_BLANK_MODEL = Model(
    name="",
    count=5,
    move=6,
    weapon_skill=4,
    ballistic_skill=4,
    strength=3,
    toughness=3,
    wounds=1,
    attacks="1",
    leadership=7,
    save=5,
)
_BLANK_UNIT = Unit(
    name="", power_level=5, role=Role.TROOPS, keywords=(Keyword.INFANTRY.value,), models=()
)


class ModelKindForm(forms.Form):
    name = LineField(_("Name of the model"), required=False)
    count = NumberField(_("How many"), most=MAX_MODELS_IN_UNIT)
    move = NumberField(pgettext_lazy("datasheet", "M"))
    weapon_skill = RollField(pgettext_lazy("datasheet", "WS"))
    ballistic_skill = RollField(pgettext_lazy("datasheet", "BS"))
    strength = NumberField(pgettext_lazy("datasheet", "S"), least=1)
    toughness = NumberField(pgettext_lazy("datasheet", "T"), least=1)
    wounds = NumberField(pgettext_lazy("datasheet", "W"), least=1)
    attacks = AmountField(pgettext_lazy("datasheet", "A"))
    leadership = NumberField(pgettext_lazy("datasheet", "Ld"))
    save = RollField(pgettext_lazy("datasheet", "Sv"))
    invulnerable = RollField(_("Invulnerable save"))
    ignore_wounds = RollField(_("Ignores a wound on"))
    casts = NumberField(_("Powers manifested a turn"), most=9)
    denials = NumberField(_("Powers denied a turn"), most=9)
    wargear = NamesField(_("Other wargear"))
    base = NumberField(
        _("Base, in millimetres"),
        least=MIN_BASE,
        most=MAX_BASE,
        required=False,
        help_text=_("Its diameter, for battles on the on-screen map."),
    )

    def clean_base(self) -> int:
        return self.cleaned_data["base"] or _BLANK_MODEL.base

    def profile(self) -> list[forms.BoundField]:
        return [self[name] for name in list(self.fields)[2:11]]

    def abilities(self) -> list[forms.BoundField]:
        return [self[name] for name in list(self.fields)[11:-2]]


class UnitForm(EditingForm):
    """``kind`` is the place of the open model. Past the last, it adds one like the first."""

    numbered = (("weapons-",),)

    name = LineField(_("Name of the unit"))
    power_level = NumberField(_("Power Level"), most=999)
    role = forms.TypedChoiceField(
        label=_("Battlefield role"),
        choices=lambda: [(role.value, role.label) for role in Role],
        coerce=Role,
    )
    keywords = forms.MultipleChoiceField(
        label=_("Keywords"),
        choices=lambda: [(word.value, keyword_label(word)) for word in Keyword],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    other_keywords = KeywordsField(_("Other keywords"))
    factions = KeywordsField(_("Faction keywords"))

    def __init__(self, data: Any, army: Army, unit: Unit | None, kind: int) -> None:
        self.army = army
        self.before = unit = unit or _BLANK_UNIT
        self.kind = min(kind, len(unit.models))
        others = tuple(word for word in unit.keywords if word not in list(Keyword))
        super().__init__(data, initial={**asdict(unit), "other_keywords": others})
        for place, other in enumerate(unit.models):
            if place != self.kind:
                self.fields[f"count_{place}"] = NumberField(
                    other.name, most=MAX_MODELS_IN_UNIT, initial=other.count, required=False
                )
        self.opened = self._opened()
        self.model = ModelKindForm(data, prefix="model", initial=asdict(self.opened))
        weapons = None if self.is_bound else [row_of(weapon) for weapon in self.opened.weapons]
        self.weapons = WeaponFormSet(data, prefix="weapons", initial=weapons)

    @property
    def parts(self) -> list[forms.BaseForm]:
        return [self.model, self.weapons.management_form, *self.weapons]

    def name_of(self, field: forms.BoundField) -> str:
        if field.form is self or field.name == "name":
            return str(field.label)
        return f"{field.form.initial.get('name', '')} · {field.label}"

    def other_kinds(self) -> list[tuple[int, Model, forms.BoundField]]:
        kinds = enumerate(self.before.models)
        return [(at, model, self[f"count_{at}"]) for at, model in kinds if at != self.kind]

    def clean(self) -> dict[str, Any]:
        if not all([self.model.is_valid(), self.weapons.is_valid(), not self.errors]):
            raise forms.ValidationError(gettext("Nothing is saved yet: mend what is marked below."))
        if not 1 <= sum(model.count for model in self._models) <= MAX_MODELS_IN_UNIT:
            text = gettext("A unit has from 1 to %(most)d models.")
            raise forms.ValidationError(text % {"most": MAX_MODELS_IN_UNIT})
        return self.cleaned_data

    def unit(self) -> Unit:
        data = self.cleaned_data
        models = tuple(model for model in self._models if model.count)
        words = [*data["keywords"], *data["other_keywords"]]
        kept = [word for word in self.before.keywords if word in words]
        unit = replace(
            self.before,
            name=data["name"],
            power_level=data["power_level"],
            role=data["role"],
            keywords=tuple(dict.fromkeys([*kept, *words])),
            models=models,
            factions=data["factions"],
        )
        if self.kind == len(self.before.models):
            return unit
        return following_rename(unit, self.opened.name, self._model_name())

    def place_once_saved(self, kind: int) -> int:
        """Kinds whose count is 0 are dropped, so those after them move up."""
        return sum(1 for model in self._models[:kind] if model.count)

    def _opened(self) -> Model:
        models = self.before.models
        if self.kind < len(models):
            return models[self.kind]
        return replace(models[0], name="", count=1) if models else _BLANK_MODEL

    @cached_property
    def _models(self) -> list[Model]:
        models = []
        for place, model in enumerate(self.before.models):
            count = self.cleaned_data.get(f"count_{place}")
            models.append(model if count is None else replace(model, count=count))
        filled = [form for form in self.weapons if form.cleaned_data]
        known = (*self.opened.weapons, *armoury(self.army))
        kept = [form for form in filled if not form.cleaned_data["DELETE"]]
        weapons = tuple(form.weapon(known, self.army, self.before) for form in kept)
        values = self.model.cleaned_data | {"name": self._model_name(), "weapons": weapons}
        models[self.kind : self.kind + 1] = [replace(self.opened, **values)]
        return models

    def _model_name(self) -> str:
        return str(self.model.cleaned_data["name"] or self.cleaned_data["name"])
