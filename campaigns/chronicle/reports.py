"""Writing a player's own report. Each write names the text that it saw, by its fingerprint."""

from hashlib import sha256

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from campaigns.chronicle.access import Mission
from campaigns.models.chronicle import MAX_REPORT_LENGTH
from rosters import versions
from rosters.models import Player


class ReportForm(forms.Form):
    # No ``max_length``: browsers would cut a long paste short without a word.
    text = forms.CharField(label=_("Your report"), widget=forms.Textarea({"rows": 12}))
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > MAX_REPORT_LENGTH:
            raise forms.ValidationError(
                _("This report has %(length)s characters. Shorten it to %(limit)s or fewer."),
                params={"length": len(text), "limit": MAX_REPORT_LENGTH},
            )
        return text


def report_by(author: Player, mission: Mission) -> str:
    """The text of this player's report. Empty if there is none."""
    return mission.reports.filter(author=author).values_list("text", flat=True).first() or ""


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest() if text else ""


@transaction.atomic
def write_report(author: Player, mission: Mission, text: str, seen: str) -> None:
    """An empty text deletes the report. Raises ``StaleError`` if another device changed it."""
    versions.lock(mission)
    stored = report_by(author, mission)
    if stored == text:
        return
    if fingerprint(stored) != seen:
        raise versions.StaleError
    if text:
        mission.reports.update_or_create(author=author, defaults={"text": text})
    else:
        mission.reports.filter(author=author).delete()
