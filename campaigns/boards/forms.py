"""The ways to add a mission to the library: from nothing, from a copy or from a file."""

from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.boards.blank import MOST_BOARDS
from campaigns.boards.files import MISSION_FILE, read_file
from campaigns.json_files import JsonFileField
from rules.crusade.board.limits import MAX_NAME


class AdditionForm(forms.Form):
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)


class BlankForm(AdditionForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    boards = forms.TypedChoiceField(
        label=_("Boards of 12 by 12 squares"),
        help_text=_("You can add, move and reshape boards afterwards."),
        choices=[(count, str(count)) for count in range(1, MOST_BOARDS + 1)],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )

    def clean_name(self) -> str:
        """One line, without the control characters that pasted text can carry."""
        name: str = self.cleaned_data["name"]
        name = "".join(sign for sign in " ".join(name.split()) if sign.isprintable())
        if not name.strip():
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name


class ImportForm(AdditionForm):
    file = JsonFileField(_("Mission file"), MISSION_FILE, read_file)
