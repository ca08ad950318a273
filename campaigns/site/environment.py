"""What the settings take from the machine: the data folder, the secret key, the site's address."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from rosters.hosts import origin_of


def data_folder() -> Path:
    chosen = os.environ.get("HONOUR_ROLL_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("honour-roll", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error.strerror) from error
    if not os.access(folder, os.W_OK):
        raise _unusable(folder, "Permission denied")
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The site's key, made on the first run and readable by its owner alone."""
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.read_bytes().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text("latin-1").strip()
    except OSError as error:
        raise _unusable(folder, error.strerror) from error


def site_url() -> str:
    given = os.environ.get("HONOUR_ROLL_URL", "").strip()
    try:
        return origin_of(given) if given else ""
    except ValueError as error:
        raise ImproperlyConfigured(
            f"HONOUR_ROLL_URL must be an address such as https://club.example.org, not {given!r}."
        ) from error


def _unusable(folder: Path, reason: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({reason}). "
        "Set HONOUR_ROLL_DATA to a folder of your own."
    )
