"""The ``honour-roll`` command: Django's management commands, with ``serve`` as the default."""

import io
import os
import sys
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from campaigns.site import __version__
from campaigns.site.catalogues import compile_if_stale
from campaigns.site.environment import require_writable

COMMANDS = (
    "serve",
    "demo",
    "reset_password",
    "backup",
    "restore",
    "export_group",
    "import_group",
    "import_army",
    "odds",
    "simulate",
)


def main() -> None:
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows has a narrow encoding, and a name must not crash it.
        sys.stdout.reconfigure(errors="backslashreplace")
    compile_if_stale()
    try:
        # Django would hide this error, and report an unknown command instead.
        folder = import_module(settings).DATA_FOLDER
        if sys.argv[1:2] != ["backup"]:  # A failing disk turns read-only, just when it is needed.
            require_writable(folder)
        run(sys.argv[0], sys.argv[1:])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def run(program: str, arguments: list[str]) -> None:
    if arguments in (["-h"], ["--help"], ["help"]):
        sys.stdout.write(overview())
    elif arguments in (["--version"], ["version"]):
        sys.stdout.write(f"Honour Roll {__version__}\n")
    else:
        execute_from_command_line([program, *with_default_command(arguments)])


def overview() -> str:
    """Our own commands, which Django's list would scatter among forty of its own."""
    django.setup()
    apps = get_commands()
    lines = [
        "usage: honour-roll [COMMAND] [OPTIONS]",
        "",
        "With no command, it serves the site. Add --lan to let phones in.",
        "",
        *(f"  {name:16}{load_command_class(apps[name], name).help}" for name in COMMANDS),
        "",
        "honour-roll COMMAND --help gives a command's options.",
        "honour-roll help --commands also lists Django's commands.",
    ]
    return "\n".join(lines) + "\n"


def with_default_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        return ["serve", *arguments]
    return arguments
