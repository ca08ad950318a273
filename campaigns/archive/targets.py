"""The file that ``export_group`` writes: private, whole, and never in another file's place."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copy2
from tempfile import mkstemp
from typing import IO

from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from campaigns.archive.reading import is_export


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """An earlier export at that path survives a write that fails half-way."""
    try:
        _check(path)
        handle, name = mkstemp(".partial", f"{path.name}.", path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(
            _("Cannot write %(path)s: %(reason)s.") % {"path": path, "reason": error.strerror}
        ) from error


def keep_earlier(path: Path) -> Path | None:
    """Before an export that lacks a battle replaces what may be that battle's last sound copy."""
    kept = path.with_name(f"{path.stem}-before-damage{path.suffix}")
    if kept.exists() or not path.exists():
        return None
    copy2(path, kept)
    return kept


def _check(path: Path) -> None:
    if _is_database(path) or (path.exists() and not _is_replaceable(path)):
        text = _("%(path)s is not a group's export, so it is not replaced. Choose another name.")
        raise CommandError(text % {"path": path})


def _is_database(path: Path) -> bool:
    """Its companions count too, even while they are empty or absent."""
    live = Path(connection.settings_dict["NAME"]).resolve()
    return str(path.resolve()) in {f"{live}{end}" for end in ("", "-wal", "-shm", "-journal")}


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not file.read(1) or is_export(file)
