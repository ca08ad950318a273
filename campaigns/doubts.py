"""Asking about a result that is possible but unlikely, before it is saved."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cached_property
from hashlib import sha256

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

LIKELY_YEARS_BACK = 5


class _Confirmations(forms.Field):
    widget = hidden_widget = forms.MultipleHiddenInput


class ConfirmDoubtsForm(forms.Form):
    """A form that is valid only once each of its ``doubts`` has been shown and confirmed.

    ``components/form_errors.html`` shows them, and carries the confirmations along.
    """

    confirmed_doubts = _Confirmations(required=False)

    def doubts(self) -> Iterable[str]:
        """A sentence for each unlikely thing. Called only when the form has no errors."""
        raise NotImplementedError

    def parts_are_valid(self) -> bool:
        """Override it in a form that holds other forms, so that their errors come first."""
        return True

    def is_valid(self) -> bool:
        return self._is_possible() and not self.open_doubts

    @cached_property
    def open_doubts(self) -> list[str]:
        """Those not yet confirmed. A doubt whose wording has changed is a new one."""
        if not self._is_possible():
            return []
        confirmed = " ".join(self.cleaned_data["confirmed_doubts"] or ()).split()
        return [one for one in dict.fromkeys(self.doubts()) if _digest(one) not in confirmed]

    @property
    def confirmation(self) -> str:
        """The value of ``confirmed_doubts`` that confirms the open doubts, and no others."""
        return " ".join(map(_digest, self.open_doubts))

    def _is_possible(self) -> bool:
        return super().is_valid() and self.parts_are_valid()


def day_doubts(played_on: date) -> Iterator[str]:
    today, day = timezone.localdate(), date_format(played_on, "j F Y")
    if played_on > today:
        yield _("The date, %(day)s, is in the future.") % {"day": day}
    elif today - played_on > timedelta(days=365.25 * LIKELY_YEARS_BACK):
        text = _("The date, %(day)s, is more than %(years)s years ago.")
        yield text % {"day": day, "years": LIKELY_YEARS_BACK}


def _digest(doubt: str) -> str:
    return sha256(doubt.encode()).hexdigest()[:12]
