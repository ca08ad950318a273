"""The map editor, for each of the three missions and for a group's own."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.klaisus.access import own_mission_or_404
from campaigns.klaisus.forms.map import MapForm, stepped
from campaigns.klaisus.maps import Mapped, group_map, save_map
from campaigns.klaisus.sketch import sketch
from rosters.access import member_or_404
from rosters.editing import editing
from rosters.models import Player, Role
from rosters.posting import next_url, submit
from rosters.versions import Seen
from rules.klaisus.campaign import MISSIONS
from rules.klaisus.map_checks import MAX_RUINS
from rules.klaisus.muster import Scenario


@require_safe
def index(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    maps = [*(group_map(me.group, one) for one in MISSIONS), *me.group.klaisus_own_missions.all()]
    return render(request, "klaisus/maps.html", {"me": me, "maps": maps})


@require_http_methods(["GET", "HEAD", "POST"])
def of_mission(request: HttpRequest, group_id: int, scenario: str) -> HttpResponse:
    me = member_or_404(request, group_id, Role.REFEREE)
    if scenario not in MISSIONS:
        raise Http404
    return _edit(request, group_map(me.group, Scenario(scenario)), me)


@require_http_methods(["GET", "HEAD", "POST"])
def of_own_mission(request: HttpRequest, own_id: int) -> HttpResponse:
    return _edit(request, *own_mission_or_404(request, own_id))


def _edit(request: HttpRequest, subject: Mapped, me: Player) -> HttpResponse:
    scenario, step = subject.scenario, request.POST.get("step")
    if step:
        form = stepped(request.POST, scenario, subject.layout)
        form.basis = request.POST.get("basis", "")
    else:
        form = editing(
            request,
            subject.version,
            lambda data: MapForm(data, scenario, subject.layout, subject.version),
        )
    layout, back = form.layout(), next_url(request, reverse("klaisus:maps", args=[me.group_id]))

    def save(seen: Seen) -> None:
        assert layout is not None
        save_map(subject, layout, seen)

    if not step and submit(request, form, subject, save):
        messages.success(request, _("The map of “%(name)s” is saved.") % {"name": subject.title})
        return redirect(back)
    context = {
        "me": me,
        "subject": subject,
        "form": form,
        "step": step,
        "back": back,
        "readable": layout is not None,
        "sketch": sketch(scenario, layout or subject.layout, movable=layout is not None),
        "most_ruins": MAX_RUINS,
    }
    return render(request, "klaisus/map.html" + ("#preview" if step == "preview" else ""), context)
