from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.site.backups.restoring import restore
from campaigns.site.terminal import sqlite_file
from rules.management.terminal import PlainCommand, terminal_language

PG_RESTORE = (
    'pg_restore --clean --if-exists --no-owner --single-transaction --dbname="$DATABASE_URL" FILE'
)


class Command(PlainCommand):
    help = "Replaces the database with a backup, and keeps what it replaces. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by backup")
        parser.add_argument(
            "--accept-damage", action="store_true", help="restore it even if values are damaged"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(terminal_language()):
            live = sqlite_file(
                _("This site uses PostgreSQL. Stop it, then restore with: %(command)s")
                % {"command": PG_RESTORE}
            )
            kept = restore(live, options["file"], accept_damage=options["accept_damage"])
            say = self.stdout.write
            say(_("Restored %(path)s. You can start the site.") % {"path": options["file"]})
            if kept:
                say(_("The database that it replaced is kept in %(path)s") % {"path": kept})
