"""The editor's page, and the requests that its script makes. Each of those carries a draft."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.boards import writes
from campaigns.boards.access import managed_or_404, require_clearance
from campaigns.boards.files import read_draft
from campaigns.boards.forms import AdditionForm
from campaigns.boards.library import own_listing, up_to_date
from campaigns.models.crusade import MAX_SQUADS
from rosters.access import member_or_404
from rosters.library.contents import content_of
from rosters.posting import seen_in
from rosters.versions import RefusedError, RepeatedError, StaleError
from rules.crusade.battle.board.readiness import faults
from rules.crusade.board.limits import MAX_COUNT, MAX_NAME, MAX_STORY
from rules.crusade.board.mission import Mission, kinds_in
from rules.crusade.board.plan import MAX_SIDE
from rules.crusade.content import BUILT_IN
from rules.drawing.maps import mission_map
from rules.engine.storing import to_builtins


def _refusing_in_json(view: Callable[..., JsonResponse]) -> Callable[..., JsonResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest, **route: Any) -> JsonResponse:
        try:
            return view(request, **route)
        except RefusedError as refusal:
            return JsonResponse({"error": str(refusal)}, status=HTTPStatus.BAD_REQUEST)

    return wrapper


@require_safe
@never_cache
def edit(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    own, me = managed_or_404(request, group_id, key)
    require_clearance(me, own.key)
    mission = own_listing(own).mission
    kinds = dict.fromkeys((*BUILT_IN.aliens, *content_of(group_id).aliens, *kinds_in(mission)))
    aliens = [kind for kind in kinds if kind.race]
    stored = {kind.code: to_builtins(kind) for kind in aliens}
    context = {
        "me": me,
        "own": own,
        "form": AdditionForm(),
        "opening": {"mission": to_builtins(mission), "kinds": stored, **_review(mission)},
        "aliens": aliens,
        "token_kinds": [kind for kind in aliens if kind.may_be_blip],
        "squad_counts": range(1, MAX_SQUADS + 1),
        "limits": {
            "name": MAX_NAME,
            "story": MAX_STORY,
            "count": MAX_COUNT,
            "side": MAX_SIDE,
        },
    }
    return render(request, "boards/editor.html", context)


@require_POST
@_refusing_in_json
def review(request: HttpRequest, group_id: int) -> JsonResponse:
    """Draws a draft and names its faults. It stores nothing."""
    member_or_404(request, group_id)
    return JsonResponse(_review(_draft(request, group_id)))


@require_POST
@_refusing_in_json
def save(request: HttpRequest, group_id: int, key: str) -> JsonResponse:
    own, me = managed_or_404(request, group_id, key)
    require_clearance(me, own.key)
    seen = seen_in(request)
    try:
        writes.save_mission(own, _draft(request, group_id), seen)
    except RepeatedError:
        pass
    except StaleError:
        return JsonResponse({"rival": own.version}, status=HTTPStatus.CONFLICT)
    return JsonResponse({"version": seen.version + 1})


@require_POST
@_refusing_in_json
def save_copy(request: HttpRequest, group_id: int) -> JsonResponse:
    """Keeps a draft whose mission somebody else has changed or deleted."""
    me = member_or_404(request, group_id)
    form = AdditionForm(request.POST)
    if not form.is_valid():
        raise RefusedError(_("This form is incomplete. Reload the page."))
    own = writes.add_copy(me, _draft(request, group_id), form.cleaned_data["token"])
    return JsonResponse({"url": reverse("boards:edit", args=[group_id, own.key])})


def _draft(request: HttpRequest, group_id: int) -> Mission:
    (mission,) = up_to_date(group_id, [read_draft(request.POST.get("mission", ""))])
    return mission


def _review(mission: Mission) -> dict[str, Any]:
    return {
        "picture": mission_map(mission),
        "faults": [{"text": fault.text, "squares": fault.squares} for fault in faults(mission)],
    }
