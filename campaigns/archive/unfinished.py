"""A group while it is imported: hidden, saved in short transactions, and removed if it stops."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.archive.errors import ArchiveError
from campaigns.archive.tables import ENTRIES, TABLES
from rosters.models import Group

PATIENCE = timedelta(minutes=10)
"""An import that has saved nothing for so long has stopped."""
_GIVEN_UP = datetime(2000, 1, 1, tzinfo=UTC)


@contextmanager
def hidden(group: Group) -> Iterator[None]:
    """Save the new group. Unless the block clears its ``importing``, it is removed afterwards."""
    clear_stopped_imports()
    group.importing = timezone.now()
    # Like ``loaddata``, a raw save keeps the dates that a plain one would set to now.
    group.save_base(raw=True)
    try:
        yield
    finally:
        unfinished = Group.with_unfinished.filter(pk=group.pk, importing__isnull=False)
        if unfinished.update(importing=_GIVEN_UP):
            _remove(group)


@contextmanager
def saving(group: Group) -> Iterator[None]:
    """One short transaction, which also shows that the import is alive."""
    with transaction.atomic():
        alive = Group.with_unfinished.filter(pk=group.pk, importing__gt=_GIVEN_UP)
        if not alive.update(importing=timezone.now()):
            raise ArchiveError(_("The import was interrupted. Nothing was imported. Try again."))
        yield


def clear_stopped_imports() -> None:
    """Remove what a crash or a power cut has left."""
    Group.with_unfinished.filter(importing__lt=timezone.now() - PATIENCE).update(
        importing=_GIVEN_UP
    )
    for group in Group.with_unfinished.filter(importing=_GIVEN_UP):
        _remove(group)


def _remove(group: Group) -> None:
    for table in reversed(TABLES):
        rows = table.model.objects.filter(**{table.path: group.pk}).order_by()
        at_once = 500 if table is ENTRIES else 20
        while some := list(rows.values_list("pk", flat=True)[:at_once]):
            table.model.objects.filter(pk__in=some).delete()
    Group.with_unfinished.filter(pk=group.pk).delete()
