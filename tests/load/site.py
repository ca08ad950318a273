"""The site as real processes, on a data folder of their own."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Server:
    process: subprocess.Popen
    port: int

    def cpu_seconds(self):
        """The processor time that it has used, on a system that tells."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        if not stat.exists():
            return None
        user, system = stat.read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self):
        """The most memory that it has held, on a system that tells."""
        status = Path(f"/proc/{self.process.pid}/status")
        if not status.exists():
            return None
        return round(int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6, 1)


class Site:
    def __init__(self, folder, settings="campaigns.site.settings"):
        self.folder = Path(folder)
        self.database = self.folder / "honour-roll.sqlite3"
        self.variables = {
            **{
                name: value
                for name, value in os.environ.items()
                if name != "DATABASE_URL" and not name.startswith("HONOUR_ROLL_")
            },
            "DJANGO_SETTINGS_MODULE": settings,
            "HONOUR_ROLL_DATA": str(folder),
            "LC_ALL": "C",
        }

    def python(self, *arguments):
        """Run Python with the site's settings, and return all that it printed."""
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=ROOT,
            env=self.variables,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def command(self, *arguments):
        return self.python("manage.py", *arguments)

    def seed(self, battles, devices):
        return json.loads(self.python("-m", "tests.load.records", "seed", battles, devices))

    def stored(self):
        return json.loads(self.python("-m", "tests.load.records", "read"))

    def logged_errors(self):
        log = self.folder / "errors.log"
        return (
            re.findall(r"^.* (?:ERROR|CRITICAL) .*", log.read_text(), re.M) if log.exists() else []
        )

    @contextmanager
    def serving(self):
        with (
            (self.folder / "terminal.log").open("a") as terminal,
            subprocess.Popen(
                [sys.executable, "manage.py", "serve", "--port", "0"],
                cwd=ROOT,
                env=self.variables,
                stdout=subprocess.PIPE,
                stderr=terminal,
                text=True,
            ) as process,
        ):
            try:
                address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
                assert address, Path(terminal.name).read_text()
                yield Server(process, int(address[1]))
            except Exception as error:
                error.add_note(f"The server wrote:\n{Path(terminal.name).read_text()[-5000:]}")
                raise
            finally:
                process.kill()
