"""Downloading a group or a battle, and importing a group."""

from collections.abc import Generator
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.archive import uploads
from campaigns.archive.errors import ArchiveError
from campaigns.archive.exporting import export_battle, export_steps
from campaigns.archive.forms import ImportForm, PieceForm
from campaigns.archive.importing import AlreadyImportedError, import_steps
from campaigns.archive.progress import Progress, Steps, finish
from campaigns.archive.reading import reading_steps
from campaigns.archive.streaming import line, streamed, wants_progress
from campaigns.battles.access import watch_or_404
from campaigns.battles.history import title_of
from rosters.access import account_of, member_or_404
from rosters.models import Group, Player, Role

_CHUNK = 256 * 1024


@never_cache
@require_safe
def export(request: HttpRequest, group_id: int) -> HttpResponseBase:
    me = member_or_404(request, group_id, Role.ORGANISER)
    name = _file_name(me.group.name, "zip")
    if wants_progress(request):
        return streamed(_reported_export(me, name))
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    for note in finish(export_steps(me.group, file, me)):
        messages.warning(request, note)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def _reported_export(me: Player, name: str) -> Generator[Progress | bytes, None, None]:
    with TemporaryFile() as file:
        left_out = yield from export_steps(me.group, file, me)
        done = _("The group is exported as %(name)s.") % {"name": name}
        yield line(html=_outcome(done=done, left_out=left_out), name=name, size=file.tell())
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK), b"")


@never_cache
@require_safe
def battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    visit, file = watch_or_404(request, battle_id), BytesIO()
    try:
        export_battle(visit.battle, visit.me, file)
    except ArchiveError as error:
        raise PermissionDenied(str(error)) from error
    name = _file_name(title_of(visit.battle), "json")
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(file.getvalue(), content_type="application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
def import_(request: HttpRequest) -> HttpResponseBase:
    user = account_of(request)
    if "piece" in request.FILES:
        return _take_piece(request, user)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    page = {"form": form, "upload": uuid4(), "piece_bytes": uploads.PIECE_BYTES}
    if form.is_valid():
        steps = _import_steps(user, form.cleaned_data, again="again" in request.POST)
        if wants_progress(request):
            return streamed(_reported_import(steps))
        try:
            group, left_out = finish(steps)
        except ArchiveError as error:
            page |= _refusal(error)
        else:
            messages.success(request, _imported(group))
            for note in left_out:
                messages.warning(request, note)
            return redirect("groups:members", group.pk)
    elif wants_progress(request):
        return _refused(" ".join(str(one) for errors in form.errors.values() for one in errors))
    return render(request, "archive/import.html", page)


def _take_piece(request: HttpRequest, user: User) -> HttpResponse:
    form = PieceForm(request.POST, request.FILES)
    if not form.is_valid():
        return HttpResponse(status=400)
    given = form.cleaned_data
    try:
        uploads.add_piece(user, given["upload"], given["offset"], given["piece"].read())
    except ArchiveError as error:
        return _refused(str(error))
    return HttpResponse(status=204)


def _import_steps(
    user: User, given: dict[str, Any], *, again: bool
) -> Steps[tuple[Group, list[str]]]:
    with given["file"] or uploads.assembled(user, given["upload"]) as file:
        content = yield from reading_steps(file)
    group = yield from import_steps(content, user, given["name"], joins=given["joins"], again=again)
    return group, content.left_out


def _reported_import(
    steps: Steps[tuple[Group, list[str]]],
) -> Generator[Progress | bytes, None, None]:
    try:
        group, left_out = yield from steps
    except ArchiveError as error:
        yield line(html=_outcome(**_refusal(error)))
    else:
        yield line(html=_outcome(done=_imported(group), group=group, left_out=left_out), done=True)


def _imported(group: Group) -> str:
    done = _("“%(group)s” is imported. Send each player a personal link to sign in with.")
    return done % {"group": group}


def _refusal(error: ArchiveError) -> dict[str, Any]:
    earlier = error.group if isinstance(error, AlreadyImportedError) else None
    return {"problem": str(error), "earlier": earlier}


def _refused(problem: str) -> HttpResponse:
    return HttpResponse(line(html=_outcome(problem=problem)), content_type="application/x-ndjson")


def _outcome(**context: object) -> str:
    return render_to_string("archive/outcome.html", context)


def _file_name(title: str, suffix: str) -> str:
    return f"{slugify(title, allow_unicode=True) or 'honour-roll'}-{timezone.localdate()}.{suffix}"
