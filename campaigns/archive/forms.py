from django import forms
from django.utils.translation import gettext_lazy as _

from rules.crusade.lineup import MAX_NAME_LENGTH


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("The group's file"), widget=forms.FileInput(attrs={"accept": ".json,.gz"})
    )
    name = forms.CharField(
        label=_("Your name in that group"),
        help_text=_("Leave it empty if you were its only organiser."),
        max_length=MAX_NAME_LENGTH,
        required=False,
    )
    joins = forms.BooleanField(label=_("I was not in it: add me as a new player"), required=False)
