"""Forms that edit what is stored. An old one keeps what was typed, and catches up on the rest.

The page carries its *basis*: the version that filled it, and a digest of what each field showed.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict
from msgspec import DecodeError
from msgspec.json import decode, encode

from rosters.versions import fingerprint

Values: TypeAlias = dict[str, list[str]]


class EditingForm(forms.Form):
    """Build it with ``editing``. A page that lays it out by hand includes ``forms/basis.html``."""

    basis = ""
    numbered: tuple[tuple[str, ...], ...] = ()
    """For each list, how its fields' names begin. Rows can move, so a list is merged whole."""

    @property
    def parts(self) -> Sequence[forms.BaseForm]:
        """The other forms that are sent with it."""
        return ()


Editing = TypeVar("Editing", bound=EditingForm)


class _Basis(NamedTuple):
    version: int
    digests: dict[str, str]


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
    form = build(_merged(request.POST, basis, current))
    form.basis = _written(version, current)
    return form


def _merged(sent: QueryDict, basis: _Basis, current: EditingForm) -> QueryDict:
    now, data = _shown(current), sent.copy()
    boxes = {field.html_name for field in _fields(current) if field.widget_type == "checkbox"}

    def whole(name: str) -> str | tuple[str, ...]:
        return next((starts for starts in current.numbered if name.startswith(starts)), name)

    def typed(name: str) -> list[str]:
        if name in boxes:
            return ["on"] * forms.CheckboxInput().value_from_datadict(sent, MultiValueDict(), name)
        return sent.getlist(name)

    names = {*basis.digests, *now, *(name for name in sent if whole(name) != name)}
    touched = {whole(n) for n in names if _digest(typed(n)) != basis.digests.get(n, _digest([]))}
    for name in names:
        if whole(name) not in touched:
            data.pop(name, None)
            if now.get(name):
                data.setlist(name, now[name])
        if name in now and f"initial-{name}" in data:
            data.setlist(f"initial-{name}", now[name])
    return data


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
