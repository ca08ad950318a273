"""Uploading a roster, and reviewing it before it becomes an army."""

from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters.access import account_of, member_or_404
from rosters.armies import drafts
from rosters.armies.access import managed_army_or_404, own_draft, require_manager
from rosters.armies.forms.army import ArmyForm, UploadForm
from rosters.armies.forms.units import UnitForm
from rosters.armies.importing import Notice
from rosters.armies.rules.listing import listing_of
from rosters.armies.views.editor import editor
from rosters.armies.writes import Slot
from rosters.models import ArmyDraft, ArmyList, Player
from rosters.models.drafts import Fate
from rosters.posting import created, posted, seen_in, submit, tap
from rosters.versions import Seen, fingerprint
from rules.klaisus.armies import Keyword, Unit
from rules.klaisus.checks import barred_keywords, check_army, sentry_faults


class Row(NamedTuple):
    """One unit of the file, as the review shows it."""

    unit: Unit
    fate: str
    notices: tuple[Notice, ...]
    barred: list[Keyword]
    fit_for_sentries: bool
    kind_to_check: int


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, group_id: int) -> HttpResponse:
    return _upload(request, member_or_404(request, group_id), None)


@require_http_methods(["GET", "POST"])
def upload_sentries(request: HttpRequest, army_id: int) -> HttpResponse:
    return _upload(request, *managed_army_or_404(request, army_id))


@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    me = member_or_404(request, group_id)
    if not (draft := own_draft(request, me, key)):
        return over(request, me, key)
    form = ArmyForm(posted(request), me, draft.army.name)
    if submit(request, form, draft, lambda seen: drafts.confirm(draft, seen, **form.cleaned_data)):
        return over(request, me, key)
    rows, outcome = _rows(draft), draft.outcome
    kept = [(place, row) for place, row in enumerate(rows) if row.fate != Fate.LEFT_OUT]
    context = {
        "me": me,
        "subject": draft,
        "form": form,
        "rows": rows,
        "warnings": draft.imported.warnings,
        "army": outcome,
        "listing": listing_of(draft),
        "size": sum(unit.size for unit in outcome.units),
        "faults": [one for one in check_army(outcome, sentries=False) if one.unit is None],
        "barred": [(place, row.unit) for place, row in kept if row.barred],
        "doubtful": [(place, row.unit) for place, row in kept if row.notices],
    }
    return render(request, "armies/review.html", context)


@require_POST
def set_fate(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    me = member_or_404(request, group_id)
    if not (draft := own_draft(request, me, key)):
        return over(request, me, key)
    named = request.POST.getlist("unit")
    places = [place for place in range(len(draft.fates)) if str(place) in named]
    fate = next((fate for fate in Fate if fate == request.POST.get("fate")), None)
    if not fate or not places or (fate is Fate.SENTRIES and len(places) > 1):
        raise BadRequest("A fate must be given to units of the roster.")
    if fate is Fate.SENTRIES and (army_list := draft.sentries_of):
        require_manager(me, army_list)
        army_seen = Seen(seen_in(request, "army_version").version)
        if tap(
            request, lambda seen: drafts.post_sentries(draft, places[0], army_list, seen, army_seen)
        ):
            return redirect(f"{army_list.get_absolute_url()}#sentries")
    elif tap(request, lambda seen: drafts.set_fate(draft, places, fate, seen)) and len(places) == 1:
        return redirect(f"{draft.get_absolute_url()}#unit-{places[0]}")
    return redirect(draft)


@require_http_methods(["GET", "POST"])
def mend(request: HttpRequest, group_id: int, key: str, place: int, kind: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    if not (draft := own_draft(request, me, key)):
        return over(request, me, key)
    if place >= len(draft.fates):
        raise Http404

    def save(_slot: Slot, form: UnitForm, seen: Seen) -> None:
        drafts.mend_unit(draft, place, form.unit(), form.opened.name, seen)

    warnings = [notice.text for notice in draft.imported.unit_notices[place]]
    return editor(request, me, draft, place, kind, save, warnings=warnings)


@require_POST
def discard(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    draft = own_draft(request, member_or_404(request, group_id), key)
    if draft and not tap(request, lambda seen: drafts.discard(draft, seen)):
        return redirect(draft)
    return redirect("armies:list", group_id)


def _upload(request: HttpRequest, me: Player, sentries_of: ArmyList | None) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        imported = form.cleaned_data["roster"]
        key = fingerprint((me.pk, request.path, form.cleaned_data["nonce"], imported))
        if made := me.group.armies.filter(key=key).first():
            return redirect(made)
        user = account_of(request)
        if draft := created(
            form, lambda: drafts.start_review(me.group, user, imported, key, sentries_of)
        ):
            return redirect(draft)
    context = {"me": me, "form": form, "sentries_of": sentries_of}
    return render(request, "armies/upload.html", context)


def over(request: HttpRequest, me: Player, key: str) -> HttpResponse:
    """Redirect from a review that has ended: to the army that it made, if any."""
    if made := me.group.armies.filter(key=key).first():
        return redirect(made)
    messages.info(request, _("That import is over."))
    return redirect("armies:list", me.group_id)


def _rows(draft: ArmyDraft) -> list[Row]:
    imported, rows = draft.imported, []
    for unit, fate, notices in zip(
        imported.army.units, draft.fates, imported.unit_notices, strict=True
    ):
        named = {notice.model for notice in notices}
        kind = next((at for at, model in enumerate(unit.models) if model.name in named), 0)
        rows.append(Row(unit, fate, notices, barred_keywords(unit), not sentry_faults(unit), kind))
    return rows
