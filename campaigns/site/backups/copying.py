"""Making a backup, without ever replacing a file that is worth more."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

from campaigns.site.backups import checksum
from campaigns.site.backups.census import census_of
from campaigns.site.backups.files import (
    COMPANIONS,
    PATIENCE,
    beside,
    copy_files,
    dated,
    draft_of,
    explained,
    is_live,
    kept_path,
    make_whole,
    publish,
    reading,
)
from campaigns.site.backups.inspection import inspect


def back_up(live: Path, target: Path, *, folder: bool = False) -> Path:
    """The target appears whole, or is left as it was. With ``folder``, it must be one."""
    with explained(target):
        if not live.exists() or not live.stat().st_size:
            raise CommandError(_("There is no database yet in %(path)s.") % {"path": live.parent})
        if folder:
            _make_folder(target)
        target = dated(target, "honour-roll") if target.is_dir() else target
        path = target.resolve()
        _check_not_live(live, path)
        with draft_of(path) as draft:
            write_copy(live, draft)
            if path.exists():
                _check_replaceable(path, draft)
            publish(draft, path)
    return target


def back_up_before_upgrade(live: Path) -> Path:
    with explained(live.parent):
        return back_up(live, kept_path(live, "before-upgrade"))


def write_copy(live: Path, draft: Path) -> None:
    """Copy the database as of one instant, check its structure, and add the checksum."""
    with reading(live):
        try:
            _copy_pages(live, draft)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                raise
            _copy_from_read_only_folder(live, draft)
    checksum.append(draft)


def _copy_pages(database: Path, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        with closing(sqlite3.connect(database, timeout=PATIENCE)) as source:
            source.execute("PRAGMA schema_version")  # A failure to open it is reported here.
            source.backup(copy)
        make_whole(copy)


def _copy_from_read_only_folder(live: Path, draft: Path) -> None:
    """SQLite reads a stopped site's database only where it can create its side files."""
    before, writable = live.stat().st_mtime_ns, beside(draft, "-source")
    copy_files(live, writable)
    if live.stat().st_mtime_ns != before:
        raise CommandError(_("The site started during the backup. Try again."))
    _copy_pages(writable, draft)


def _make_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CommandError(
            _("%(path)s is a file, not a folder. Rename it, or choose another folder.")
            % {"path": folder}
        )
    folder.mkdir(mode=0o700, exist_ok=True)


def _check_not_live(live: Path, target: Path) -> None:
    ours = [beside(live.resolve(), suffix) for suffix in ("", ".lock", *COMPANIONS)]
    if target in ours or (target.exists() and target.samefile(live)):
        raise is_live(target)


def _check_replaceable(target: Path, draft: Path) -> None:
    if target.is_file() and not target.stat().st_size:
        return
    served = any(beside(target, suffix).exists() for suffix in (".lock", *COMPANIONS))
    earlier = census_of(target) if target.is_file() and not served else None
    if earlier is None:
        raise CommandError(
            _("%(path)s exists and is not a backup. Choose another name.") % {"path": target}
        )
    present = census_of(draft)
    if not (present and present.succeeds(earlier)):
        raise CommandError(
            _(
                "%(path)s is a backup of another site, or holds much that this site no longer "
                "has. It was kept. Choose another name."
            )
            % {"path": target}
        )
    if earlier.empty or not (damaged := inspect(draft).places):
        return
    if newly := sorted(set(damaged) - set(inspect(target).places)):
        raise CommandError(
            _("The site's data is damaged: %(place)s. %(path)s was kept. Choose another name.")
            % {"path": target, "place": newly[0]}
        )
