"""Fields for what a datasheet holds, typed as players write it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rosters.names import NameField
from rules.klaisus import amounts
from rules.klaisus.armies import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_NOTES_LENGTH = 10_000


class LineField(NameField):
    def __init__(self, label: "StrOrPromise", **options: Any) -> None:
        super().__init__(label, **{"max_length": MAX_NAME_LENGTH, **options})


class NotesField(forms.CharField):
    def __init__(self, label: "StrOrPromise") -> None:
        widget = forms.Textarea({"rows": 2})
        super().__init__(label=label, required=False, max_length=MAX_NOTES_LENGTH, widget=widget)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NumberField(forms.IntegerField):
    def __init__(
        self, label: "StrOrPromise", least: int = 0, most: int = 99, **options: Any
    ) -> None:
        widget = forms.NumberInput({"inputmode": "numeric"})
        super().__init__(label=label, min_value=least, max_value=most, widget=widget, **options)


class RollField(forms.TypedChoiceField):
    """The roll needed, or none."""

    def __init__(self, label: "StrOrPromise") -> None:
        choices = [("", "–"), *((roll, f"{roll}+") for roll in range(2, 7))]
        super().__init__(label=label, choices=choices, coerce=int, empty_value=None, required=False)


class ModifierField(forms.TypedChoiceField):
    """A list, because a phone's number pad has no minus sign."""

    def __init__(self, label: "StrOrPromise", values: Iterable[int]) -> None:
        choices = [(value, f"{value:+}" if value else "0") for value in values]
        super().__init__(label=label, choices=choices, coerce=int, initial=0)


class AmountField(LineField):
    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(label, max_length=12, initial="1")

    def to_python(self, value: Any) -> str:
        return super().to_python(value).replace(" ", "").upper()

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            amounts.amount(value)
        except ValueError:
            raise forms.ValidationError(_("Give a number or a roll: 2, D3, 2D6, D6+1.")) from None


class StrengthField(LineField):
    """Left empty, it is the Strength of the weapon's bearer."""

    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(label, max_length=12, required=False)

    def prepare_value(self, value: Any) -> Any:
        return "" if value == "User" else value

    def to_python(self, value: Any) -> str:
        text = super().to_python(value).replace(" ", "").upper()
        if text.rstrip(".") in ("", "USER", pgettext("datasheet", "User").upper().rstrip(".")):
            return "User"
        return text.translate(str.maketrans("X×*−", "xxx-"))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)

    def validate(self, value: str) -> None:
        try:
            amounts.strength(value, 1)
        except ValueError:
            raise forms.ValidationError(
                _("Give a Strength such as 5, +1 or x2, or nothing for the bearer’s own.")
            ) from None
