"""A squad's version moves only when its contents do, so a no-op makes no open form stale."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from rosters.models import Group, Squad
from rosters.squads.belongings import renew
from rosters.squads.consequences import consequences_of
from rosters.versions import Seen, lock, save_next


def lock_careers(group_id: int) -> None:
    """Lock the group's row. A write that can reach several careers calls this first."""
    Group.objects.select_for_update(no_key=True).filter(pk=group_id).first()


@contextmanager
def changing(squad: Squad, seen: Seen | None = None) -> Iterator[list[str]]:
    """Lock the squad, let the block change it, and bring its missions into line.

    The list that it gives is then filled with what changed in them.
    """
    with transaction.atomic():
        lock_careers(squad.group_id)
        lock(squad, seen)
        details, career = _details(squad), (squad.start, squad.history)
        lines: list[str] = []
        yield lines
        if (squad.start, squad.history) != career:
            for consequences in consequences_of(squad):
                lines += consequences.lines()
                consequences.save()
        elif _details(squad) == details:
            return
        save_squad(squad, seen)


def save_squad(squad: Squad, seen: Seen | None = None) -> None:
    renew(squad)
    save_next(squad, seen)


def _details(squad: Squad) -> tuple[object, ...]:
    return (squad.name, squad.player_id, squad.chapter, squad.archived, squad.last_loadout)
