"""Edit forms. A stale one keeps what was typed, and reloads the fields that were not touched.

The page carries its *basis*: the version that filled it, and a digest of what each field showed.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from rosters.versions import fingerprint

Values: TypeAlias = dict[str, list[str]]

MAX_NEWS = 8
"""How many changed fields a refusal names."""


class EditingForm(forms.Form):
    """Build it with ``editing``. A page that lays it out by hand includes ``forms/basis.html``."""

    basis = ""
    numbered: tuple[tuple[str, ...], ...] = ()
    """For each list, how its fields' names begin. Rows can move, so a list is merged whole."""
    strict = False
    """Whether it rests on more than its fields show, so that any newer version refuses it."""
    undoes_nothing = False
    """It was filled from an older version, but no field that it would overwrite has changed."""
    news: Sequence[str] = ()
    """A sentence for each field that has changed since it was filled."""

    @property
    def parts(self) -> Sequence[forms.BaseForm]:
        """The other forms that are sent with it."""
        return ()

    def name_of(self, field: forms.BoundField) -> str:
        """What to call one of its fields, or of its parts', away from its place on the page."""
        return str(field.label)


Editing = TypeVar("Editing", bound=EditingForm)


class _Basis(Struct, array_like=True):
    version: int
    digests: dict[str, str]

    def digest(self, name: str) -> str:
        return self.digests.get(name, _digest([]))


def editing(
    request: HttpRequest, version: int, build: Callable[[QueryDict | None], Editing]
) -> Editing:
    """The page's form. If it was filled from another version, untouched fields are filled anew."""
    if request.method != "POST":
        form = build(None)
        form.basis = _written(version, form)
        return form
    basis = _read(request.POST.get("basis", ""))
    if basis is None or basis.version == version:
        form = build(request.POST)
        form.basis = request.POST.get("basis", "")
        return form
    current = build(None)
    now = _shown(current)
    typed = _typed(request.POST, current, {*basis.digests, *now})
    form = build(_merged(request.POST, typed, basis, now, current.numbered))
    form.basis = _written(version, current)
    differing = {
        name
        for name, values in typed.items()
        if _digest(now.get(name, [])) not in (basis.digest(name), _digest(values))
    }
    form.undoes_nothing = not (differing or form.strict)
    form.news = _news(current, now, differing)
    return form


def _typed(sent: QueryDict, current: EditingForm, names: set[str]) -> Values:
    """What was sent for these fields, and for any rows that were added to a list."""
    boxes = {field.html_name for field in _fields(current) if field.widget_type == "checkbox"}
    rows = {name for name in sent for starts in current.numbered if name.startswith(starts)}
    return {
        name: ["on"] * forms.CheckboxInput().value_from_datadict(sent, MultiValueDict(), name)
        if name in boxes
        else sent.getlist(name)
        for name in names | rows
    }


def _merged(
    sent: QueryDict, typed: Values, basis: _Basis, now: Values, lists: Sequence[tuple[str, ...]]
) -> QueryDict:
    def whole(name: str) -> str | tuple[str, ...]:
        return next((starts for starts in lists if name.startswith(starts)), name)

    touched = {whole(name) for name in typed if _digest(typed[name]) != basis.digest(name)}
    data = sent.copy()
    for name in typed:
        if whole(name) not in touched:
            data.pop(name, None)
            if now.get(name):
                data.setlist(name, now[name])
        if name in now and f"initial-{name}" in data:
            data.setlist(f"initial-{name}", now[name])
    return data


def _news(current: EditingForm, now: Values, names: set[str]) -> list[str]:
    lines = [
        _in_words(current.name_of(field), field, now[field.html_name])
        for field in _fields(current)
        if field.html_name in names and not field.is_hidden
    ]
    if len(lines) > MAX_NEWS:
        lines[MAX_NEWS:] = [_("Other fields have changed too.")]
    return lines


def _in_words(name: str, field: forms.BoundField, values: list[str]) -> str:
    if field.widget_type == "checkbox":
        text = _("%(field)s: now ticked.") if values else _("%(field)s: no longer ticked.")
        return text % {"field": name}
    if isinstance(field.field, forms.ChoiceField):
        values = [str(one.choice_label) for one in field if str(one.data["value"]) in values]
    if not any(values):
        return _("%(field)s: now empty.") % {"field": name}
    return _("%(field)s: now “%(value)s”.") % {"field": name, "value": ", ".join(values)}


def _fields(form: EditingForm) -> Iterator[forms.BoundField]:
    yield from form.visible_fields()
    for part in form.parts:
        yield from part


def _shown(form: EditingForm) -> Values:
    """What an unbound form would send untouched."""
    return {field.html_name: _as_sent(field) for field in _fields(form)}


def _as_sent(bound: forms.BoundField) -> list[str]:
    if bound.widget_type == "checkbox":
        return ["on"] if bound.value() else []
    value = bound.field.widget.format_value(bound.value())
    values = [str(one) for one in (value if isinstance(value, list) else [value or ""])]
    if isinstance(bound.field, forms.MultipleChoiceField):
        return [one for one in values if bound.field.valid_value(one)]
    if bound.widget_type == "select" and not isinstance(bound.field, forms.ModelChoiceField):
        # With no option selected, a browser sends the first.
        offered = [str(option.data["value"]) for option in bound]
        return [one for one in values if one in offered] or offered[:1]
    return values


def _digest(values: list[str]) -> str:
    texts = (value.replace("\r\n", "\n").strip() for value in values)
    return fingerprint(sorted(filter(None, texts)))[:10]


def _written(version: int, form: EditingForm) -> str:
    digests = {name: _digest(values) for name, values in _shown(form).items()}
    return encode(_Basis(version, digests)).decode()


def _read(text: str) -> _Basis | None:
    try:
        return decode(text, type=_Basis)
    except DecodeError:
        return None
