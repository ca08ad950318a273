"""Every write to a campaign or a mission names the version that it saw."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from campaigns.models import CrusadeCampaign, CrusadeMission
from rosters.squads.versions import RepeatedError, Seen, StaleError


def check(subject: CrusadeCampaign | CrusadeMission, seen: Seen) -> None:
    if seen.version == subject.version:
        return
    if seen.digest and subject.changes.filter(version=seen.version, digest=seen.digest).exists():
        raise RepeatedError
    raise StaleError


def lock(subject: CrusadeCampaign | CrusadeMission) -> None:
    """Reload the row, and hold it until the transaction ends."""
    rows: Any = type(subject).objects.select_for_update()
    try:
        subject.refresh_from_db(from_queryset=rows)
    except subject.DoesNotExist:
        raise StaleError from None


@contextmanager
def changing(subject: CrusadeCampaign | CrusadeMission, seen: Seen | None = None) -> Iterator[None]:
    """Lock the row, let the block change it, and save it as the next version.

    Without ``seen``, the change applies to whatever version is current.
    """
    with transaction.atomic():
        lock(subject)
        if seen:
            check(subject, seen)
        yield
        subject.changes.create(version=subject.version, digest=seen.digest if seen else "")
        subject.version += 1
        subject.save()
