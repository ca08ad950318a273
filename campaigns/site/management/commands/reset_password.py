from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.site.terminal import DEFAULT_PORT, prepare_database
from rosters.addresses import site_address
from rosters.groups.ownership import password_reset_path, setup_code, site_owner, stored_username
from rules.management.terminal import PlainCommand, terminal_language


class Command(PlainCommand):
    help = "Prints a one-time link at which to choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="default: the site's owner")
        parser.add_argument("--port", type=int, help="the port that the site is served on")

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(terminal_language()):
            prepare_database()
            user = find_account(options["username"])
            local = f"http://127.0.0.1:{options['port'] or DEFAULT_PORT}"
            site = local if options["port"] else site_address() or local
            self.stdout.write(
                _(
                    "While the site is running, this link lets %(name)s choose a new password. "
                    "It works once, within 24 hours."
                )
                % {"name": user.username}
            )
            self.stdout.write(site + password_reset_path(user))


def find_account(username: str | None) -> User:
    if username:
        user = User.objects.filter(username=stored_username(username)).first()
        problem = _("No account has the username %(name)s.") % {"name": username}
    else:
        user = site_owner()
        problem = _(
            "There is no account yet. Open the site to create one, with the set-up code %(code)s."
        ) % {"code": setup_code()}
    if user is None:
        raise CommandError(problem)
    return user
