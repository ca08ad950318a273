"""The ``honour-roll`` command: Django's management commands, with ``serve`` as the default."""

import os
import sys

from django.core.management import execute_from_command_line

from campaigns.site.catalogues import compile_if_stale


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
    compile_if_stale()
    execute_from_command_line(sys.argv if len(sys.argv) > 1 else [*sys.argv, "serve"])
