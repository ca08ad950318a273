"""The rewards and purchases that follow a mission, as fields of its result form."""

from collections.abc import Iterator, Sequence

from django import forms
from django.utils.translation import gettext as _

from campaigns.crusade.forms.parts import Part
from rules.crusade.careers.choices import price
from rules.crusade.careers.records import Choice
from rules.crusade.careers.wording import choice_code, choice_label


class CareerChoiceField(forms.ChoiceField):
    """Left as the page showed it, it changes nothing, whatever was chosen elsewhere meanwhile."""

    def __init__(
        self, label: str, blank: str, offers: Sequence[Choice], stored: Choice | None
    ) -> None:
        self.stored = stored
        self.offers = {choice_code(one): one for one in (*offers, stored) if one}
        super().__init__(
            label=label,
            choices=[("", blank), *((code, _label(one)) for code, one in self.offers.items())],
            initial=choice_code(stored) if stored else "",
            required=False,
            show_hidden_initial=True,
            error_messages={"invalid_choice": _("That choice is not on offer.")},
        )


class RewardsPart(Part):
    def add_purchases(
        self, prefix: str, label: str, offers: Sequence[Choice], stored: Sequence[Choice]
    ) -> list[forms.BoundField]:
        """A field for each purchase already made, and one for another."""
        names = [f"{prefix}-{number}" for number in range(len(stored) + 1)]
        for name, made in zip(names, (*stored, None), strict=True):
            self.add(name, CareerChoiceField(label, _("Nothing"), offers, made))
        return [self[name] for name in names]

    def edits(
        self, among: Sequence[forms.BoundField]
    ) -> Iterator[tuple[Choice | None, Choice | None]]:
        """For each of these fields that was changed, the choice withdrawn and the one made."""
        for bound in among:
            field = bound.field
            if isinstance(field, CareerChoiceField) and bound.name in self.changed_data:
                chosen = field.offers.get(self.cleaned_data[bound.name])
                if chosen != field.stored:
                    yield field.stored, chosen


def _label(choice: Choice) -> str:
    return f"{choice_label(choice)} (−{price(choice)})" if price(choice) else choice_label(choice)
