"""Tells a proxy or a monitor whether the site can read and write its data."""

import shutil
import threading
from time import monotonic

from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.models import Session
from django.db import Error, transaction
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.site.backups.files import live_database

SECONDS_BETWEEN_WRITES = 30
LEAST_FREE_BYTES = 1_000_000


class Probe:
    """Checks the storage. Anyone may ask at any rate, so it seldom writes, and never queues."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._passed = True
        self._next_write = 0.0

    def passes(self) -> bool:
        if self._turn.acquire(blocking=False):
            try:
                self._write()
                self._passed = _has_room()
            except (Error, OSError):
                self._passed, self._next_write = False, 0.0
            finally:
                self._turn.release()
        return self._passed

    def _write(self) -> None:
        now = timezone.now()
        if monotonic() < self._next_write:
            # It matches no row, but a database that is read-only or locked still refuses it.
            Session.objects.filter(pk="").update(expire_date=now)
            return
        with transaction.atomic():
            Session.objects.create(pk=get_random_string(32), expire_date=now).delete()
        self._next_write = monotonic() + SECONDS_BETWEEN_WRITES


def _has_room() -> bool:
    """On a full disk, a small write can still fit in the write-ahead log."""
    live = live_database()
    return live is None or shutil.disk_usage(live.parent).free >= LEAST_FREE_BYTES


probe = Probe()


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    if probe.passes():
        return JsonResponse({"status": "ok"})
    return JsonResponse({"status": "database unavailable"}, status=503)
