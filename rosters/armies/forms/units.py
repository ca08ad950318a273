"""The unit editor: the unit itself, and one of its kinds of model with that model's weapons.

One kind at a time keeps the page short, and any unit under Django's limit on posted fields.
"""

from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from rosters.armies.forms.fields import (
    AmountField,
    KeywordsField,
    LineField,
    ModifierField,
    NotesField,
    NumberField,
    RollField,
    StrengthField,
)
from rosters.editing import EditingForm
from rules.klaisus.armies import (
    MAX_MODELS_IN_UNIT,
    Keyword,
    Model,
    Role,
    Unit,
    Weapon,
    WeaponType,
)
from rules.klaisus.keywords import keyword_label

MAX_WEAPONS = 50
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
    hit_modifier = ModifierField(_("Modifier to hit"), [3, 2, 1, 0, -1, -2, -3])
    auto_hit = forms.BooleanField(label=_("Hits automatically"), required=False)
    profile_of = LineField(
        _("One profile of"),
        required=False,
        help_text=_("Profiles that name the same weapon here are used one at a time."),
    )
    notes = NotesField(_("Abilities and notes"))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("type") is WeaponType.MELEE:
            data["range"] = 0
        elif "range" in data and not data["range"]:
            self.add_error("range", gettext("A ranged weapon needs a range."))
        return data

    def weapon(self) -> Weapon:
        return Weapon(**{name: self.cleaned_data[name] for name in Weapon.__struct_fields__})


WeaponFormSet = forms.formset_factory(
    WeaponForm,
    extra=0,
    can_delete=True,
    max_num=MAX_WEAPONS,
    absolute_max=MAX_WEAPONS + 1,
    validate_max=True,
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
        return [self[name] for name in list(self.fields)[11:-1]]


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
    notes = NotesField(_("Abilities and notes"))

    def __init__(self, data: Any, unit: Unit | None, kind: int) -> None:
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
        weapons = None if self.is_bound else [asdict(weapon) for weapon in self.opened.weapons]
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
        if not 1 <= sum(model.count for model in self._models()) <= MAX_MODELS_IN_UNIT:
            text = gettext("A unit has from 1 to %(most)d models.")
            raise forms.ValidationError(text % {"most": MAX_MODELS_IN_UNIT})
        return self.cleaned_data

    def unit(self) -> Unit:
        data = self.cleaned_data
        models = tuple(model for model in self._models() if model.count)
        words = [*data["keywords"], *data["other_keywords"]]
        kept = [word for word in self.before.keywords if word in words]
        return Unit(
            name=data["name"],
            power_level=data["power_level"],
            role=data["role"],
            keywords=tuple(dict.fromkeys([*kept, *words])),
            models=models,
            notes=data["notes"],
        )

    def place_once_saved(self, kind: int) -> int:
        """Kinds whose count is 0 are dropped, so those after them move up."""
        return sum(1 for model in self._models()[:kind] if model.count)

    def _opened(self) -> Model:
        models = self.before.models
        if self.kind < len(models):
            return models[self.kind]
        return replace(models[0], name="", count=1) if models else _BLANK_MODEL

    def _models(self) -> list[Model]:
        models = []
        for place, model in enumerate(self.before.models):
            count = self.cleaned_data.get(f"count_{place}")
            models.append(model if count is None else replace(model, count=count))
        filled = [form for form in self.weapons if form.cleaned_data]
        weapons = tuple(form.weapon() for form in filled if not form.cleaned_data["DELETE"])
        values = self.model.cleaned_data
        name = values["name"] or self.cleaned_data["name"]
        models[self.kind : self.kind + 1] = [Model(**{**values, "name": name}, weapons=weapons)]
        return models
