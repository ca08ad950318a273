"""A roster file named on the command line."""

from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

from rosters.armies.importing import MAX_ROSTER_BYTES, Imported, UnreadableRosterError, read_roster


def read_file(path: Path) -> Imported:
    try:
        with path.open("rb") as file:
            return read_roster(file.read(MAX_ROSTER_BYTES + 1))
    except OSError as error:
        raise CommandError(
            _("Cannot read %(path)s: %(reason)s.") % {"path": path, "reason": error.strerror}
        ) from error
    except UnreadableRosterError as error:
        raise CommandError(str(error)) from error
