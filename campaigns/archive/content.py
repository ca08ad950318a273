"""What an export holds, kept in a scratch database so that no group has to fit in memory."""

import sqlite3
import weakref
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import msgspec

from campaigns.archive.errors import DamagedError

Document = dict[str, Any]


class Content:
    """The rows of each table, in the order in which they were added."""

    def __init__(self) -> None:
        self.group: Document | None = None
        self.tables: list[str] = []
        self.left_out: list[str] = []
        """What the exporter had to leave out, as sentences."""
        self.format = 0
        self.checksum = ""
        self._scratch = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._scratch.close)
        self._scratch.executescript(
            "CREATE TABLE row (name, id, battle, json, UNIQUE (name, id));"
            "CREATE INDEX in_order ON row (name);"
            "CREATE INDEX by_battle ON row (battle, name);"
        )

    def add(self, table: str, row: Any) -> None:
        if not isinstance(row, dict) or type(row.get("id")) is not int:
            raise DamagedError(f"{table} {self.count(table) + 1}", "id")
        battle = row.get({"battles": "id", "seats": "battle", "entries": "battle"}.get(table))
        try:
            values = (table, row["id"], battle, msgspec.json.encode(row))
            self._scratch.execute("INSERT INTO row VALUES (?, ?, ?, ?)", values)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError, OverflowError) as error:
            raise DamagedError(f"{table} {self.count(table) + 1}", "id") from error

    def drop_battle(self, number: int) -> None:
        self._scratch.execute("DELETE FROM row WHERE battle = ?", (number,))

    def count(self, table: str) -> int:
        return int(self._one("SELECT count(*) FROM row WHERE name = ?", table))

    def last_id(self, table: str) -> int:
        return int(self._one("SELECT max(id) FROM row WHERE name = ?", table) or 0)

    def row(self, table: str, number: int) -> Any:
        query = "SELECT json FROM row WHERE name = ? AND id = ?"
        return msgspec.json.decode(self._one(query, table, number))

    def rows(self, table: str, battle: int | None = None) -> Iterator[Document]:
        return map(msgspec.json.decode, self.encoded(table, battle))

    def encoded(self, table: str, battle: int | None = None) -> Iterator[bytes]:
        query, values = "SELECT json FROM row WHERE name = ?", list[object]([table])
        if battle is not None:
            query, values = f"{query} AND battle = ?", [table, battle]
        return (text for (text,) in self._scratch.execute(f"{query} ORDER BY rowid", values))

    def battles(self) -> list[int]:
        query = "SELECT id FROM row WHERE name = 'battles' ORDER BY rowid"
        return [number for (number,) in self._scratch.execute(query)]

    def digest(self) -> str:
        """The SHA-256 of the group and its tables, as compact JSON with sorted keys."""
        encode, digest = msgspec.json.Encoder(order="sorted").encode, sha256()
        names = self.tables if self.group is None else [*self.tables, "group"]
        for place, name in enumerate(sorted(names)):
            digest.update((b"," if place else b"{") + encode(name) + b":")
            if name == "group":
                digest.update(encode(self.group))
                continue
            digest.update(b"[")
            for position, row in enumerate(self.rows(name)):
                digest.update((b"," if position else b"") + encode(row))
            digest.update(b"]")
        digest.update(b"}")
        return digest.hexdigest()

    def _one(self, query: str, *values: object) -> Any:
        return self._scratch.execute(query, values).fetchone()[0]
