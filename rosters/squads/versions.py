"""A squad's version moves only when its contents do, so a no-op makes no open form stale."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from rosters.models import Squad
from rosters.versions import Seen, lock, save_next


@contextmanager
def changing(squad: Squad, seen: Seen | None = None) -> Iterator[None]:
    with transaction.atomic():
        lock(squad, seen)
        before = _contents(squad)
        yield
        if _contents(squad) != before:
            save_next(squad, seen)


def _contents(squad: Squad) -> tuple[object, ...]:
    details = (squad.name, squad.player_id, squad.chapter, squad.archived)
    return (*details, squad.start, squad.history, squad.last_loadout)
