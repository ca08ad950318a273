"""Copies of the SQLite database: making one, and putting one back."""

import atexit
import os
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _

OUR_APPS = {"battles", "campaigns", "rosters"}
PATIENCE = 20
"""Seconds to wait for another program's write, or for a restore."""

_SIGNATURE = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_COMPANIONS = ("-wal", "-shm", "-journal")


def back_up(live: Path, target: Path) -> Path:
    """Copy the database as of one instant. The target appears whole, or is left as it was."""
    with _explained(target):
        if not live.exists() or not live.stat().st_size:
            raise CommandError(_("There is no database yet in %(path)s.") % {"path": live.parent})
        target = _dated(target, "honour-roll") if target.is_dir() else target
        _check_target(live, target.resolve())
        with _draft_of(target.resolve()) as draft:
            with _reading(live), closing(sqlite3.connect(draft)) as copy:
                with closing(sqlite3.connect(live, timeout=PATIENCE)) as source:
                    source.backup(copy)
                _seal(copy)
            _publish(draft, target.resolve())
    return target


def back_up_before_upgrade(live: Path) -> Path:
    with _explained(live.parent):
        return back_up(live, _kept(live, "before-upgrade"))


def restore(live: Path, source: Path) -> Path | None:
    """Make a checked copy of ``source`` the database. Returns where the former one is kept."""
    with _explained(source):
        if live.exists() and source.samefile(live):
            raise _is_live(source)
        if not _is_sqlite(source):
            raise _not_ours(source)
    with _explained(live.parent), _draft_of(live) as draft:
        _copy_files(source, draft)
        with _reading(source), closing(sqlite3.connect(draft)) as copy:
            if draft.stat().st_size % _SMALLEST_PAGE:  # SQLite would pad it with zeros.
                raise sqlite3.DatabaseError
            _seal(copy)
            _check_origin(copy, source)
        with _alone_with(live):
            kept = _kept(live, "before-restore") if live.exists() else None
            if kept:
                # Byte for byte, since a damaged database is the usual reason to restore.
                _copy_files(live, kept)
            for suffix in _COMPANIONS:
                _beside(live, suffix).unlink(missing_ok=True)
            _publish(draft, live)
    return kept


@cache
def mark_in_use(live: Path) -> None:
    """Make ``restore`` refuse for as long as this process lives.

    The mark is a read lock on an empty database: every system has those, and drops them when the
    process dies.
    """
    with _explained(live.parent):
        lock = sqlite3.connect(_beside(live, ".lock"), timeout=PATIENCE, isolation_level=None)
        atexit.register(lock.close)
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")


def is_newer(applied: Collection[tuple[str, str]]) -> bool:
    """Whether these migrations include one of ours that this version does not have."""
    known = MigrationLoader(None).disk_migrations
    return any(app in OUR_APPS and (app, name) not in known for app, name in applied)


def _check_target(live: Path, target: Path) -> None:
    ours = [_beside(live.resolve(), suffix) for suffix in ("", ".lock", *_COMPANIONS)]
    if target in ours or (target.exists() and target.samefile(live)):
        raise _is_live(target)
    if not target.exists():
        return
    replaceable = target.is_file() and (not target.stat().st_size or _is_sqlite(target))
    if not replaceable or _beside(target, "-wal").exists():
        raise CommandError(
            _("%(path)s exists and is not a backup. Choose another name.") % {"path": target}
        )


def _check_origin(copy: sqlite3.Connection, source: Path) -> None:
    try:
        applied = copy.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.OperationalError as error:
        raise _not_ours(source) from error
    if not OUR_APPS.issubset(app for app, _name in applied):
        raise _not_ours(source)
    if is_newer(applied):
        raise CommandError(
            _("%(path)s comes from a newer version of Honour Roll. Upgrade, then try again.")
            % {"path": source}
        )


def _seal(copy: sqlite3.Connection) -> None:
    """Check every page, and leave one file that needs no write-ahead log beside it."""
    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError
    copy.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def _alone_with(live: Path) -> Iterator[None]:
    with closing(sqlite3.connect(_beside(live, ".lock"), timeout=0)) as lock:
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


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A private file on the same disk, so that renaming it is atomic."""
    with TemporaryDirectory(prefix=".honour-roll-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft


def _publish(draft: Path, path: Path) -> None:
    _flush(draft)
    draft.replace(path)
    _flush_folder(path.parent)


def _copy_files(database: Path, copy: Path) -> None:
    """After a crash, the latest writes are in the log beside the database."""
    for suffix in ("", "-wal", "-journal"):
        original, duplicate = _beside(database, suffix), _beside(copy, suffix)
        if original.exists():
            duplicate.touch(mode=0o600)
            shutil.copyfile(original, duplicate)
            _flush(duplicate)
    _flush_folder(copy.parent)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def _beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def _kept(live: Path, reason: str) -> Path:
    folder = live.parent / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return _dated(folder, reason)


def _dated(folder: Path, label: str) -> Path:
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}.sqlite3").exists())


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(
            _("Cannot use %(path)s: %(reason)s.") % {"path": path, "reason": reason}
        ) from error


@contextmanager
def _reading(path: Path) -> Iterator[None]:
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


def _is_live(path: Path) -> CommandError:
    return CommandError(
        _("%(path)s belongs to the site's own database. Name another file.") % {"path": path}
    )


def _not_ours(path: Path) -> CommandError:
    return CommandError(
        _(
            "%(path)s is not a backup of Honour Roll. If it is compressed, unpack it first; "
            "if it is a group's export, use import_group."
        )
        % {"path": path}
    )
