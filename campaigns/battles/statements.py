"""The two statements of every write, spelt out: the ORM takes longer than the database."""

from collections.abc import Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from campaigns.battles.models import Battle, Entry

_FIELDS = [field for field in Entry._meta.concrete_fields if not field.primary_key]
_INSERT = (
    f"INSERT INTO {Entry._meta.db_table} ({', '.join(str(field.column) for field in _FIELDS)}) "
    f"VALUES ({', '.join(['%s'] * len(_FIELDS))})"
)


def update_battle(battle: Battle, changes: Mapping[str, object]) -> bool:
    """Whether the stored battle was still at this one's version, and so was changed."""
    columns = ", ".join(f"{name} = %s" for name in changes)
    update = f"UPDATE {Battle._meta.db_table} SET {columns} WHERE id = %s AND version = %s"
    values: list[Any] = [*changes.values(), battle.pk, battle.version]
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(update, values)
        return bool(cursor.rowcount)


def insert_entry(entry: Entry) -> None:
    """The object gets no primary key: an entry is known by its battle and its version."""
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(field.pre_save(entry, True), connection) for field in _FIELDS]
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, values)
