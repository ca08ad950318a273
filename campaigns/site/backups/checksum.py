"""A backup's SHA-256, in a block after the database's last page.

SQLite never reads that block, so a backup stays a plain database.
"""

import hashlib
import os
from pathlib import Path

_BLOCK = 4096
_MARK = b"\nHonour Roll backup, SHA-256\n"
_SERVED = b"\2\2"
"""The header of write-ahead mode. A backup that was put in place by hand has outgrown its block."""


def append(path: Path) -> None:
    block = _block_for(path, path.stat().st_size)
    with path.open("ab") as file:
        file.write(block)


def is_present(path: Path) -> bool:
    return _stored(path) is not None


def matches(path: Path) -> bool | None:
    """Whether the file is as it was written, or ``None`` if it has no checksum."""
    stored = _stored(path)
    return None if stored is None else stored == _block_for(path, path.stat().st_size - _BLOCK)


def remove(path: Path) -> None:
    if is_present(path):
        os.truncate(path, path.stat().st_size - _BLOCK)


def _stored(path: Path) -> bytes | None:
    """The block is marked at both ends, so that damage to one mark does not hide it."""
    with path.open("rb") as file:
        if file.read(20)[18:] == _SERVED:
            return None
        file.seek(max(0, path.stat().st_size - _BLOCK))
        block = file.read()
    return block if block.startswith(_MARK) or block.endswith(_MARK) else None


def _block_for(path: Path, length: int) -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(min(1 << 20, length - file.tell())):
            digest.update(chunk)
    return _MARK + digest.hexdigest().encode().ljust(_BLOCK - 2 * len(_MARK)) + _MARK
