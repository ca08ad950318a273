"""Logging a result on one page, for a pair of a campaign or for a single mission."""

from uuid import NAMESPACE_URL, UUID, uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.klaisus import missions
from campaigns.klaisus.access import pair_or_404, require_a_part_in
from campaigns.klaisus.forms.log import PairLogForm, SingleLogForm
from campaigns.klaisus.standings import standing_of
from campaigns.models import KlaisusMission
from rosters.access import member_or_404
from rosters.models import Player
from rosters.posting import created, posted, seen_in, submit


@require_http_methods(["GET", "HEAD", "POST"])
def of_pair(request: HttpRequest, pair_id: int) -> HttpResponse:
    pair, me = pair_or_404(request, pair_id)
    require_a_part_in(pair, me)
    if repeated := _already_logged(request, me):
        return redirect(repeated)
    standing = standing_of(pair)
    if request.method != "POST" and (pair.campaign.archived or not standing.loggable):
        return redirect(pair.campaign)
    form = PairLogForm(posted(request), me, standing)
    form.logged.token = _token(request)
    if submit(request, form, pair.campaign, lambda seen: missions.log_result(form.logged, seen)):
        return redirect(_already_logged(request, me) or pair.campaign)
    return render(request, "klaisus/log.html", {"me": me, "form": form, "pair": pair})


@require_http_methods(["GET", "HEAD", "POST"])
def single(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    form = SingleLogForm(posted(request), me)
    form.logged.token = _token(request)
    mission = _already_logged(request, me) or created(
        form, lambda: missions.log_result(form.logged)
    )
    if mission:
        return redirect(mission)
    return render(request, "klaisus/log.html", {"me": me, "form": form})


def _already_logged(request: HttpRequest, me: Player) -> KlaisusMission | None:
    """A form's own write makes its repeat invalid, so the token is looked up first."""
    if request.method != "POST":
        return None
    return me.group.klaisus_missions.filter(token=_token(request)).first()


def _token(request: HttpRequest) -> UUID:
    """The same for a double tap, and another for a used form that now holds another result."""
    return uuid5(NAMESPACE_URL, seen_in(request).digest)
