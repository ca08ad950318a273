"""Exporting a group's set, and adding one from a file or the example."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.json_files import JsonFileField, download
from campaigns.library.example import CHAPTER_CODE, example_set
from campaigns.library.files import SET_FILE, read_set
from campaigns.library.sets import Arrival, add_set, set_of
from rosters.access import member_or_404
from rosters.posting import created, posted, tap


class ImportForm(forms.Form):
    file = JsonFileField(gettext_lazy("Set file"), SET_FILE, read_set)


@require_safe
def export(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    return download(SET_FILE.write(set_of(me)), f"{slugify(me.group.name) or 'group'}-set.json")


@require_http_methods(["GET", "HEAD", "POST"])
def import_file(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    form = ImportForm(posted(request), request.FILES or None)
    back = reverse("library:index", args=[group_id])
    if arrivals := created(form, lambda: add_set(me, form.cleaned_data["file"])):
        _report(request, arrivals)
        return redirect(back)
    context = {
        "me": me,
        "form": form,
        "heading": _("Import a set"),
        "lead": _("What is new to the group is added. Nothing that you have is changed."),
        "verb": _("Import a set"),
        "back": back,
    }
    return render(request, "components/form_page.html", context)


@require_POST
def add_example(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    if not me.group.creations.filter(code=CHAPTER_CODE).exists():
        tap(request, lambda _seen: _report(request, add_set(me, example_set())))
    return redirect("library:index", group_id)


def _report(request: HttpRequest, arrivals: Sequence[Arrival]) -> None:
    added = [one for one in arrivals if one.added_as]
    if not added:
        messages.info(request, _("The group already has all of this set. Nothing was added."))
        return
    text = ngettext("%(count)d creation was added.", "%(count)d creations were added.", len(added))
    messages.success(request, text % {"count": len(added)})
    if renamed := [one.added_as for one in added if one.added_as != one.name]:
        text = _("These were numbered, because their names were taken: %(names)s.")
        messages.warning(request, text % {"names": ", ".join(renamed)})
