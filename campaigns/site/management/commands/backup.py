import os
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.site.backups.copying import back_up
from campaigns.site.terminal import sqlite_file
from rules.management.terminal import PlainCommand, terminal_language


class Command(PlainCommand):
    help = "Copies the whole database to one file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file, or a folder to get a dated file")

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(terminal_language()):
            live = sqlite_file(
                _("This site uses PostgreSQL. Back it up with: %(command)s")
                % {"command": 'pg_dump --format=custom --file=FILE "$DATABASE_URL"'}
            )
            typed = str(options["file"])
            saved = back_up(live, Path(typed), folder=typed.endswith(("/", "/.", os.sep)))
            self.stdout.write(_("The backup is in %(path)s") % {"path": saved})
