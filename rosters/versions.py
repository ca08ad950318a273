"""Optimistic locking: a write names the version that it saw, so a repeat or a conflict shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

from django.db import transaction
from django.db.models import F, QuerySet, Value

from rules.engine.storing import to_json

Versioned: TypeAlias = Any
"""A model with a ``version``, and ``changes`` that hold a digest and are unique by version."""


class Seen(NamedTuple):
    version: int
    digest: str = ""
    """Of the request, so that a double tap can be told from somebody else's change."""


class RefusedError(Exception):
    """This write is not allowed. The message says why, in the user's language."""


class StaleError(Exception):
    """The subject has changed since the writer saw it."""


class RepeatedError(StaleError):
    """This very write has already been applied."""


def fingerprint(value: object) -> str:
    """A hash of the value, with which a form can say what it showed."""
    return sha256(to_json(value)).hexdigest()[:32]


def rows_fingerprint(*tables: QuerySet[Any]) -> str:
    """A fingerprint of which rows these are, and of their versions if they have any. One query."""
    first, *others = (
        rows.order_by().values_list(
            Value(place), F("pk"), F("version") if hasattr(rows.model, "version") else Value(0)
        )
        for place, rows in enumerate(tables)
    )
    return fingerprint(sorted(first.union(*others, all=True) if others else first))


def check(subject: Versioned, seen: Seen) -> None:
    if seen.version == subject.version:
        return
    stored = seen.digest and subject.pk
    if stored and subject.changes.filter(version__gte=seen.version, digest=seen.digest).exists():
        raise RepeatedError
    raise StaleError


def lock(subject: Versioned, seen: Seen | None = None) -> None:
    """Reload the row, and hold it until the transaction ends."""
    try:
        subject.refresh_from_db(from_queryset=type(subject).objects.select_for_update())
    except subject.DoesNotExist:
        raise StaleError from None
    if seen:
        check(subject, seen)


def save_next(subject: Versioned, seen: Seen | None) -> None:
    subject.changes.create(version=subject.version, digest=seen.digest if seen else "")
    subject.version += 1
    subject.save()


@contextmanager
def changing(subject: Versioned, seen: Seen | None = None) -> Iterator[None]:
    """Lock the row, let the block change it, and save it as the next version.

    Without ``seen``, the change applies to whatever version is current.
    """
    with transaction.atomic():
        lock(subject, seen)
        yield
        save_next(subject, seen)
