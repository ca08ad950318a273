"""The backups that a running server makes by itself: one a day, of which the last few are kept."""

import logging
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.db import connection
from django.utils import timezone, translation

from campaigns.battles import repairs
from campaigns.battles.models import Battle
from campaigns.site.backups import checksum
from campaigns.site.backups.census import Census, census_of
from campaigns.site.backups.copying import write_copy
from campaigns.site.backups.files import (
    DATE_FORMAT,
    DRAFT_PREFIX,
    dated,
    draft_of,
    explained,
    folder_of,
    live_database,
    publish,
)
from campaigns.site.backups.inspection import inspect
from rosters.models import Group
from rules.management.terminal import terminal_language

KEPT = 7
EVERY = timedelta(days=1)
_SECONDS_BETWEEN_LOOKS = 15 * 60
_SECONDS_TO_FINISH = 5
_NAME = re.compile(r"daily-(?P<damaged>damaged-)?(?P<date>\d{4}-\d\d-\d\d-\d{6})\.sqlite3")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Daily:
    path: Path
    made: datetime
    damaged: bool
    """Whether the site's data was damaged when it was copied."""
    size: int


@dataclass
class Attempt:
    failure: str = ""


last_attempt = Attempt()
"""In memory, since the usual failure is a disk that takes no more."""


@contextmanager
def running() -> Iterator[None]:
    """Make the backups, on SQLite, for as long as the block lasts."""
    live, stop = live_database(), threading.Event()
    if live is None:
        yield
        return
    thread = threading.Thread(target=_keep_up, args=(live, stop), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_SECONDS_TO_FINISH)


def _keep_up(live: Path, stop: threading.Event) -> None:
    while not stop.is_set():
        with translation.override(terminal_language()):
            attempt(live)
        connection.close()
        stop.wait(_SECONDS_BETWEEN_LOOKS)


def attempt(live: Path) -> None:
    """Make today's backup unless it exists. A failure is noted for the site's owner."""
    try:
        with explained(folder_of(live)):
            if _is_due(live):
                _back_up(live)
    except Exception as error:  # Whatever it was, the next attempt must still happen.
        logger.exception("The daily backup failed")
        last_attempt.failure = str(error) or type(error).__name__
    else:
        last_attempt.failure = ""


def listed(live: Path) -> list[Daily]:
    """Newest first. One that is dated in the future, by a wrong clock, comes last."""
    found, now = [], timezone.now()
    for path in folder_of(live).glob("daily-*"):
        with suppress(OSError, ValueError):
            if (name := _NAME.fullmatch(path.name)) and path.is_file() and not path.is_symlink():
                made = datetime.strptime(name["date"], DATE_FORMAT).replace(tzinfo=UTC)
                found.append(Daily(path, made, bool(name["damaged"]), path.stat().st_size))
    return sorted(found, key=lambda one: (one.made <= now, one.made), reverse=True)


def _is_due(live: Path) -> bool:
    now = timezone.now()
    return not any(now - EVERY < one.made <= now for one in listed(live)) and Group.objects.exists()


def _back_up(live: Path) -> None:
    folder = folder_of(live)
    folder.mkdir(mode=0o700, exist_ok=True)
    _remove_old_drafts(folder)
    with draft_of(folder / "daily") as draft:
        write_copy(live, draft)
        found = inspect(draft)
        path = dated(folder, "daily-damaged" if found.places else "daily")
        publish(draft, path)
    if found.places:
        logger.error("The site's data is damaged: %s", "; ".join(found.places))
    for battle in Battle.objects.filter(pk__in=found.caches):
        repairs.repair(battle)
    if present := census_of(path):
        _rotate(live, present, damaged=bool(found.places))


def _rotate(live: Path, present: Census, *, damaged: bool) -> None:
    """Copies of a damaged site take turns among themselves, and so push out no sound one."""
    alike = [one.path for one in listed(live) if one.damaged == damaged]
    for path in [path for path in alike if checksum.matches(path)][KEPT:]:
        if (earlier := census_of(path)) and present.succeeds(earlier):
            path.unlink()


def _remove_old_drafts(folder: Path) -> None:
    """A server that is killed during a backup leaves one behind."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*/draft"):
        if draft.stat().st_mtime < (timezone.now() - EVERY).timestamp():
            shutil.rmtree(draft.parent, ignore_errors=True)
