from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.crusade.lineup import MAX_NAME_LENGTH


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("The group's file"), widget=forms.FileInput(attrs={"accept": ".zip,.json,.gz"})
    )
    name = forms.CharField(
        label=_("Your name in that group"),
        help_text=_("Leave it empty if you were its only organiser."),
        max_length=MAX_NAME_LENGTH,
        required=False,
    )
    joins = forms.BooleanField(label=_("I was not in it: add me as a new player"), required=False)
    upload = forms.UUIDField(required=False, widget=forms.HiddenInput)
    """Stands for the file, once it has been sent in pieces."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].required = not self.data.get("upload")


class PieceForm(forms.Form):
    upload = forms.UUIDField()
    offset = forms.IntegerField(min_value=0)
    piece = forms.FileField(allow_empty_file=True)
