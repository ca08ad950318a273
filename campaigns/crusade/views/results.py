"""Logging a result, and correcting it. One that changes other missions is previewed first."""

from typing import cast
from uuid import uuid4

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.battles import history
from campaigns.crusade import recording
from campaigns.crusade.access import campaign_or_404, mission_or_404, took_part
from campaigns.crusade.forms.result import ResultForm
from campaigns.crusade.results import side_results
from campaigns.models import CrusadeMission
from rosters.access import member_or_404, require_role
from rosters.editing import editing
from rosters.models import Player, Role
from rosters.posting import hand_back_notes, is_repeat, posted, report_changes, submit, token_in
from rosters.squads.versions import lock_careers
from rosters.versions import Seen, fingerprint

_BUTTONS = ("csrfmiddlewaretoken", "reviewed", "edit")
"""What the preview does not send back as it came."""


@require_http_methods(["GET", "HEAD", "POST"])
def of_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, me = campaign_or_404(request, campaign_id)
    if not campaign.running:
        require_role(me, Role.REFEREE)
    return _log(request, me, recording.unplayed(me.group, campaign))


@require_http_methods(["GET", "HEAD", "POST"])
def of_one_off(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    return _log(request, me, recording.unplayed(me.group, None))


@require_safe
def of_battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    """Where a battle's last screen leads."""
    mission, me = mission_or_404(request, battle_id=battle_id)
    if mission.open and (me.referees or took_part(mission, me)):
        return redirect("crusade:debrief", mission.pk)
    return redirect(mission)


@require_http_methods(["GET", "HEAD", "POST"])
def of_mission(request: HttpRequest, mission_id: int) -> HttpResponse:
    mission, me = mission_or_404(request, pk=mission_id)
    if not (me.referees or took_part(mission, me)):
        require_role(me, Role.REFEREE)
    if mission.open and mission.campaign and not mission.campaign.running:
        require_role(me, Role.REFEREE)
    if is_repeat(request, mission):
        return redirect(mission)
    if not (mission.open or me.referees):
        messages.info(request, _("The result is recorded. Only a referee can correct it."))
        hand_back_notes(request)
        return _leave(request, mission.get_absolute_url())
    battle, data, redraw = mission.battle, posted(request), "HX-Request" in request.headers
    playing = battle and battle.live and not history.state_of(battle).over
    if battle and playing and data is None:
        messages.info(request, _("End the mission here first, and its debrief fills itself in."))
        return redirect(battle)
    gone_on = data and battle and mission.open and data.get("battle_version") != str(battle.version)
    if redraw:
        if playing or gone_on:
            return HttpResponse(status=204)
        return _fill_in(request, me, ResultForm(data, mission, me))
    if playing:
        form = ResultForm(data, mission, me)
        form.basis = request.POST.get("basis", "")
        text = _(
            "The battle is being played again, so nothing was saved. What you typed is still "
            "here: send it again once the mission has ended."
        )
        return _refuse(request, me, form, text)
    form = _editing(request, me, mission)
    if gone_on:
        versions = {name: str(form[name].initial) for name in ("version", "battle_version")}
        cast(QueryDict, form.data).update(versions)
        text = _("The battle has changed since, so nothing was saved. Here is how it ends now.")
        return _refuse(request, me, form, text)
    return _fill_in(request, me, form)


def _log(request: HttpRequest, me: Player, mission: CrusadeMission) -> HttpResponse:
    """A result that had no set-up. Its token makes a repeat harmless."""
    if request.method != "POST":
        return _fill_in(request, me, ResultForm(None, mission, me))
    data, mission.token = request.POST.copy(), token_in(request)
    twin = me.group.crusade_missions.filter(token=mission.token).first()
    if twin is None or "HX-Request" in request.headers:
        mission.token = uuid4() if twin else mission.token
        return _fill_in(request, me, ResultForm(data, mission, me))
    if is_repeat(request, twin):
        return redirect(twin)
    mission.token = uuid4()
    data["token"] = str(mission.token)
    form = ResultForm(data, mission, me)
    text = _("This form has already logged “%(title)s”. Send it again to log another mission.")
    form.add_error(None, text % {"title": twin.title})
    return render(request, "crusade/result.html", _context(me, form))


def _editing(request: HttpRequest, me: Player, mission: CrusadeMission) -> ResultForm:
    """A first result is filled from the battle's log as well as from the mission."""

    def build(sent: QueryDict | None) -> ResultForm:
        form = ResultForm(sent, mission, me)
        if request.POST and sent is None and request.POST.get("shown") != form.shown:
            # Each squad's fields are numbered by its turn, and the turns are no longer the same.
            form.numbered = (("squad-", "s1-", "s2-", "s3-"),)
        return form

    # Both only ever rise, so their sum changes with either.
    return editing(
        request, mission.version + (mission.battle.version if mission.battle else 0), build
    )


def _refuse(request: HttpRequest, me: Player, form: ResultForm, why: str) -> HttpResponse:
    form.add_error(None, why)
    report_changes(form)
    return render(request, "crusade/result.html", _context(me, form))


def _fill_in(request: HttpRequest, me: Player, form: ResultForm) -> HttpResponse:
    mission, context = form.mission, _context(me, form)
    if "HX-Request" in request.headers:
        part = "sides" if request.headers.get("HX-Target") == "sides" else "preview"
        return render(request, f"crusade/result.html#{part}", context)

    @transaction.atomic
    def write(seen: Seen) -> None:
        lock_careers(mission.group_id)
        found = recording.preview_result(mission, form.submission())
        if found is None or request.POST.get("reviewed") == fingerprint(found):
            battle_version = form.cleaned_data["battle_version"]
            recording.record_result(mission, form.submission(), me, seen, battle_version)
        else:
            context.update(differences=found, reviewed=fingerprint(found))

    if "edit" in request.POST or not submit(request, form, mission, write):
        return render(request, "crusade/result.html", context)
    if "differences" not in context:
        return redirect(me.group.crusade_missions.get(token=mission.token))
    context["sent"] = [item for item in request.POST.lists() if item[0] not in _BUTTONS]
    return render(request, "crusade/review.html", context)


def _context(me: Player, form: ResultForm) -> dict[str, object]:
    mission = form.mission
    scored = form.can_be_scored if form.is_bound else bool(form.squads)
    return {
        "me": me,
        "mission": mission,
        "back": mission if mission.pk else mission.campaign or me.group,
        "form": form,
        "results": side_results(form.muster, form.debrief) if scored else [],
    }


def _leave(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
