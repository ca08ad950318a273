"""Django's ``migrate``, which first backs up a SQLite database that it is about to change."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db import connections
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.site.backups.copying import back_up_before_upgrade
from rules.management.terminal import terminal_language

MIGRATION_LOCK = int.from_bytes(b"honour")


@contextmanager
def one_at_a_time(alias: str) -> Iterator[None]:
    """Of the processes that start together on PostgreSQL, one migrates while the others wait."""
    if connections[alias].vendor != "postgresql":
        yield
        return
    # The lock ends with its connection, whatever state a failed migration leaves the usual one in.
    with closing(connections.create_connection(alias)) as holder, holder.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # The signal is sent once for each app, with the same plan.
        sender = apps.get_app_config("campaigns")
        pre_migrate.connect(self.back_up, sender)
        try:
            with one_at_a_time(options["database"]):
                super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self.back_up, sender)

    def back_up(self, *, plan: list[object], using: str, **others: Any) -> None:
        database = connections[using]
        if plan and database.vendor == "sqlite" and MigrationRecorder(database).has_table():
            with translation.override(terminal_language()):
                kept = back_up_before_upgrade(Path(database.settings_dict["NAME"]))
                self.stderr.write(
                    _("Upgrading the database. A copy from before is kept in %(path)s")
                    % {"path": kept},
                    style_func=str,
                )
