"""The pages that ask before something of a group's goes for good, and then delete it."""

from collections.abc import Callable, Sequence

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.models.shared import Mission
from rosters.models import Player
from rosters.posting import Write, tap


def confirm_deletion(
    request: HttpRequest,
    me: Player,
    name: str,
    delete: Write,
    *,
    consequence: str,
    verb: str,
    back: str,
    then: str,
    form: forms.Form | None = None,
) -> HttpResponse:
    if request.method == "POST" and not (form and form.errors):
        return redirect(then if tap(request, delete, _deleted(name)) else back)
    context = {
        "me": me,
        "form": form,
        "heading": _("Delete “%(name)s”?") % {"name": name},
        "consequence": consequence,
        "verb": verb,
        "back": back,
    }
    return render(request, "components/confirm.html", context)


def confirm_removal(
    request: HttpRequest,
    me: Player,
    mission: Mission,
    remove: Write,
    *,
    template: str,
    differences: Callable[[], Sequence[object]],
    then: str,
) -> HttpResponse:
    """For a mission of either game. The page shows what its removal would change."""
    if request.method == "POST":
        return redirect(then if tap(request, remove, _deleted(mission.title)) else request.path)
    return render(request, template, {"me": me, "mission": mission, "differences": differences()})


def _deleted(name: str) -> str:
    return _("“%(name)s” was deleted.") % {"name": name}
