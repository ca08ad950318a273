"""When a view fails, looks for the cause in the battles that it read."""

import logging
from collections.abc import Callable

from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, retarget
from django_htmx.middleware import HtmxDetails

from campaigns.battles import history, repairs
from campaigns.battles.errors import DamagedLogError
from campaigns.battles.models import Battle

_OTHER_CAUSES = (Http404, PermissionDenied, BadRequest, SuspiciousOperation, OperationalError)

logger = logging.getLogger(__name__)


class RepairBattles:
    """A damaged cache is rebuilt and the view runs again. A damaged log gets a page that says so.

    Running a write again is safe, because each names the version that it saw.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = history.battles_read.set({})
        try:
            return self.get_response(request)
        finally:
            history.battles_read.reset(token)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        read, route = history.battles_read.get(), request.resolver_match
        examined: set[int] = set()
        while read and route and not isinstance(error, _OTHER_CAUSES):
            suspects = list(Battle.objects.filter(pk__in=read.keys() - examined))
            examined |= read.keys()
            changed, damage = False, None
            for battle in suspects:
                try:
                    changed |= repairs.repair(battle)
                except DamagedLogError as found:
                    damage = found
                # Another request may have mended it since this one read it.
                seen = read[battle.pk]
                changed |= (seen.state, seen.head) != (battle.state, battle.head)
            if changed:
                try:
                    response: HttpResponse = route.func(request, *route.args, **route.kwargs)
                except Exception as again:
                    if isinstance(again, _OTHER_CAUSES):
                        raise
                    error = again
                else:
                    return response
            if damage:
                logger.error("%s", damage, exc_info=error)
                return _damaged_page(request, damage)
            if not changed:
                break
        return None


def _damaged_page(request: HttpRequest, damage: DamagedLogError) -> HttpResponse:
    context = {"battle": damage.battle, "version": damage.version}
    response = render(request, "battles/damaged.html", context)
    if not HtmxDetails(request):
        response.status_code = 409
        return response
    response["HX-Reselect"] = "#content"
    return reswap(retarget(response, "#content"), "outerHTML")
