"""An army's name and player, the roster to import, and where its sentries come from."""

from secrets import token_hex
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rosters.armies.forms.fields import LineField
from rosters.armies.importing import MAX_ROSTER_BYTES, UnreadableRosterError, read_roster
from rosters.armies.importing.errors import too_large
from rosters.editing import EditingForm
from rosters.models import ArmyList, Player
from rosters.names import owner_field
from rosters.versions import fingerprint
from rules.klaisus.armies import Role, Unit
from rules.klaisus.checks import sentry_faults


class ArmyForm(EditingForm):
    name = LineField(_("Name of the army"))

    def __init__(self, data: Any, me: Player, name: str = "", owner: int | None = None) -> None:
        super().__init__(data, initial={"name": name})
        self.fields["player"] = owner_field(me, owner)


class NewArmyForm(ArmyForm):
    """Each showing of the form has its own nonce: only a repeat has the same fields."""

    nonce = forms.CharField(widget=forms.HiddenInput, initial=token_hex, required=False)


class UploadForm(forms.Form):
    nonce = forms.CharField(widget=forms.HiddenInput, initial=token_hex, required=False)
    roster = forms.FileField(
        label=_("Roster file"),
        allow_empty_file=True,
        help_text=_("A .rosz, .ros or .json file for Warhammer 40,000, 8th or 9th edition."),
    )

    def __init__(self, data: Any, files: Any) -> None:
        super().__init__(data, files)
        limit = {"data-max-bytes": str(MAX_ROSTER_BYTES), "data-too-large": str(too_large())}
        self.fields["roster"].widget.attrs |= limit

    def clean_roster(self) -> object:
        try:
            return read_roster(self.cleaned_data["roster"].read(MAX_ROSTER_BYTES + 1))
        except UnreadableRosterError as cause:
            raise forms.ValidationError(str(cause)) from None


class SentriesForm(forms.Form):
    """Offers the Troops of the group's armies, and their sentries: the army's own come first."""

    def __init__(self, data: Any, army_list: ArmyList) -> None:
        super().__init__(data)
        others = ArmyList.objects.filter(group_id=army_list.group_id, archived=False)
        self.units: dict[str, Unit] = {}
        groups = []
        for source in (army_list, *others.exclude(pk=army_list.pk)):
            army = source.army
            offered = [unit for unit in army.units if unit.role is Role.TROOPS]
            if army.sentries and source != army_list:
                offered.insert(0, army.sentries)
            offered.sort(key=lambda unit: bool(sentry_faults(unit)))
            fresh = {key: unit for unit in offered if (key := fingerprint(unit)) not in self.units}
            self.units |= fresh
            if fresh:
                groups.append((army.name, [(key, _offer(unit)) for key, unit in fresh.items()]))
        self.fields["unit"] = forms.TypedChoiceField(
            label=_("Unit to copy"), choices=groups, coerce=self.units.__getitem__
        )


def _offer(unit: Unit) -> str:
    text = gettext("%(unit)s ×%(size)d, PL %(level)d")
    return text % {"unit": unit.name, "size": unit.size, "level": unit.power_level}
