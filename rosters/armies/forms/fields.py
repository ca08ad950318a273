"""Fields for what a datasheet holds, typed as players write it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from rosters.names import NameField
from rules.klaisus import amounts
from rules.klaisus.armies import MAX_NAME_LENGTH, Keyword
from rules.klaisus.effects.limits import MAX_TEXT_LENGTH
from rules.klaisus.keywords import keyword_label

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_KEYWORDS_LENGTH = 2000


class LineField(NameField):
    def __init__(self, label: "StrOrPromise", **options: Any) -> None:
        super().__init__(label, **{"max_length": MAX_NAME_LENGTH, **options})


class ProseField(forms.CharField):
    def __init__(self, label: "StrOrPromise", rows: int = 2) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(label=label, required=False, max_length=MAX_TEXT_LENGTH, widget=widget)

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


class KeywordsField(LineField):
    """Separated by commas. One that the rules read may be typed in the reader's language."""

    def __init__(self, label: "StrOrPromise", help_text: "StrOrPromise" = "") -> None:
        help_text = help_text or gettext_lazy("Separated by commas.")
        super().__init__(label, required=False, max_length=MAX_KEYWORDS_LENGTH, help_text=help_text)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(keyword_label, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> Any:
        return _keywords(super().clean(value).split(","))


class KeywordGroupsField(KeywordsField):
    """Commas separate what is all needed, and slashes what may stand for each other."""

    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(label, gettext_lazy("A comma means “and”, and a slash means “or”."))

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return ", ".join(" / ".join(map(keyword_label, group)) for group in value)
        return value

    def clean(self, value: Any) -> Any:
        groups = (_keywords(part.split("/")) for part in LineField.clean(self, value).split(","))
        return tuple(filter(None, groups))


def _keywords(typed: Iterable[str]) -> tuple[str, ...]:
    known = {keyword_label(word).upper(): word.value for word in Keyword}
    words = [word.strip().upper() for word in typed]
    if any(len(word) > MAX_NAME_LENGTH for word in words):
        text = _("A keyword has %(most)d characters at most.")
        raise forms.ValidationError(text % {"most": MAX_NAME_LENGTH})
    return tuple(dict.fromkeys(known.get(word, word) for word in words if word))


class NamesField(ProseField):
    """One on each line, because a name may have a comma."""

    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(label)
        self.help_text = gettext_lazy("One on each line.")

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> Any:
        line = LineField(self.label or "", required=False)
        names = map(line.clean, super().clean(value).splitlines())
        return tuple(dict.fromkeys(filter(None, names)))
