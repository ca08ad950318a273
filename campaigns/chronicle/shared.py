"""The chronicle as the holder of a read-only link sees it. No page here knows who is reading."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.battles.replay.views import replay_page
from campaigns.chronicle.access import finished_battle_or_404, shared_campaign_or_404
from campaigns.chronicle.stats.views import stats_page
from campaigns.chronicle.timeline import timeline


def by_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Open to anyone, but kept out of search engines, and of caches that would outlive the link."""

    @wraps(view)
    def unlisted(request: HttpRequest, **kwargs: object) -> HttpResponse:
        response = view(request, **kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return login_not_required(never_cache(require_safe(unlisted)))


@by_link
def timeline_page(request: HttpRequest, token: str) -> HttpResponse:
    context = {"timeline": timeline(shared_campaign_or_404(request, token)), "token": token}
    return render(request, "chronicle/shared.html", context)


@by_link
def stats(request: HttpRequest, token: str) -> HttpResponse:
    return stats_page(request, shared_campaign_or_404(request, token), back=_home(token))


@by_link
def replay(request: HttpRequest, token: str, battle_id: int) -> HttpResponse:
    battle = finished_battle_or_404(shared_campaign_or_404(request, token), battle_id)
    return replay_page(request, battle, back=_home(token))


def _home(token: str) -> str:
    return reverse("chronicle:shared", args=[token])
