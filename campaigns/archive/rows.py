"""A row of a file as an unsaved model, with every value and reference checked."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Annotated, Any
from uuid import UUID

from django.db import models
from django.utils.translation import gettext as _
from msgspec import Meta

from campaigns.archive.checks import checking, require, require_built_in_cards
from campaigns.archive.content import Document
from campaigns.archive.errors import DamagedError
from campaigns.archive.limits import storable
from campaigns.archive.tables import GROUP, Table
from campaigns.battles.records import MAX_NUMBER, encode
from rules.engine.storing import convert

_YEARS = range(2, 9999)
"""Those that any time zone can show."""
_SCALARS: tuple[tuple[type, Any], ...] = (
    (models.BooleanField, bool),
    (models.IntegerField, Annotated[int, Meta(ge=0, le=MAX_NUMBER)]),
    (models.DateTimeField, Annotated[datetime, Meta(tz=True)]),
    (models.DateField, date),
    (models.UUIDField, UUID),
    (models.Field, str),
)

Keys = Mapping[Any, Mapping[int, int]]
"""By model, the primary key of each row that has been saved, by its id in the file."""


def unsaved(table: Table, place: str, given: Document, keys: Keys) -> Any:
    values = {**table.added, **given}
    require_keys(place, values, {*table.columns} if table is GROUP else {"id", *table.columns})
    row = table.model()
    for column, field in table.columns.items():
        with checking(f"{place}, {column}"):
            value = storable(table.name, column, values[column])
            setattr(row, field.attname, _value(table, field, value, keys))
    return row


def require_keys(place: str, values: Document, expected: set[str]) -> None:
    if missing := expected - values.keys():
        raise DamagedError(place, _("the field “%(name)s” is missing") % {"name": min(missing)})
    if unknown := values.keys() - expected:
        raise DamagedError(place, _("the field “%(name)s” is unknown") % {"name": min(unknown)})


def _value(table: Table, field: "models.Field[Any, Any]", value: Any, keys: Keys) -> Any:
    if field.name in table.documents:
        require_built_in_cards(convert(value, table.documents[field.name]))
        return value
    if field.name in table.texts.split():
        return "" if value is None else encode(value)
    if value is None and field.null:
        return None
    if field.is_relation:
        return keys[field.related_model][convert(value, int)]
    value = convert(value, next(shape for kind, shape in _SCALARS if isinstance(field, kind)))
    if isinstance(value, datetime):
        require(value.year in _YEARS, value)
    return field.clean(value, None)
