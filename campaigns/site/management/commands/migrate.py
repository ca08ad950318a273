"""Django's ``migrate``, which first backs up a SQLite database that it is about to change."""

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


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # The signal is sent once for each app, with the same plan.
        sender = apps.get_app_config("campaigns")
        pre_migrate.connect(self.back_up, sender)
        try:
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
