"""What the site's commands share: the user's language, and a database that is ready."""

import locale
import os

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

DEFAULT_PORT = 8000


def terminal_language() -> str:
    # Windows sets none of these variables, and names its locales like "French_France".
    names = (*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.getlocale()[0])
    return "fr" if next(filter(None, names), "").lower().startswith("fr") else "en"


def prepare_database() -> None:
    """Create the database or bring it up to date, so that nobody needs to run ``migrate``."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(
            _("Cannot use the database %(name)s: %(reason)s")
            % {"name": connection.settings_dict["NAME"], "reason": " ".join(str(error).split())}
        ) from error
