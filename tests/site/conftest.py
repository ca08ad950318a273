import os
import subprocess
import sys

import pytest

from campaigns.site.catalogues import ROOT


@pytest.fixture
def honour_roll(tmp_path):
    started = []

    def start(*arguments, **variables):
        ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "HONOUR_ROLL_URL")
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        started.append(
            subprocess.Popen(
                [sys.executable, ROOT / "manage.py", *arguments],
                env={**inherited, "LC_ALL": "C", "HONOUR_ROLL_DATA": str(tmp_path), **variables},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
