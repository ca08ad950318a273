"""Reading everything in a copy of the database, as the site would.

That takes a process of its own: the copy may need migrating, and a server keeps its speed.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.core.management import CommandError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.site.backups.files import DRAFT_PREFIX

_PACKAGES = Path(__file__).resolve().parents[3]
_PROGRAM = "import django; django.setup(); from campaigns.site.backups.contents import main; main()"


class Findings(msgspec.Struct):
    places: list[str] = []
    """Each damaged place, worded for a person."""
    caches: list[int] = []
    """The battles among them whose log can rebuild what is wrong."""


def inspect(backup: Path) -> Findings:
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=backup.parent) as folder:
        shutil.copyfile(backup, Path(folder, "honour-roll.sqlite3"))
        own = {
            "DJANGO_SETTINGS_MODULE": "campaigns.site.settings",
            "HONOUR_ROLL_DATA": str(Path(folder).resolve()),
            "DATABASE_URL": "",
        }
        done = subprocess.run(
            [sys.executable, "-c", _PROGRAM, get_language() or "en"],
            cwd=_PACKAGES,
            env=os.environ | own,
            capture_output=True,
            check=False,
        )
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CommandError(
            _("The copy could not be checked: %(reason)s") % {"reason": reason or done.returncode}
        )
    return msgspec.json.decode(done.stdout, type=Findings)
