"""Putting a backup in the database's place."""

import atexit
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from campaigns.site.backups import checksum
from campaigns.site.backups.files import (
    COMPANIONS,
    OUR_APPS,
    PATIENCE,
    beside,
    copy_files,
    draft_of,
    explained,
    is_live,
    is_sqlite,
    kept_path,
    make_whole,
    not_ours,
    publish,
    reading,
)
from campaigns.site.backups.inspection import inspect

_SMALLEST_PAGE = 512


def restore(live: Path, source: Path, *, accept_damage: bool = False) -> Path | None:
    """Make a checked copy of ``source`` the database. Returns where the former one is kept."""
    with explained(source):
        if live.exists() and source.samefile(live):
            raise is_live(source)
        if not is_sqlite(source):
            raise not_ours(source)
    with explained(live.parent), draft_of(live) as draft:
        copy_files(source, draft)
        intact = checksum.matches(draft)
        checksum.remove(draft)
        with reading(source), closing(sqlite3.connect(draft)) as copy:
            if draft.stat().st_size % _SMALLEST_PAGE:  # SQLite would pad it with zeros.
                raise sqlite3.DatabaseError
            make_whole(copy)
            _check_origin(copy, source)
        if not (intact or accept_damage):
            _check_contents(draft, source, has_checksum=intact is not None)
        with _alone_with(live):
            kept = kept_path(live, "before-restore") if live.exists() else None
            if kept:
                # Byte for byte, since a damaged database is the usual reason to restore.
                copy_files(live, kept)
            for suffix in COMPANIONS:
                beside(live, suffix).unlink(missing_ok=True)
            publish(draft, live)
    return kept


@cache
def mark_in_use(live: Path) -> None:
    """Make ``restore`` refuse for as long as this process lives.

    The mark is a read lock on an empty database: every system has those, and drops them when the
    process dies.
    """
    with explained(live.parent):
        lock = sqlite3.connect(beside(live, ".lock"), timeout=PATIENCE, isolation_level=None)
        atexit.register(lock.close)
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")


def is_newer(applied: Collection[tuple[str, str]]) -> bool:
    """Whether these migrations include one of ours that this version does not have."""
    known = MigrationLoader(None).disk_migrations
    return any(app in OUR_APPS and (app, name) not in known for app, name in applied)


def _check_contents(draft: Path, source: Path, *, has_checksum: bool) -> None:
    places = [_("its checksum does not match")] if has_checksum else inspect(draft).places
    if places:
        raise CommandError(
            _(
                "%(path)s is damaged: %(place)s. Nothing was changed. Restore another backup or, "
                "if you have none, add --accept-damage."
            )
            % {"path": source, "place": places[0]}
        )


def _check_origin(copy: sqlite3.Connection, source: Path) -> None:
    try:
        applied = copy.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.OperationalError as error:
        raise not_ours(source) from error
    if not OUR_APPS.issubset(app for app, _name in applied):
        raise not_ours(source)
    if is_newer(applied):
        raise CommandError(
            _("%(path)s comes from a newer version of Honour Roll. Upgrade, then try again.")
            % {"path": source}
        )


@contextmanager
def _alone_with(live: Path) -> Iterator[None]:
    with closing(sqlite3.connect(beside(live, ".lock"), timeout=0)) as lock:
        _lock(lock)
        if live.exists():
            # This finds any other program too, and folds the write-ahead log into the file.
            with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(live, timeout=0)) as old:
                _lock(old)
        yield


def _lock(database: sqlite3.Connection) -> None:
    try:
        database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        raise CommandError(
            _("The database is in use. Stop the site with Ctrl+C, then restore again.")
        ) from error
