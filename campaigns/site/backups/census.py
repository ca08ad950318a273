"""Which site a backup is of and how much it holds, to tell whether another may replace it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from campaigns.site.backups.files import OUR_APPS

_PEOPLE = {"auth_user", "rosters_group", "rosters_player"}
_PLAY = {
    "rosters_squad",
    "rosters_armylist",
    "battles_battle",
    "campaigns_boardmission",
    "campaigns_crusadecampaign",
    "campaigns_crusademission",
    "campaigns_klaisuscampaign",
    "campaigns_klaisusmission",
}


@dataclass(frozen=True)
class Census:
    created: str
    """When the database was first migrated. It tells sites apart, and survives a restore."""
    people: int
    play: int

    @property
    def empty(self) -> bool:
        return not (self.people or self.play)

    def succeeds(self, earlier: "Census") -> bool:
        """Whether this is the same site, and has not lost most of what the earlier one holds."""
        return earlier.empty or (
            self.created == earlier.created
            and 2 * self.people >= earlier.people
            and 2 * self.play >= earlier.play
        )


def census_of(backup: Path) -> Census | None:
    """``None`` for a file that cannot be read as a database of Honour Roll."""
    address = f"{backup.resolve().as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            applied = database.execute(
                "SELECT app, applied FROM django_migrations ORDER BY id"
            ).fetchall()
            if not OUR_APPS.issubset(app for app, _when in applied):
                return None
            return Census(applied[0][1], _rows(database, _PEOPLE), _rows(database, _PLAY))
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return None


def _rows(database: sqlite3.Connection, tables: set[str]) -> int:
    present = tables & {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return sum(database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in present)
