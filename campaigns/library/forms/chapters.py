"""A chapter's colours, emblem and cards."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.library.forms.base import CreationForm, Section, pictured
from rules.crusade.content.chapters import MAX_EQUIPMENT, MAX_ORDERS, Chapter, Emblem
from rules.crusade.content.effects import Ability
from rules.drawing import badges

EMBLEM_NAMES = {
    Emblem.DROP: pgettext_lazy("emblem", "Drop"),
    Emblem.TOWER: pgettext_lazy("emblem", "Tower"),
    Emblem.ARCH: pgettext_lazy("emblem", "Arch"),
    Emblem.BOLT: pgettext_lazy("emblem", "Lightning"),
    Emblem.CROSS: pgettext_lazy("emblem", "Cross"),
    Emblem.FLAME: pgettext_lazy("emblem", "Flame"),
    Emblem.MOON: pgettext_lazy("emblem", "Moon"),
    Emblem.STAR: pgettext_lazy("emblem", "Star"),
}


class ColourField(forms.CharField):
    widget = forms.ColorInput
    default_validators = [RegexValidator(r"\A#[0-9a-f]{6}\Z", _("Give a colour such as #2e6b34."))]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class LiveryForm(forms.Form):
    colour = ColourField(label=_("Main colour"))
    trim = ColourField(label=_("Second colour"))
    emblem = forms.TypedChoiceField(
        label=_("Emblem"),
        choices=lambda: [(one, pictured(badges.emblem(one), EMBLEM_NAMES[one])) for one in Emblem],
        coerce=Emblem,
        widget=forms.RadioSelect({"class": "pictures"}),
    )


class ChapterForm(LiveryForm, CreationForm[Chapter]):
    template = "library/chapter_form.html"

    def prepare(self) -> None:
        self.equipment = self._add_cards("equipment", self.offered.equipment, self.source.equipment)
        self.orders = self._add_cards("order", self.offered.orders, self.source.orders)

    def _add_cards(
        self, prefix: str, offered: tuple[Ability, ...], held: tuple[Ability, ...]
    ) -> dict[str, Ability]:
        """A tick box for each card, and for a further copy where the cards can be told apart."""
        cards: dict[str, Ability] = {}
        for card in offered:
            copies = max(held.count(card), 2 if getattr(card, "names_weapon", False) else 1)
            for copy in range(1, copies + 1):
                name = f"{prefix}-{card.code}-{copy}"
                cards[name] = card
                self.fields[name] = forms.BooleanField(
                    label=card.label if copy == 1 else f"{card.label} ({copy})",
                    help_text=card.description if copy == 1 else "",
                    initial=held.count(card) >= copy,
                    required=False,
                )
        return cards

    def sections(self) -> Iterator[Section]:
        equipment = _("Equipment cards: up to %(most)d") % {"most": MAX_EQUIPMENT}
        yield self.section(equipment, " ".join(self.equipment))
        orders = _("Order cards: up to %(most)d") % {"most": MAX_ORDERS}
        yield self.section(orders, " ".join(self.orders))

    def clean(self) -> None:
        if (count := len(self._ticked(self.equipment))) > MAX_EQUIPMENT:
            text = _("A chapter has at most %(most)d equipment cards, and %(count)d are ticked.")
            self.add_error(None, text % {"most": MAX_EQUIPMENT, "count": count})
        if (count := len(self._ticked(self.orders))) > MAX_ORDERS:
            text = _("A chapter has at most %(most)d order cards, and %(count)d are ticked.")
            self.add_error(None, text % {"most": MAX_ORDERS, "count": count})

    def changes(self) -> dict[str, Any]:
        return {"equipment": self._ticked(self.equipment), "orders": self._ticked(self.orders)}

    def _ticked(self, cards: dict[str, Ability]) -> tuple[Ability, ...]:
        return tuple(card for name, card in cards.items() if self.cleaned_data[name])
