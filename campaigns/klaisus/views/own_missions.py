"""The missions that a group makes for itself."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.deleting import confirm_deletion
from campaigns.klaisus.access import own_mission_or_404
from campaigns.klaisus.forms.own_mission import OwnMissionForm
from campaigns.klaisus.own_missions import amend_own_mission, create_own_mission
from campaigns.models import KlaisusOwnMission
from rosters.access import member_or_404
from rosters.editing import editing
from rosters.models import Role
from rosters.posting import created, submit
from rosters.versions import rows_fingerprint


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id, Role.REFEREE)
    form = OwnMissionForm(request.POST or None, KlaisusOwnMission(group=me.group))

    def create() -> KlaisusOwnMission:
        typed = form.cleaned_data
        return create_own_mission(me.group, typed["title"], form.rules(), typed["token"])

    if own := created(form, create):
        return redirect(_to_play(own))
    context = {
        "me": me,
        "form": form,
        "heading": _("A mission of your own"),
        "lead": _("Build it from the parts of the three. The group keeps it to play again."),
        "verb": _("Save"),
        "back": reverse("klaisus:single", args=[group_id]),
    }
    return render(request, "klaisus/own_mission.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, own_id: int) -> HttpResponse:
    own, me = own_mission_or_404(request, own_id)
    form = editing(request, own.version, lambda data: OwnMissionForm(data, own))
    if submit(
        request,
        form,
        own,
        lambda seen: amend_own_mission(own, form.cleaned_data["title"], form.rules(), seen),
    ):
        return redirect(_to_play(own))
    context = {
        "me": me,
        "form": form,
        "own": own,
        "heading": own.title,
        "lead": _("Games that are already set up keep the rules that they began with."),
        "verb": _("Save"),
        "back": _to_play(own),
    }
    return render(request, "klaisus/own_mission.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, own_id: int) -> HttpResponse:
    own, me = own_mission_or_404(request, own_id)
    return confirm_deletion(
        request,
        me,
        own.title,
        lambda _seen: own.delete(),
        consequence=_("The games that were played with it stay."),
        contents=lambda: rows_fingerprint(me.group.klaisus_own_missions.filter(pk=own.pk)),
        verb=_("Delete the mission"),
        back=reverse("klaisus:edit_own", args=[own.pk]),
        then=reverse("klaisus:single", args=[me.group_id]),
    )


def _to_play(own: KlaisusOwnMission) -> str:
    return reverse("klaisus:single", args=[own.group_id], query={"mission": own.pk})
