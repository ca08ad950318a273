"""Forms for a group, its players and the site's settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rosters.editing import EditingForm
from rosters.hosts import host_of, is_loopback, origin_of
from rosters.models import Group, Player, Role
from rosters.models.groups import MAX_GROUP_NAME_LENGTH
from rosters.names import NameField
from rosters.time_zones import zone_choices


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a refused write as an error of the form, which keeps what was typed."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(None, refusal)


class GroupForm(EditingForm):
    group_name = NameField(label=_("Name of the group"), max_length=MAX_GROUP_NAME_LENGTH)


class GroupSettingsForm(GroupForm):
    def __init__(self, group: Group, data: QueryDict | None) -> None:
        zone = group.time_zone or timezone.get_current_timezone_name()
        super().__init__(data, initial={"group_name": group.name, "time_zone": zone})
        self.fields["time_zone"] = forms.ChoiceField(
            label=_("Time zone"),
            choices=zone_choices(zone),
            help_text=_("Pick a city that keeps your time. It decides which day “today” is."),
        )


class DeleteGroupForm(forms.Form):
    group_name = NameField(
        label=_("To confirm, type the name of the group"), max_length=MAX_GROUP_NAME_LENGTH
    )

    def __init__(self, group: Group, data: QueryDict | None) -> None:
        super().__init__(data)
        self.expected = self.fields["group_name"].to_python(group.name) or ""

    def clean_group_name(self) -> str:
        if self.cleaned_data["group_name"].casefold() != self.expected.casefold():
            raise ValidationError(_("That is not the name of this group."))
        return self.expected


class PlayerNameForm(EditingForm):
    name = NameField(label=_("Player’s name"))


class PlayerForm(PlayerNameForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices,
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_(
            "Players look after their own squads. Referees also run battles and enter results. "
            "Organisers also manage the group."
        ),
    )


class DepartureForm(forms.Form):
    keep_links = forms.BooleanField(
        label=_("Keep the current invitation links"),
        required=False,
        help_text=_(
            "This player could use them to join again. Unless you tick this, they are replaced, "
            "and anyone who has yet to join needs a new one."
        ),
    )


class OwnNameForm(forms.Form):
    name = NameField(label=_("Your name"), help_text=_("As the other players will see it."))


class WhichPlayerForm(forms.Form):
    NEW = "new"

    def __init__(self, group: Group, name: str, data: QueryDict | None) -> None:
        super().__init__(data)
        self.players = {str(one.pk): one for one in group.players.order_by("archived", "name")}
        namesakes = [k for k, one in self.players.items() if one.name.casefold() == name.casefold()]
        organisers = [k for k, one in self.players.items() if one.organises and not one.archived]
        choices: list[tuple[str, object]] = [(k, one.name) for k, one in self.players.items()]
        if not namesakes:
            choices.append((self.NEW, _("I was not in it: add me as a new player")))
        likely = namesakes or organisers
        self.fields["player"] = forms.ChoiceField(
            label=_("Which player are you?"),
            choices=choices,
            initial=likely[0] if len(likely) == 1 else None,
            widget=forms.RadioSelect,
        )

    def clean_player(self) -> Player | None:
        return self.players.get(self.cleaned_data["player"])


class SiteAddressForm(EditingForm):
    address = forms.CharField(
        label=_("Site address"),
        max_length=90,
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
        help_text=_("Leave it empty to use this computer’s address on the Wi-Fi."),
    )

    def clean_address(self) -> str:
        if not (typed := self.cleaned_data["address"]):
            return ""
        try:
            address = origin_of(typed)
        except ValueError as error:
            raise ValidationError(
                _("Enter an address such as http://192.168.1.20:8000, with nothing after it.")
            ) from error
        if is_loopback(host_of(address)):
            raise ValidationError(_("That address only works on this computer."))
        return address
