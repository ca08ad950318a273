"""A map as typed figures, in inches. Dragging on the preview fills in the same fields."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from rosters.editing import EditingForm
from rules.klaisus.layout import INCH, Circle, Edge, Layout, Point, Rectangle, Ruin, inches
from rules.klaisus.map_checks import (
    MAX_RUINS,
    MAX_TABLE,
    MIN_TABLE,
    map_faults,
    part_label,
    ruin_label,
)
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Scenario

_LENGTH = re.compile(r'([0-9]{1,6}(?:[.,][0-9]{0,2})?|[.,][0-9]{1,2})\s*["″]?')
_NEW_RUIN = {"x": "2", "y": "2", "width": "6", "height": "5"}
_WIDTH, _DEPTH = pgettext_lazy("map", "Width"), pgettext_lazy("map", "Depth")


class InchesField(forms.Field):
    """Takes a decimal point or a comma, in any language, and gives hundredths of an inch."""

    def __init__(self, label: Any, least: int = 0) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(label=label, widget=widget)
        self.least = least

    def prepare_value(self, value: Any) -> Any:
        return inches(value).rstrip("″") if isinstance(value, int) else value

    def to_python(self, value: Any) -> int:
        match = _LENGTH.fullmatch((value or "").strip())
        length = int(Decimal(match[1].replace(",", ".")) * INCH) if match else -1
        if not self.least <= length <= MAX_TABLE:
            text = gettext("Give a length from %(least)s to %(most)s, with two decimals at most.")
            limits = {"least": inches(self.least), "most": inches(MAX_TABLE)}
            raise forms.ValidationError(text % limits)
        return length


class PartForm(forms.Form):
    """Something that lies on the table. By itself, a point."""

    x = InchesField(_("From the west"))
    y = InchesField(_("From the north"))

    def __init__(self, data: QueryDict | None, prefix: str, title: str, part: Any) -> None:
        super().__init__(data, prefix=prefix, initial=self.figures(part) if part else None)
        self.title = title

    def figures(self, part: Any) -> dict[str, Any]:
        return asdict(part)

    def part(self) -> Any:
        return Point(self.cleaned_data["x"], self.cleaned_data["y"])


class AreaForm(PartForm):
    width = InchesField(_WIDTH)
    height = InchesField(_DEPTH)

    def area(self) -> Rectangle:
        return Rectangle(*(self.cleaned_data[name] for name in Rectangle.__struct_fields__))


class RuinForm(AreaForm):
    blocks_sight = forms.BooleanField(label=_("Blocks sight"), required=False)

    def figures(self, part: Ruin) -> dict[str, Any]:
        return {**asdict(part.area), "blocks_sight": part.blocks_sight}

    def part(self) -> Ruin:
        return Ruin(self.area(), self.cleaned_data["blocks_sight"])


class ZoneForm(AreaForm):
    """It keeps the figures of both shapes, and reads only those of the one chosen."""

    radius = InchesField(_("Radius"))
    round = forms.BooleanField(label=_("A circle around that point"), required=False)

    def figures(self, part: Rectangle | Circle) -> dict[str, Any]:
        if isinstance(part, Rectangle):
            return {**asdict(part), "radius": min(part.width, part.height) // 2}
        size = dict.fromkeys(("width", "height", "radius"), part.radius)
        return {**asdict(part.centre), **size, "round": True}

    def clean(self) -> dict[str, Any]:
        for unused in ("width", "height") if self.cleaned_data["round"] else ("radius",):
            self.errors.pop(unused, None)
        return self.cleaned_data

    def part(self) -> Rectangle | Circle:
        typed = self.cleaned_data
        return Circle(super().part(), typed["radius"]) if typed["round"] else self.area()


class MapForm(EditingForm):
    numbered = (("ruin",),)

    version = forms.IntegerField(widget=forms.HiddenInput)
    width = InchesField(_WIDTH, MIN_TABLE)
    height = InchesField(_DEPTH, MIN_TABLE)

    def __init__(
        self, data: QueryDict | None, scenario: Scenario, layout: Layout, version: object
    ) -> None:
        initial = {"version": version, "width": layout.width, "height": layout.height}
        super().__init__(data, initial=initial)
        self.scenario, self.opened, needs = scenario, layout, mission_for(scenario).needs
        for place, edge in enumerate(layout.defender_edges):
            self.fields[f"edge{place}"] = forms.TypedChoiceField(
                label=_edge_label(scenario, place),
                choices=[(one.value, one.label) for one in Edge],
                coerce=Edge,
                initial=edge.value,
            )
        self.features = [
            kind(data, name, part_label(name), getattr(layout, name))
            for kind, names in ((ZoneForm, needs.zones), (PartForm, needs.points))
            for name in names
        ]
        ruins = layout.ruins if data is None else [None] * len(_typed_ruins(data))
        self.ruins = [
            RuinForm(data, f"ruin{place}", ruin_label(place + 1), ruin)
            for place, ruin in enumerate(ruins)
        ]

    @property
    def edges(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("edge")]

    @property
    def parts(self) -> list[PartForm]:
        return [*self.features, *self.ruins]

    def name_of(self, field: forms.BoundField) -> str:
        part = field.form
        return f"{part.title} · {field.label}" if isinstance(part, PartForm) else str(field.label)

    @property
    def full(self) -> bool:
        return len(self.ruins) >= MAX_RUINS

    def clean(self) -> dict[str, Any]:
        problems = [
            f"{title} · {field.label} · {error}"
            for title, form in [(gettext("Size of the table"), self)]
            + [(part.title, part) for part in self.parts]
            for field in form.visible_fields()
            for error in field.errors
        ]
        if layout := self.layout():
            problems = map_faults(self.scenario, layout)
        if problems:
            raise forms.ValidationError(problems)
        return self.cleaned_data

    def layout(self) -> Layout | None:
        """What the figures describe, playable or not. None if one of them cannot be read."""
        if not self.is_bound:
            return self.opened
        if any(field.errors for field in self.visible_fields()) or any(
            part.errors for part in self.parts
        ):
            return None
        typed = self.cleaned_data
        return Layout(
            width=typed["width"],
            height=typed["height"],
            defender_edges=tuple(typed[field.name] for field in self.edges),
            ruins=tuple(ruin.part() for ruin in self.ruins),
            **{str(form.prefix): form.part() for form in self.features},
        )


def stepped(data: QueryDict, scenario: Scenario, saved: Layout) -> MapForm:
    """The form after a step that saves nothing: a ruin added or removed, or the default map."""
    step, ruins = data.get("step"), _typed_ruins(data)
    if step == "default":
        return MapForm(None, scenario, mission_for(scenario).layout, data.get("version"))
    ruins = [ruin for place, ruin in enumerate(ruins) if step != f"remove-ruin{place}"]
    if step == "add" and len(ruins) < MAX_RUINS:
        ruins.append(_NEW_RUIN)
    changed = QueryDict(mutable=True)
    changed.update({name: str(data[name]) for name in data if not name.startswith("ruin")})
    for place, ruin in enumerate(ruins):
        changed.update({f"ruin{place}-{name}": value for name, value in ruin.items()})
    return MapForm(changed, scenario, saved, None)


def _typed_ruins(data: QueryDict) -> list[Mapping[str, Any]]:
    """One past the limit is read, so that too many are refused and not quietly dropped."""
    rows = (
        {name: data[key] for name in RuinForm.base_fields if (key := f"ruin{n}-{name}") in data}
        for n in range(MAX_RUINS + 1)
    )
    return [row for row in rows if row]


def _edge_label(scenario: Scenario, place: int) -> str:
    if rolls := mission_for(scenario).edge_rolls:
        low, high = rolls[place]
        return gettext("On a %(low)d to %(high)d") % {"low": low, "high": high}
    return gettext("Edge %(number)s") % {"number": place + 1}
