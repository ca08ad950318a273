"""The debrief. A correction uses the same form, and shows what it changes before it is saved."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.battles import history
from campaigns.crusade import missions
from campaigns.crusade.access import mission_or_404, played_in_battle
from campaigns.crusade.forms.debrief import DebriefForm
from campaigns.crusade.results import differences, side_results
from rosters.access import require_role
from rosters.models import Role
from rosters.posting import submit
from rosters.versions import Seen, check
from rules.crusade.debrief import debrief_of


@require_safe
def of_battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    """Where a battle's last screen leads."""
    mission, me = mission_or_404(request, battle_id=battle_id)
    if mission.open and (me.referees or played_in_battle(mission, me)):
        return redirect("crusade:debrief", mission.pk)
    return redirect(mission)


@require_http_methods(["GET", "HEAD", "POST"])
def of_mission(request: HttpRequest, mission_id: int) -> HttpResponse:
    mission, me = mission_or_404(request, pk=mission_id)
    if not (me.referees or played_in_battle(mission, me)):
        require_role(me, Role.REFEREE)
    previewing = "HX-Request" in request.headers
    if not (mission.open or me.referees):
        messages.info(request, _("The result is recorded. Only a referee can correct it."))
        return (
            HttpResponseClientRedirect(mission.get_absolute_url())
            if previewing
            else redirect(mission)
        )
    battle = mission.battle
    if request.method != "POST" and battle and battle.live and not history.state_of(battle).over:
        messages.info(request, _("End the mission here first, and its debrief fills itself in."))
        return redirect(battle)

    known = missions.known_facts(mission)
    form = DebriefForm(request.POST or None, mission, known, may_overrule=me.referees)
    context: dict[str, object] = {"me": me, "mission": mission, "form": form}
    if not form.is_bound:
        shown = mission.debrief or debrief_of(form.muster, known)
        context["results"] = side_results(form.muster, shown)
    elif form.can_be_scored:
        context["results"] = side_results(form.muster, form.debrief())
    if previewing:
        return render(request, "crusade/debrief.html#preview", context)

    if form.is_valid() and "edit" not in request.POST:
        to_review = not mission.open and "confirm" not in request.POST

        def write(seen: Seen) -> None:
            if to_review:
                check(mission, seen)
                context["differences"] = differences(mission, form.debrief(), form.muster)
            else:
                missions.record_debrief(mission, form.debrief(), form.caption(), me, seen)

        if submit(request, form, mission, write):
            if "differences" in context:
                return render(request, "crusade/review.html", context)
            return redirect(mission)
    return render(request, "crusade/debrief.html", context)
