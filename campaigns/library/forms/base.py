"""What the forms of all creations share."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, get_type_hints

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaigns.library.names import fresh_code
from rosters.editing import EditingForm
from rosters.names import NameField, copy_name
from rules.crusade.content import Content
from rules.crusade.dice import MAX_POOL, RED, WHITE, pool
from rules.engine.declared import MAX_NAME_LENGTH, Declared
from rules.engine.dice import Die

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Sort = TypeVar("Sort", bound=Declared)


class Section(NamedTuple):
    heading: "StrOrPromise"
    fields: list[forms.BoundField]
    side_by_side: bool = False


class CreationForm(EditingForm, Generic[Sort]):
    """A field that has the name of one of the declaration's is filled from it, and replaces it."""

    template: ClassVar[str] = "library/form.html"

    version = forms.IntegerField(widget=forms.HiddenInput)
    name = NameField(_("Name"), max_length=MAX_NAME_LENGTH)

    def __init__(
        self, data: QueryDict | None, source: Sort, offered: Content, version: int | None = None
    ) -> None:
        """Without a ``version``, it makes a copy of ``source``."""
        super().__init__(data)
        self.source, self.offered, self.copying = source, offered, version is None
        self.code = fresh_code() if self.copying else source.code
        self.initial = {
            name: value.code if isinstance(value, Declared) else value
            for name, value in source.fields().items()
        } | {"version": version}
        if self.copying:
            self.initial["name"] = copy_name(source.label, MAX_NAME_LENGTH)
            del self.fields["version"]
        self.prepare()

    def prepare(self) -> None:
        """Add the choices and the initial values that depend on the group or on the source."""

    def sections(self) -> Iterator[Section]:
        raise NotImplementedError

    def changes(self) -> dict[str, Any]:
        """The declaration's fields that no single field of the form holds."""
        return {}

    def declared(self) -> Sort:
        """What a valid form makes."""
        same = self.source.fields().keys() & self.cleaned_data.keys()
        typed = {name: self.cleaned_data[name] for name in same}
        return self.source.replace(**typed | self.changes() | {"code": self.code})

    def section(
        self, heading: "StrOrPromise", names: str, *, side_by_side: bool = False
    ) -> Section:
        return Section(heading, [self[name] for name in names.split()], side_by_side)

    def show_dice(self, dice: tuple[Die, ...]) -> None:
        self.fields["red"] = count_field(_("Red dice"), 0, MAX_POOL)
        self.fields["white"] = count_field(_("White dice"), 0, MAX_POOL)
        self.initial = {**self.initial, "red": dice.count(RED), "white": dice.count(WHITE)}

    def check_dice(self) -> None:
        counts = [self.cleaned_data.get(colour) for colour in ("red", "white")]
        if None not in counts and not 1 <= len(self.dice()) <= MAX_POOL:
            self.add_error("white", _("Roll 1 to %(most)d dice in all.") % {"most": MAX_POOL})

    def dice(self) -> tuple[Die, ...]:
        return pool(self.cleaned_data["red"], self.cleaned_data["white"])


def count_field(label: "StrOrPromise", least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


def bounds(owner: type, name: str) -> tuple[int, int]:
    """The least and the most that a declaration or an effect accepts for one of its numbers."""
    (limits,) = get_type_hints(owner, include_extras=True)[name].__metadata__
    return limits.ge, limits.le


def tick(label: "StrOrPromise", help_text: "StrOrPromise" = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def declared_field(
    label: "StrOrPromise",
    offered: Iterable[Declared],
    none: "StrOrPromise" = "",
    **options: Any,
) -> forms.TypedChoiceField:
    """Its value is one of these declarations, or None if ``none`` words that choice."""
    by_code = {each.code: each for each in offered}
    choices = [(code, each.label) for code, each in by_code.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=[*choices, ("", none)] if none else choices,
        coerce=by_code.__getitem__,
        required=not none,
        empty_value=None,
        error_messages={"invalid_choice": _("That is no longer offered. Pick another.")},
        **options,
    )


def pictured(picture: str, name: "StrOrPromise") -> str:
    """The label of a choice that is a picture."""
    return format_html('{}<span class="small">{}</span>', picture, name)
