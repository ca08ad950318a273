"""Stopping the server so that the database's own file holds every write."""

import logging
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from campaigns.site.backups.files import PATIENCE, beside, live_database

# A service manager, a terminal window that is closed, and Ctrl+Break on Windows.
_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]

logger = logging.getLogger(__name__)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Treat each request to stop as Ctrl+C, on which waitress finishes the requests under way."""
    heeded = [number for number in _SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, lambda _number, _frame: sys.exit())
    try:
        yield
    finally:
        if (live := live_database()) and beside(live, "-wal").exists():
            _empty_write_ahead_log(live)
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)


def _empty_write_ahead_log(live: Path) -> None:
    try:
        with closing(sqlite3.connect(live, timeout=PATIENCE)) as database:
            database.execute("PRAGMA fullfsync=ON")
            problem = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] and "in use"
    except sqlite3.Error as error:
        problem = error
    if problem:
        logger.error("Keep %s-wal with the database: it has the last writes (%s)", live, problem)
