"""Fields for the names of a squad's members."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rosters.names import NameField
from rules.crusade.careers.records import SQUAD_SIZE
from rules.crusade.careers.state import Career, Marine
from rules.crusade.lineup import COMMANDER

SLOTS = range(SQUAD_SIZE)


def slot_label(slot: int) -> str:
    return _("Commander") if slot == COMMANDER else _("Marine %(number)d") % {"number": slot}


def name_fields(names: Iterable[str]) -> dict[str, forms.Field]:
    return {
        f"name_{slot}": NameField(slot_label(slot), initial=name) for slot, name in enumerate(names)
    }


def clean_names(form: forms.Form) -> list[str]:
    """The names in slot order. Two alike could not be told apart in a battle."""
    names = [form.cleaned_data.get(f"name_{slot}", "") for slot in SLOTS]
    for slot, name in enumerate(names):
        if name and name.casefold() in (earlier.casefold() for earlier in names[:slot]):
            form.add_error(f"name_{slot}", _("Another member of the squad has that name."))
    return names


class ReplacementForm(forms.Form):
    def __init__(self, data: Any, career: Career, marine: Marine) -> None:
        super().__init__(data)
        self.taken = {one.name.casefold() for one in career.members if one.id != marine.id}
        self.fields["name"] = NameField(_("His name"), initial=marine.name)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() in self.taken:
            raise forms.ValidationError(_("Another member of the squad has that name."))
        return name
