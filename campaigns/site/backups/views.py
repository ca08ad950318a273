"""The daily backups, as the site's owner sees them."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.site.backups import daily
from campaigns.site.backups.files import folder_of, live_database
from rosters.access import require_site_owner


@never_cache
@require_safe
def backups(request: HttpRequest) -> HttpResponse:
    require_site_owner(request)
    live = live_database()
    context = {
        "folder": live and folder_of(live),
        "backups": daily.listed(live) if live else [],
        "failure": daily.last_attempt.failure,
        "kept": daily.KEPT,
    }
    return render(request, "site/backups.html", context)


@never_cache
@require_safe
def download(request: HttpRequest, name: str) -> FileResponse:
    require_site_owner(request)
    live = live_database()
    for backup in daily.listed(live) if live else []:
        if backup.path.name == name:
            return FileResponse(
                backup.path.open("rb"),
                as_attachment=True,
                filename=f"honour-roll-{name}",
                content_type="application/vnd.sqlite3",
            )
    raise Http404
