"""A group's file as unsaved rows, with every value and reference checked. It makes no query."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import IO, Annotated, Any
from uuid import UUID

from django.db import models
from django.utils.translation import gettext as _
from msgspec import Meta, convert

from campaigns.archive.checks import checking, require
from campaigns.archive.files import DamagedError, Document, opened
from campaigns.archive.logs import rebuild
from campaigns.archive.tables import BATTLES, ENTRIES, GROUP, PLAYERS, TABLES, Table
from campaigns.archive.upgrade import upgrade
from campaigns.battles.records import encode
from rosters.groups.membership import MAX_PLAYERS
from rosters.models import Group

_YEARS = range(2, 9999)
"""Those that any time zone can show."""
_SCALARS: tuple[tuple[type, Any], ...] = (
    (models.BooleanField, bool),
    (models.IntegerField, Annotated[int, Meta(ge=0)]),
    (models.DateTimeField, Annotated[datetime, Meta(tz=True)]),
    (models.DateField, date),
    (models.UUIDField, UUID),
    (models.Field, str),
)

Rows = dict[int, Any]
"""A table's rows in the file's order, by their id in the file."""


@dataclass(frozen=True)
class Archive:
    group: Group
    rows: Mapping[Any, Rows]
    """By model."""
    checksum: str


def read_group(file: IO[bytes], megabytes: int) -> Archive:
    content, version, checksum = opened(file, megabytes)
    _require_keys("JSON", content, {"group", *(table.name for table in TABLES)})
    if version < 3:
        upgrade(content)
    group = _row(GROUP, GROUP.name, _completed(GROUP, GROUP.name, content["group"]), {})
    rows: dict[Any, Rows] = {}
    for table in TABLES:
        rows[table.model] = _rows(table, content.pop(table.name), rows)
    with checking(PLAYERS.name):
        require(len(rows[PLAYERS.model]) <= MAX_PLAYERS, f"> {MAX_PLAYERS}")
    logs = defaultdict(list)
    for entry in rows[ENTRIES.model].values():
        logs[id(entry.battle)].append(entry)
    for number, battle in rows[BATTLES.model].items():
        rebuild(f"{BATTLES.name} {number}", battle, logs[id(battle)])
    return Archive(group, rows, checksum)


def _rows(table: Table, listed: object, earlier: Mapping[Any, Rows]) -> Rows:
    if not isinstance(listed, list):
        raise DamagedError(table.name)
    rows: Rows = {}
    for position, given in enumerate(listed, 1):
        place = f"{table.name} {position}"
        values = _completed(table, place, given, "id")
        if type(values["id"]) is not int or values["id"] in rows:
            raise DamagedError(place, "id")
        rows[values["id"]] = _row(table, place, values, earlier)
    return rows


def _completed(table: Table, place: str, given: Any, *other_keys: str) -> Document:
    """A row's values, with those that an older file lacks."""
    values: Document = {**table.added, **given} if isinstance(given, dict) else given
    _require_keys(place, values, {*other_keys, *table.columns})
    return values


def _require_keys(place: str, values: object, expected: set[str]) -> None:
    if not isinstance(values, dict):
        raise DamagedError(place)
    if missing := expected - values.keys():
        raise DamagedError(place, _("the field “%(name)s” is missing") % {"name": min(missing)})
    if unknown := values.keys() - expected:
        raise DamagedError(place, _("the field “%(name)s” is unknown") % {"name": min(unknown)})


def _row(table: Table, place: str, values: Document, earlier: Mapping[Any, Rows]) -> Any:
    row = table.model()
    for column, field in table.columns.items():
        with checking(f"{place}, {column}"):
            setattr(row, field.name, _value(table, field, values[column], earlier))
    return row


def _value(
    table: Table, field: "models.Field[Any, Any]", value: Any, earlier: Mapping[Any, Rows]
) -> Any:
    if field.name in table.documents:
        convert(value, table.documents[field.name])
        return value
    if field.name in table.texts.split():
        return "" if value is None else encode(value)
    if value is None and field.null:
        return None
    if field.is_relation:
        return earlier[field.related_model][convert(value, int)]
    value = convert(value, next(shape for kind, shape in _SCALARS if isinstance(field, kind)))
    if isinstance(value, datetime):
        require(value.year in _YEARS, value)
    return field.clean(value, None)
