"""The house rules in force, and where the alien stands before the first mission."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from rules.crusade.careers.alien import AlienStart
from rules.crusade.options import OPTION_TEXTS, Options
from rules.crusade.ranks import TOP_RANK, alien_rank_label

MAX_VALUE = 99
CAREER_OPTIONS = ("commander_death_resets", "low_score_resets")


def changed_options(options: Options) -> list[str]:
    """How these options differ from the house rules as written, in words."""
    usual, words = asdict(Options()), {True: gettext("on"), False: gettext("off")}
    return [
        gettext("%(option)s: %(value)s")
        % {
            "option": gettext(OPTION_TEXTS[name][0]),
            "value": words[value] if isinstance(value, bool) else value,
        }
        for name, value in asdict(options).items()
        if value != usual[name]
    ]


class OptionsForm(forms.Form):
    alien_rank = forms.TypedChoiceField(
        label=_("Rank"),
        coerce=int,
        choices=lambda: [(rank, alien_rank_label(rank)) for rank in range(TOP_RANK + 1)],
    )
    alien_marks = forms.IntegerField(label=_("Marks of Chaos"), min_value=0, max_value=MAX_VALUE)

    def __init__(self, *args: Any, options: Options, alien: AlienStart, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, "alien_rank": alien.rank, "alien_marks": alien.marks}
        for name, value in asdict(options).items():
            field = (
                forms.BooleanField(required=False)
                if isinstance(value, bool)
                else forms.IntegerField(min_value=0, max_value=MAX_VALUE)
            )
            field.label, field.help_text = map(gettext, OPTION_TEXTS[name])
            field.initial = value
            self.fields[name] = field

    @property
    def option_fields(self) -> list[BoundField]:
        return [self[name] for name in OPTION_TEXTS if name in self.fields]

    def options(self) -> Options:
        return Options(**{one.name: self.cleaned_data[one.name] for one in self.option_fields})

    def alien_start(self) -> AlienStart:
        return AlienStart(self.cleaned_data["alien_rank"], self.cleaned_data["alien_marks"])
