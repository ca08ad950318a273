"""A group or a battle as a file. Rows are numbered from 1, so no site's ids show through."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.models import Q

from campaigns.archive.files import Document, sealed
from campaigns.archive.secrets import Withheld, require_clearance, withheld_from
from campaigns.archive.tables import BATTLES, ENTRIES, GROUP, PLAYERS, SEATS, TABLES, Table
from campaigns.battles.models import Battle
from rosters.models import Group, Player


def export_group(group: Group, reader: Player | None = None) -> bytes:
    """Without a reader, for whoever runs the server: they can read the database anyway."""
    with _one_moment():
        withheld = withheld_from(reader) if reader else Withheld()
        tables = _tables([(table, Q(**{table.path: group})) for table in TABLES], withheld)
    details = {column: getattr(group, column) for column in GROUP.columns}
    return sealed("group", {GROUP.name: details, **tables})


def export_battle(battle: Battle, reader: Player) -> bytes:
    named = Q(pk__in=battle.seats.values("player")) | Q(pk__in=battle.entries.values("author"))
    its = Q(battle=battle)
    with _one_moment():
        require_clearance(reader, battle)
        tables = _tables(
            [(PLAYERS, named), (BATTLES, Q(pk=battle.pk)), (SEATS, its), (ENTRIES, its)], Withheld()
        )
    return sealed("battle", tables)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Read every table as it stood at one instant, even while others play."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def _tables(wanted: list[tuple[Table, Q]], withheld: Withheld) -> Document:
    numbers: dict[Any, dict[int, int]] = {}
    content = {}
    for table, condition in wanted:
        names = [field.attname for field in table.columns.values()]
        found = table.model.objects.filter(condition).exclude(withheld.left_out(table.model))
        stored = found.order_by("pk").values("pk", *names)
        rows = [withheld.redacted(table.model, row) for row in stored]
        numbers[table.model] = {row["pk"]: number for number, row in enumerate(rows, 1)}
        content[table.name] = [_row(table, row, numbers) for row in rows]
    return content


def _row(table: Table, stored: Document, numbers: Mapping[Any, Mapping[int, int]]) -> Document:
    row: Document = {"id": numbers[table.model][stored["pk"]]}
    for column, field in table.columns.items():
        value = stored[field.attname]
        if field.is_relation and value is not None:
            value = numbers[field.related_model][value]
        elif column in table.texts.split():
            value = msgspec.json.decode(value) if value else None
        row[column] = value
    return row
