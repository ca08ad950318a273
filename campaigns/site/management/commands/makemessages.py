"""Django's ``makemessages``, writing files that change only when a message does."""

from pathlib import Path
from typing import Any

import polib
from django.core.management import CommandError
from django.core.management.commands import makemessages

from campaigns.site.catalogues import ROOT, sources


class Command(makemessages.Command):
    help = "Adds new messages to the .po files and removes unused ones. Needs gettext."
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        if Path.cwd() != ROOT or not sources():
            raise CommandError("Run makemessages in the top folder of a checkout.")
        known = {
            _key(path, entry): entry
            for path in sources()
            for entry in polib.pofile(path).translated_entries()
        }
        options.update(all=not options["locale"], no_location=True, no_obsolete=True)
        super().handle(*args, **options)
        for path in sources():
            catalogue = polib.pofile(path, wrapwidth=0)
            for entry in catalogue.untranslated_entries():
                # A message that moves to another app, or is shared with it, keeps its translation.
                if same := known.get(_key(path, entry)):
                    entry.msgstr, entry.msgstr_plural = same.msgstr, same.msgstr_plural
                else:
                    self.stdout.write(f"To translate in {path.relative_to(ROOT)}: {entry.msgid}")
            catalogue.metadata.pop("POT-Creation-Date", None)
            catalogue.sort(key=lambda entry: (entry.msgid, entry.msgctxt or ""))
            catalogue.save()

    def find_files(self, root: str) -> list[makemessages.TranslatableFile]:
        """Leave out the tests, and any virtual environment in the checkout."""
        find = super().find_files
        folders = ("rules", "rosters", "campaigns", "templates")
        return [file for folder in folders for file in find(folder)]


def _key(path: Path, entry: polib.POEntry) -> tuple[str | None, ...]:
    language = path.parents[1].name
    return language, entry.msgctxt, entry.msgid, entry.msgid_plural
