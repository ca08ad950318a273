from datetime import date, timedelta

import pytest
from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.doubts import ConfirmDoubtsForm, day_doubts


class DayForm(ConfirmDoubtsForm):
    day = forms.DateField()

    def doubts(self):
        return day_doubts(self.cleaned_data["day"])


def sent(day, confirmed=""):
    return DayForm(QueryDict(f"day={day}&confirmed_doubts={confirmed}"))


@pytest.mark.parametrize(("days", "doubts"), [(1, 1), (0, 0), (-1800, 0), (-1900, 1)])
def test_a_day_in_the_future_or_years_back_is_doubted(days, doubts):
    assert len(list(day_doubts(timezone.localdate() + timedelta(days)))) == doubts


def test_a_doubt_is_shown_and_holds_the_form_until_it_is_confirmed():
    form = sent(date(202, 5, 4))
    page = render_to_string("components/form_errors.html", {"form": form})
    assert not form.is_valid()
    assert "4 May 0202" in page
    assert f'value="{form.confirmation}"' in page
    assert sent(date(202, 5, 4), form.confirmation).is_valid()


def test_a_confirmation_covers_only_the_doubts_that_were_shown():
    assert not sent("2931-05-04", sent("0202-05-04").confirmation).is_valid()


def test_errors_come_before_doubts():
    form = sent("yesterday")
    assert (form.is_valid(), form.open_doubts) == (False, [])
