"""The form for one effect, which the army editor and the battle's screens share.

It has a field for every sort of value. ``forms.css`` shows those that the chosen kind asks for, and
the others are ignored, so it needs no script.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec.structs import asdict

from rosters.armies.forms.fields import KeywordGroupsField, KeywordsField, LineField, NamesField
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.effects import limits, wording
from rules.klaisus.effects.effect import Contact, Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind, Topic, Value

ANY_END = (None, *Until)
_REACH = Reach.__struct_fields__


class EffectForm(forms.Form):
    """Draw it with ``{{ form }}``. Once it is valid, ``effect`` is one that ``limits`` accepts.

    It offers ``kinds``, a reach if ``reach``, and ``ends``: the first is preselected, and None is
    an effect that is always on. Unless ``required``, it may be left empty, and ``effect`` is None.
    """

    template_name = "armies/effect_form.html"

    def __init__(
        self,
        data: Any,
        effect: Effect | None = None,
        *,
        kinds: Collection[Kind] = tuple(Kind),
        reach: bool = True,
        ends: Sequence[Until | None] = ANY_END,
        required: bool = True,
        prefix: str = "effect",
    ) -> None:
        super().__init__(data, prefix=prefix, initial=_initial(effect) if effect else None)
        self.effect: Effect | None = None
        self.fields |= {"kind": _kind_field(kinds, required), **_asked_fields(), **_conditions()}
        if reach:
            self.fields |= _reach_fields()
        if any(ends):
            labels = [(end, wording.until_label(end) if end else _("Always on")) for end in ends]
            self.fields["until"] = _choice(_("How long it lasts"), labels, Until, ends[0])
            self.fields["until"].required = None not in ends

    def asked(self) -> list[forms.BoundField]:
        """The fields that only some kinds take."""
        return [self[name] for name in _asked_fields()]

    def folds(self) -> list[tuple[str, bool, list[forms.BoundField]]]:
        """Each folded section: its title, whether it starts open, and its fields."""
        conditions = When.__struct_fields__
        enemy, own = conditions.index("enemy_has"), conditions.index("has")
        sections = (
            (_("Only for some attacks"), conditions[:enemy]),
            (_("Only against some enemies"), conditions[enemy:own]),
            (_("Only for some models, or at some times"), conditions[own:]),
            (_("Who gets it"), _REACH),
            (_("How long it lasts"), ("until",)),
        )
        return [
            (title, any(one.errors or one.value() for one in fields), fields)
            for title, names in sections
            if (fields := [self[name] for name in names if name in self.fields])
        ]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not (kind := data.get("kind")):
            typed = (*When.__struct_fields__, *_REACH)
            if "kind" in data and any(self[name].data for name in typed if name in self.fields):
                self.add_error("kind", _("Choose what the effect does."))
            return data
        for name in _asked_fields().keys() - {*_asks(kind)}:
            self.errors.pop(name, None)
        if self.errors:
            return data
        effect = Effect(
            kind,
            _value(kind, data),
            _trigger(kind, data),
            When(**{name: _stored(data[name]) for name in When.__struct_fields__}),
            Reach(**{name: data[name] for name in _REACH}) if data.get("whom") else None,
            data.get("until"),
        )
        if not effect.to and any(data.get(name) for name in _REACH):
            self.add_error("whom", _("Choose which units get it."))
        for fault in limits.effect_faults(effect):
            name = _field_at_fault(kind, fault.part)
            self.add_error(name if name in self.fields else "kind", fault.text)
        self.effect = None if self.errors else effect
        return data


class _KindSelect(forms.Select):
    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        if value:
            option["attrs"]["data-asks"] = " ".join(_asks(value))
        return option


def _asks(kind: Kind) -> list[str]:
    """The names of the fields for its value and its trigger."""
    names = [] if kind.takes is Value.NONE else [_value_field(kind)]
    if steps := limits.TRIGGER_STEPS.get(kind):
        names += [_face_field(kind), "unmodified", *["step"] * (len(steps) > 1)]
    return names


def _value_field(kind: Kind) -> str:
    return "distance" if kind.takes is Value.INCHES else kind.takes.name.lower()


def _face_field(kind: Kind) -> str:
    if kind in limits.BACKFIRES:
        return "low_face"
    return "face" if kind in limits.NEEDS_TRIGGER else "optional_face"


def _field_at_fault(kind: Kind, part: str) -> str:
    name = part.rpartition(".")[2]
    return {"value": _value_field(kind), "face": _face_field(kind)}.get(name, name)


def _value(kind: Kind, data: dict[str, Any]) -> str:
    text = str(data.get(_value_field(kind)) or "").replace(" ", "")
    if kind.takes is Value.STRENGTH:
        return text.upper().translate(str.maketrans("X×*−", "xxx-")).replace("USER", "User")
    return text.upper() if kind.takes is Value.AMOUNT else text


def _trigger(kind: Kind, data: dict[str, Any]) -> Trigger | None:
    steps = limits.TRIGGER_STEPS.get(kind)
    if not (steps and (face := data[_face_field(kind)])):
        return None
    return Trigger(
        step=data["step"] if data.get("step") in steps else steps[0],
        face=face,
        or_less=kind in limits.BACKFIRES,
        unmodified=data["unmodified"],
    )


def _stored(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _initial(effect: Effect) -> dict[str, Any]:
    kind = effect.kind
    values: dict[str, Any] = {"kind": kind, "until": effect.until, _value_field(kind): effect.value}
    if kind.takes is Value.MODIFIER:
        values["modifier"] = str(int(effect.value))
    if on := effect.on:
        values |= {"step": on.step, "unmodified": on.unmodified, _face_field(kind): str(on.face)}
    conditions = asdict(effect.when)
    conditions |= {name: str(one) for name, one in conditions.items() if isinstance(one, bool)}
    return values | conditions | (asdict(effect.to) if effect.to else {})


def _choice(
    label: str, choices: Iterable[tuple[Any, Any]], coerce: Any, initial: Any = None
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("" if value is None else value, text) for value, text in choices],
        coerce=coerce,
        initial=initial,
        empty_value=None,
        required=False,
    )


def _number(label: str, initial: int | None = None) -> forms.Field:
    """A text box: a browser would refuse to send a hidden number box that holds a mistake."""
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    return forms.IntegerField(label=label, initial=initial, required=False, widget=widget)


def _ticks(label: str, choices: Iterable[tuple[str, str]], coerce: Any) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.TypedMultipleChoiceField(
        label=label, choices=list(choices), coerce=coerce, widget=widget, required=False
    )


def _kind_field(kinds: Collection[Kind], required: bool) -> forms.Field:
    topics = [
        (wording.topic_label(topic), [(kind, wording.kind_label(kind)) for kind in offered])
        for topic in Topic
        if (offered := [kind for kind in Kind if kind in kinds and kind.topic is topic])
    ]
    return forms.TypedChoiceField(
        label=_("What it does"),
        choices=[("", "–"), *topics],
        coerce={kind.value: kind for kind in kinds}.__getitem__,
        required=required,
        widget=_KindSelect,
    )


def _asked_fields() -> dict[str, forms.Field]:
    value, roll = _("Value of X"), _("On a roll of")
    modifiers = [(one, f"{one:+}") for one in reversed(limits.VALUES[Value.MODIFIER]) if one]
    rerolls = [(one, one.label) for one in Reroll if one is not Reroll.NONE]
    faces = [(1, _("Any success")), *((face, f"{face}+") for face in limits.FACES[1:])]
    low = [(face, _("%(face)s or less") % {"face": face}) for face in limits.FACES]
    line = {"required": False, "max_length": 12}
    return {
        "modifier": _choice(value, modifiers, str, 1),
        "number": _number(value, 1),
        "amount": LineField(value, initial="1", help_text=_("Such as 2, D3 or D6+1."), **line),
        "strength": LineField(value, help_text=_("Such as 5, +1 or x2."), **line),
        "roll": _choice(value, [(one, f"{one}+") for one in limits.VALUES[Value.ROLL]], str, 4),
        "reroll": _choice(_("Dice to re-roll"), rerolls, str, Reroll.ONES),
        "distance": _number(_("Distance, in inches"), 9),
        "step": _choice(_("Triggered by"), [(s, wording.step_label(s)) for s in Step], Step),
        "face": _choice(roll, faces, int, 6),
        "optional_face": _choice(_("On a wound roll of"), [(None, _("Any roll")), *faces], int),
        "low_face": _choice(_("On a hit roll of"), low, int, 1),
        "unmodified": forms.BooleanField(label=_("The roll is unmodified"), required=False),
    }


def _conditions() -> dict[str, forms.Field]:
    return {name: _condition(name) for name in When.__struct_fields__}


def _condition(name: str) -> forms.Field:
    label = wording.condition_label(name)
    match name:
        case "weapons" | "models":
            return NamesField(label)
        case "has" | "enemy_has":
            return KeywordGroupsField(label)
        case "enemy_lacks":
            return KeywordsField(label)
        case "weapon_types":
            return _ticks(label, ((kind.value, kind.label) for kind in WeaponType), str)
        case "contact":
            return _ticks(label, ((one, wording.contact_label(one)) for one in Contact), Contact)
        case _ if name in limits.CONDITIONS:
            return _number(label)
    answers = [(str(holds), wording.switch_label(name, holds)) for holds in (True, False)]
    return _choice(label, [(None, pgettext("condition", "Either way")), *answers], "True".__eq__)


def _reach_fields() -> dict[str, forms.Field]:
    whom = [(None, _("The unit that has it")), *((one, wording.whom_label(one)) for one in Whom)]
    return {
        "whom": _choice(_("Who gets it"), whom, Whom),
        "enemy": forms.BooleanField(label=_("Enemy units, not friendly ones"), required=False),
        "inches": _number(_("Range, in inches")),
        "wholly": forms.BooleanField(label=_("Wholly within that range"), required=False),
        "visible": forms.BooleanField(label=_("Only a unit in sight"), required=False),
        "keywords": KeywordGroupsField(_("Only units with these keywords")),
    }
