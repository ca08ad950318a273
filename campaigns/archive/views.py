"""Downloading a group or a battle, and importing a group."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.archive import exporting
from campaigns.archive.files import MAX_UPLOAD_MEGABYTES, ArchiveError
from campaigns.archive.forms import ImportForm
from campaigns.archive.importing import import_once
from campaigns.archive.reading import read_group
from campaigns.battles.access import watch_or_404
from campaigns.battles.history import title_of
from rosters.access import account_of, member_or_404
from rosters.models import Role


@never_cache
@require_safe
def export(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id, Role.ORGANISER)
    try:
        return _download(me.group.name, exporting.export_group(me.group, me))
    except ArchiveError as error:
        raise PermissionDenied(str(error)) from error


@never_cache
@require_safe
def battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    visit = watch_or_404(request, battle_id)
    try:
        return _download(title_of(visit.battle), exporting.export_battle(visit.battle, visit.me))
    except ArchiveError as error:
        raise PermissionDenied(str(error)) from error


@require_http_methods(["GET", "HEAD", "POST"])
def import_(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        given = form.cleaned_data
        try:
            archive = read_group(given["file"], MAX_UPLOAD_MEGABYTES)
            group = import_once(archive, user, given["name"], joins=given["joins"])
        except ArchiveError as error:
            form.add_error(None, str(error))
        else:
            done = _("“%(group)s” is imported. Send each player a personal link to sign in with.")
            messages.success(request, done % {"group": group})
            return redirect("groups:members", group.pk)
    lead = _(
        "Choose a file exported from Honour Roll, of up to %(limit)s MB. It becomes a new group, "
        "which you organise."
    )
    page = {
        "heading": _("Import a group"),
        "lead": lead % {"limit": MAX_UPLOAD_MEGABYTES},
        "verb": _("Import the group"),
        "back": reverse("groups:account"),
    }
    return render(request, "components/form_page.html", {"form": form, **page})


def _download(title: str, content: bytes) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True) or 'honour-roll'}-{timezone.localdate()}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type="application/json", headers=headers)
