"""What the site's commands share: a database that is ready."""

from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from campaigns.site import backups

DEFAULT_PORT = 8000


def prepare_database() -> None:
    """Create the database or bring it up to date, so that nobody needs to run ``migrate``."""
    if connection.vendor == "sqlite":
        backups.mark_in_use(Path(connection.settings_dict["NAME"]))
    try:
        if backups.is_newer(MigrationRecorder(connection).applied_migrations()):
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
    if connection.vendor != "sqlite":
        raise CommandError(otherwise)
    return Path(connection.settings_dict["NAME"])
