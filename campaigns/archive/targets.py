"""The file that ``export_group`` writes: private, whole, and never in another file's place."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from shutil import copy2
from tempfile import mkstemp
from typing import IO

from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from campaigns.archive.reading import head_of


def file_named(typed: str) -> Path:
    """``Path`` drops a last slash, and would make a file of a missing folder's name."""
    if typed.endswith(("/", "/.", os.sep)) or Path(typed).is_dir():
        text = _("%(path)s is a folder. Give a file's name, such as %(example)s.")
        raise CommandError(text % {"path": typed, "example": Path(typed, "group.zip")})
    return Path(typed)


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


def keep_earlier(path: Path, left_out: list[str]) -> Path | None:
    """Copy the earlier export if it may be the last to hold something that the new one lacks."""
    if not left_out or not path.exists():
        return None
    with path.open("rb") as file:
        head = head_of(file)
    if head is None or Counter(left_out) <= Counter(head.get("left_out", ())):
        return None
    ends = (f"-before-damage-{number}" if number > 1 else "-before-damage" for number in count(1))
    kept = next(one for end in ends if not (one := path.with_stem(path.stem + end)).exists())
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
        return not file.read(1) or head_of(file) is not None
