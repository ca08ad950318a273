from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.archive.errors import ArchiveError
from campaigns.archive.importing import import_steps
from campaigns.archive.progress import finish_with_bar
from campaigns.archive.reading import reading_steps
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
        parser.add_argument("--max-size", type=int, metavar="MB", help="the most it may unpack to")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with translation.override(terminal_language()):
            try:
                with seekable(file) as stream:
                    most = None if options["max_size"] is None else max(options["max_size"], 1)
                    content = finish_with_bar(reading_steps(stream, most))
                prepare_database()
                user, name = find_user(options["user"]), options["player"][:MAX_NAME_LENGTH]
                group = finish_with_bar(import_steps(content, user, name, joins=options["join"]))
            except OSError as error:
                text = _("Cannot read %(path)s: %(reason)s.")
                raise CommandError(text % {"path": file, "reason": error.strerror}) from error
            except ArchiveError as error:
                raise CommandError(str(error)) from error
            for note in content.left_out:
                self.stderr.write(note)
            done = _("Imported “%(group)s” as group number %(number)s.")
            self.stdout.write(done % {"group": group, "number": group.pk})
            self.stdout.write(
                _("Sign in as %(username)s to see it.") % {"username": user.username}
                if user
                else _("Start the site and create the first account, which will be its organiser.")
            )


@contextmanager
def seekable(path: Path) -> Iterator[IO[bytes]]:
    """A pipe, such as standard input, is first copied to a scratch file."""
    with path.open("rb") as file, TemporaryFile() as copy:
        if not file.seekable():
            copyfileobj(file, copy)
        yield file if file.seekable() else copy


def find_user(username: str | None) -> User | None:
    if username is None:
        return site_owner()
    if user := User.objects.filter(username=stored_username(username)).first():
        return user
    raise CommandError(_("No account is called %(username)s.") % {"username": username})
