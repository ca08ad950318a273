"""What the settings take from the machine: its data folder and its environment variables."""

import os
import secrets
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import dj_database_url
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
    return folder.resolve()


def require_writable(folder: Path) -> None:
    if not os.access(folder, os.W_OK):
        raise _unusable(folder, "Permission denied")


def secret_key(folder: Path) -> str:
    """The site's key, made on the first run and readable by its owner alone."""
    path = folder / "secret-key"
    try:
        if not os.access(folder, os.W_OK) and not os.access(path, os.R_OK):
            return secrets.token_urlsafe(50)  # Only ``backup`` runs here, and it signs nothing.
        if not path.exists() or not path.read_bytes().strip():
            path.touch(mode=0o600)
            # Processes that start together each add a line, and all use the first.
            with path.open("a") as file:
                file.write(f"{secrets.token_urlsafe(50)}\n")
        return path.read_text("latin-1").strip().partition("\n")[0]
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


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """The other machines that are believed about a visitor's address."""
    given = os.environ.get("HONOUR_ROLL_PROXIES", "")
    try:
        return [ip_network(proxy, strict=False) for proxy in given.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"HONOUR_ROLL_PROXIES must list addresses such as 10.0.0.2,10.1.0.0/24, not {given!r}."
        ) from error


def sign_up_is_open() -> bool:
    given = os.environ.get("HONOUR_ROLL_SIGN_UP", "").strip().lower()
    if given not in ("", "invitation", "open"):
        raise ImproperlyConfigured(
            f"HONOUR_ROLL_SIGN_UP must be 'invitation' or 'open', not {given!r}."
        )
    return given == "open"


def postgresql() -> dict[str, Any] | None:
    """The database that ``DATABASE_URL`` names. No error repeats the URL: it holds a password."""
    if not (url := os.environ.get("DATABASE_URL", "").strip()):
        return None
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except (KeyError, ValueError):
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name, "
            "with any special characters percent-encoded."
        )
    try:
        import_module("psycopg")
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL needs the PostgreSQL driver. Install Honour Roll with its postgres "
            'extra: pip install ".[postgres]" in a checkout.'
        ) from error
    options: Any = database.get("OPTIONS", {})
    return {**database, "OPTIONS": {"connect_timeout": 10, **options}}


def _unusable(folder: Path, reason: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({reason}). "
        "Set HONOUR_ROLL_DATA to a folder of your own."
    )
