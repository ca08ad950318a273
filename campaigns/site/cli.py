"""The ``honour-roll`` command: Django's management commands, with ``serve`` as the default."""

import io
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaigns.site.catalogues import compile_if_stale


def main() -> None:
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows has a narrow encoding, and a name must not crash it.
        sys.stdout.reconfigure(errors="backslashreplace")
    compile_if_stale()
    try:
        # Django would hide this error, and report an unknown command instead.
        import_module(settings)
        execute_from_command_line([sys.argv[0], *with_default_command(sys.argv[1:])])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def with_default_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        return ["serve", *arguments]
    return arguments
