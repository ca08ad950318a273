"""What commands share: the user's language, and errors of one line."""

import locale
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

BAD_FLAGS = 2
"""The exit status that argparse gives."""


def terminal_language() -> str:
    # Windows sets none of these variables, and names its locales like "French_France".
    names = (*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.getlocale()[0])
    return "fr" if next(filter(None, names), "").lower().startswith("fr") else "en"


class PlainCommand(BaseCommand):
    """Its help leaves out Django's own flags, and a bad flag gets one line instead of the usage."""

    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.called_from_command_line = False
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except CommandError as error:
            self.stderr.write(str(error))
            sys.exit(BAD_FLAGS)


class RulesCommand(PlainCommand):
    """It needs no database."""

    requires_system_checks = []
