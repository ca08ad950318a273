"""Which of the group's creations a campaign uses."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.library.kinds import KINDS
from campaigns.models import CrusadeCampaign
from rosters.library.contents import content_of


class _Codes(forms.MultipleChoiceField):
    def valid_value(self, value: Any) -> bool:
        """One that was deleted while the page was open is passed over."""
        return True


def creation_fields(campaign: CrusadeCampaign) -> dict[str, forms.Field]:
    """``listed`` holds those that the page showed, so that a newer one is not taken as unticked."""
    content = content_of(campaign.group_id)
    codes = [each.code for each in content]
    choices = [
        (kind.heading, own)
        for kind in KINDS.values()
        if (own := [(each.code, each.label) for each in kind.among(content)])
    ]
    uses = _Codes(
        label=_("The creations that it uses"),
        help_text=_(
            "New ones join it as they are made. A figure brings its weapon and its race, and a "
            "squad keeps its chapter and its skills."
        ),
        choices=choices,
        initial=[code for code in codes if code not in campaign.left_out],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "grouped"}),
    )
    listed = forms.CharField(initial=" ".join(codes), required=False, widget=forms.HiddenInput)
    return {"uses": uses, "listed": listed} if codes else {}


def left_out(campaign: CrusadeCampaign, form: forms.Form) -> list[str]:
    if "uses" not in form.fields:
        return list(campaign.left_out)
    cleaned = form.cleaned_data
    listed = set(cleaned["listed"].split()) & set(form.fields["listed"].initial.split())
    return sorted({*campaign.left_out, *listed} - set(cleaned["uses"]))
