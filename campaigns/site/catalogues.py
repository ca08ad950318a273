"""Compiles the translations, so that nobody needs gettext to run the site.

The build hook runs this file on its own: it imports nothing from the project.
"""

import os
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[2]
APPS = ("rules", "rosters", "campaigns", "campaigns/site")


def sources() -> list[Path]:
    """The ``.po`` files of a checkout. A wheel has none."""
    return [path for app in APPS for path in (ROOT / app).glob("locale/*/LC_MESSAGES/django.po")]


def compile_if_stale() -> None:
    for source in sources():
        target = source.with_suffix(".mo")
        if not target.exists() or source.stat().st_mtime >= target.stat().st_mtime:
            # Another process may be reading the target, or compiling it too.
            partial = target.with_stem(str(os.getpid()))
            polib.pofile(source).save_as_mofile(str(partial))
            partial.replace(target)
