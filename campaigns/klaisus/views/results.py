"""A result: typed in, read from a battle, or corrected after seeing what that changes."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.battles import history, log
from campaigns.klaisus import missions
from campaigns.klaisus.access import mission_or_404, require_a_part_in
from campaigns.klaisus.forms.result import ResultForm
from campaigns.klaisus.record import MissionDetails
from campaigns.klaisus.results import attempts_in_words, differences
from campaigns.klaisus.standings import standing_of
from campaigns.models import KlaisusMission
from rosters.editing import editing
from rosters.models import Player
from rosters.posting import hand_back_notes, is_repeat, submit, tap
from rosters.versions import RefusedError, Seen, check
from rules.klaisus.battle import game


@require_http_methods(["GET", "HEAD", "POST"])
def of_mission(request: HttpRequest, mission_id: int) -> HttpResponse:
    mission, me = mission_or_404(request, pk=mission_id)
    require_a_part_in(mission, me)
    if is_repeat(request, mission):
        return redirect(mission)
    if not (mission.open or me.referees):
        messages.info(request, _("The result is recorded. Only a referee can correct it."))
        hand_back_notes(request)
        return redirect(mission)
    form = editing(request, mission.version, lambda data: ResultForm(data, mission))
    if mission.open or "confirm" in request.POST or "edit" in request.POST:
        return _fill_in(request, form, mission, me)
    context: dict[str, object] = {"me": me, "mission": mission, "form": form}
    if submit(request, form, mission, partial(check, mission)):
        context["differences"] = differences(mission, form.amended)
        return render(request, "klaisus/review.html", context)
    return render(request, "klaisus/result.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def next_attempt(request: HttpRequest, mission_id: int) -> HttpResponse:
    """The Defender tries again. This corrects nothing, so either player may type it in."""
    mission, me = mission_or_404(request, pk=mission_id)
    require_a_part_in(mission, me)
    if is_repeat(request, mission):
        return redirect(mission)
    result = mission.result
    replayed = mission.pair and standing_of(mission.pair).missions[-1:] != [mission]
    if replayed or not (result and mission.may_try_again):
        if request.method == "POST":
            text = _("Somebody changed this in the meantime. Here is how it stands.")
            messages.error(request, text)
            hand_back_notes(request)
        return redirect(mission)
    attempts = result.attempts
    form = editing(request, mission.version, lambda data: ResultForm(data, mission, attempts))
    return _fill_in(request, form, mission, me)


@require_http_methods(["GET", "HEAD", "POST"])
def of_battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    """Where a battle's last screen leads."""
    mission, me = mission_or_404(request, battle_id=battle_id)
    if request.method == "POST":
        require_a_part_in(mission, me)
    battle = mission.battle
    if not (battle and mission.open and mission.is_run_by(me)):
        return redirect(mission)
    state = history.state_of(battle)
    if not state.over:
        messages.info(request, _("This battle is not over yet."))
        return redirect(battle)
    result = game.result(state)

    def record(seen: Seen) -> None:
        details = MissionDetails(timezone.localdate(), mission.notes)
        missions.record_result(
            mission, result, details, me, battle_version=seen.version, from_log=True
        )

    if request.method == "POST":
        return redirect(mission if tap(request, record) else request.path)
    context = {
        "me": me,
        "mission": mission,
        "verdict": mission.verdict(result.winner),
        "attempts": attempts_in_words(mission, result),
    }
    return render(request, "klaisus/battle_result.html", context)


def _fill_in(
    request: HttpRequest, form: ResultForm, mission: KlaisusMission, me: Player
) -> HttpResponse:
    def record(seen: Seen) -> None:
        battle_version = form.cleaned_data["battle_version"] or 0
        try:
            missions.record_result(mission, form.result(), form.details(), me, seen, battle_version)
        except log.StaleError:
            form.data = data = request.POST.copy()
            data["battle_version"] = str(mission.battle.version if mission.battle else 0)
            raise RefusedError(
                _(
                    "The battle has gone on since you opened this page, so nothing was saved. "
                    "Send it again to close the battle with this result."
                )
            ) from None

    if "edit" not in request.POST and submit(request, form, mission, record):
        return redirect(mission)
    return render(request, "klaisus/result.html", {"me": me, "mission": mission, "form": form})
