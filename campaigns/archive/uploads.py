"""A large file arrives in pieces, each of which passes the server's and a proxy's body limit."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from campaigns.archive.errors import ArchiveError
from campaigns.archive.limits import MEGABYTE
from campaigns.archive.unfinished import PATIENCE

PIECE_BYTES = 900_000
"""Under nginx's default limit, too."""
MAX_UPLOAD_MEGABYTES = 2000


def add_piece(user: User, upload: UUID, offset: int, piece: bytes) -> None:
    """A first piece replaces the account's earlier upload. A repeated one is harmless."""
    path = _path(user, upload)
    if offset == 0:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        clear_stopped_uploads(user)
        path.touch(mode=0o600)
    size = offset + len(piece)
    if size > MAX_UPLOAD_MEGABYTES * MEGABYTE:
        text = _("The file holds more than %(limit)s MB. Use import_group.")
        raise ArchiveError(text % {"limit": MAX_UPLOAD_MEGABYTES})
    if size > shutil.disk_usage(settings.DATA_FOLDER).free:
        raise ArchiveError(_("The site's disk has too little room for this file."))
    with _opened(path) as file:
        if offset > file.seek(0, os.SEEK_END):
            raise _interrupted()
        file.seek(offset)
        file.write(piece)


@contextmanager
def assembled(user: User, upload: UUID) -> Iterator[IO[bytes]]:
    """The whole file, which is deleted afterwards."""
    path = _path(user, upload)
    try:
        with _opened(path) as file:
            yield file
    finally:
        path.unlink(missing_ok=True)


def clear_stopped_uploads(user: User | None = None) -> None:
    """Those that nobody has added to for a while, and all of this user's."""
    for path in _folder().glob("*"):
        with suppress(OSError):
            own = user and path.name.startswith(f"{user.pk}-")
            if own or time.time() - path.stat().st_mtime > PATIENCE.total_seconds():
                path.unlink()


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("r+b")
    except FileNotFoundError:
        raise _interrupted() from None


def _interrupted() -> ArchiveError:
    return ArchiveError(_("The import was interrupted. Nothing was imported. Try again."))


def _folder() -> Path:
    return Path(settings.DATA_FOLDER) / "uploads"


def _path(user: User, upload: UUID) -> Path:
    return _folder() / f"{user.pk}-{upload.hex}"
