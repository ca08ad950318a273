"""The data folder, which holds the database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("HONOUR_ROLL_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("honour-roll", False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The site's key, made on the first run and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists() or not path.read_text().strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
