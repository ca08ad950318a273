"""Every write to a squad names the version that it saw."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction

from rosters.models import Squad


class Seen(NamedTuple):
    version: int
    digest: str = ""
    """Of the request, so that a double tap can be told from somebody else's change."""


class StaleError(Exception):
    """The squad has changed since the writer saw it."""


class RepeatedError(StaleError):
    """This very write has already been applied."""


def check(squad: Squad, seen: Seen) -> None:
    if seen.version == squad.version:
        return
    if seen.digest and squad.changes.filter(version=seen.version, digest=seen.digest).exists():
        raise RepeatedError
    raise StaleError


@contextmanager
def changing(squad: Squad, seen: Seen | None = None) -> Iterator[None]:
    """Lock and reload the squad, let the block change it, and save it as the next version.

    Without ``seen``, the change applies to whatever version is current.
    """
    with transaction.atomic():
        squad.refresh_from_db(from_queryset=Squad.objects.select_for_update())
        if seen:
            check(squad, seen)
        before = _contents(squad)
        yield
        if _contents(squad) != before:
            squad.changes.create(version=squad.version, digest=seen.digest if seen else "")
            squad.version += 1
            squad.save()


def _contents(squad: Squad) -> tuple[object, ...]:
    details = (squad.name, squad.player_id, squad.chapter, squad.archived)
    return (*details, squad.start, squad.history, squad.last_loadout)
