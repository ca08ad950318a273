"""Writing database files safely, and saying in one line why that failed."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

OUR_APPS = {"battles", "campaigns", "rosters"}
PATIENCE = 20
"""Seconds to wait for another program's write, or for a restore."""

_SIGNATURE = b"SQLite format 3\0"
DRAFT_PREFIX = ".honour-roll-"
DATE_FORMAT = "%Y-%m-%d-%H%M%S"
COMPANIONS = ("-wal", "-shm", "-journal")


def make_whole(copy: sqlite3.Connection) -> None:
    """Check every page, and leave one file that needs no write-ahead log beside it."""
    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError
    copy.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A private file on the same disk, so that renaming it is atomic."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft


def publish(draft: Path, path: Path) -> None:
    _flush(draft)
    draft.replace(path)
    _flush_folder(path.parent)


def copy_files(database: Path, copy: Path) -> None:
    """Copy a database with its journal files, which hold the latest writes after a crash."""
    for suffix in ("", "-wal", "-journal"):
        original, duplicate = beside(database, suffix), beside(copy, suffix)
        if original.exists():
            duplicate.touch(mode=0o600)
            shutil.copyfile(original, duplicate)
            _flush(duplicate)
    _flush_folder(copy.parent)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Network drives cannot.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def folder_of(live: Path) -> Path:
    """Where the site keeps the copies that it makes by itself."""
    return live.parent / "backups"


def kept_path(live: Path, reason: str) -> Path:
    folder = folder_of(live)
    folder.mkdir(mode=0o700, exist_ok=True)
    return dated(folder, reason)


def dated(folder: Path, label: str) -> Path:
    stem = f"{label}-{timezone.now():{DATE_FORMAT}}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}.sqlite3").exists())


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(
            _("Cannot use %(path)s: %(reason)s.") % {"path": path, "reason": reason}
        ) from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(
            ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")
        ):
            raise
        raise CommandError(
            _("%(path)s is damaged or incomplete. Nothing was changed.") % {"path": path}
        ) from error


def is_live(path: Path) -> CommandError:
    return CommandError(
        _("%(path)s belongs to the site's own database. Name another file.") % {"path": path}
    )


def not_ours(path: Path) -> CommandError:
    return CommandError(
        _(
            "%(path)s is not a backup of Honour Roll. If it is compressed, unpack it first; "
            "if it is a group's export, use import_group."
        )
        % {"path": path}
    )


def live_database() -> Path | None:
    """The site's database file. With PostgreSQL there is none."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None
