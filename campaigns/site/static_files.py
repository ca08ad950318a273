"""The address of the static files, which changes when any of them does."""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path


def fingerprint(folder: Path) -> str:
    """Of the folder's files, and of the release of django-htmx, which supplies htmx."""
    digest = sha256(version("django-htmx").encode())
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.relative_to(folder).as_posix().encode())
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
