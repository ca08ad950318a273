"""Compiles the translations, so that nobody needs gettext to run the site.

Each language has one ``.po`` file for each area of the site, merged here into the one catalogue
that Django reads. The build hook runs this file on its own: it imports nothing from the project.
"""

import os
from pathlib import Path

import polib

LOCALE = Path(__file__).resolve().parent / "locale"


def compile_if_stale() -> None:
    """Bring a checkout's catalogues up to date. A wheel has no sources, and is left alone."""
    for language in LOCALE.iterdir():
        sources = sorted(language.glob("*.po"))
        target = language / "LC_MESSAGES" / "django.mo"
        built = target.stat().st_mtime if target.exists() else 0
        if any(source.stat().st_mtime >= built for source in sources):
            _merge(sources, target)


def _merge(sources: list[Path], target: Path) -> None:
    merged = polib.POFile()
    for source in sources:
        area = polib.pofile(str(source))
        merged.metadata = area.metadata
        merged.extend(area)
    target.parent.mkdir(exist_ok=True)
    partial = target.with_name(f"{os.getpid()}.mo")
    merged.save_as_mofile(str(partial))
    partial.replace(target)
