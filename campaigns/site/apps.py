from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class SiteConfig(AppConfig):
    name = "campaigns.site"
    label = "honour_roll_site"

    def ready(self) -> None:
        connection_created.connect(tolerate_invalid_utf8)


def tolerate_invalid_utf8(connection: Any, **others: Any) -> None:
    """Have SQLite replace bytes that are not UTF-8, rather than fail every query on their row."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = partial(str, encoding="utf-8", errors="replace")
