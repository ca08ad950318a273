from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.archive.files import ArchiveError
from campaigns.archive.importing import import_group
from campaigns.archive.reading import read_group
from campaigns.site.terminal import prepare_database
from rosters.groups.ownership import site_owner, stored_username
from rules.crusade.lineup import MAX_NAME_LENGTH
from rules.management.terminal import PlainCommand, terminal_language


class Command(PlainCommand):
    help = "Adds the group in an exported file as a new group."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--user", help="the account that organises it (default: the owner)")
        parser.add_argument("--player", default="", help="which of its players that account is")
        parser.add_argument("--join", action="store_true", help="add the account as a new player")
        parser.add_argument("--max-size", type=int, default=100, metavar="MB", help="default: 100")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with translation.override(terminal_language()):
            try:
                with file.open("rb") as stream:
                    archive = read_group(stream, max(options["max_size"], 1))
                prepare_database()
                user, name = find_user(options["user"]), options["player"][:MAX_NAME_LENGTH]
                group = import_group(archive, user, name, joins=options["join"])
            except OSError as error:
                text = _("Cannot read %(path)s: %(reason)s.")
                raise CommandError(text % {"path": file, "reason": error.strerror}) from error
            except ArchiveError as error:
                raise CommandError(str(error)) from error
            done = _("Imported “%(group)s” as group number %(number)s.")
            self.stdout.write(done % {"group": group, "number": group.pk})
            self.stdout.write(
                _("Sign in as %(username)s to see it.") % {"username": user.username}
                if user
                else _("Start the site and create the first account, which will be its organiser.")
            )


def find_user(username: str | None) -> User | None:
    if username is None:
        return site_owner()
    if user := User.objects.filter(username=stored_username(username)).first():
        return user
    raise CommandError(_("No account is called %(username)s.") % {"username": username})
