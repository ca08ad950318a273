"""What the site's commands share: a database that is ready."""

from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from campaigns.site.backups.files import live_database
from campaigns.site.backups.restoring import is_newer, mark_in_use

DEFAULT_PORT = 8000


def prepare_database() -> None:
    """Create the database or bring it up to date, so that nobody needs to run ``migrate``."""
    if live := live_database():
        mark_in_use(live)
    try:
        if is_newer(MigrationRecorder(connection).applied_migrations()):
            raise CommandError(
                _(
                    "A newer version of Honour Roll has used this database. "
                    "Upgrade, or restore a backup from before it did."
                )
            )
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(
            _("Cannot use the database %(name)s: %(reason)s")
            % {"name": connection.settings_dict["NAME"], "reason": " ".join(str(error).split())}
        ) from error


def sqlite_file(otherwise: str) -> Path:
    """The database's file. With PostgreSQL there is none, and ``otherwise`` is the error."""
    if live := live_database():
        return live
    raise CommandError(otherwise)
