"""Reviewing an uploaded roster: mend its units, leave some out, then make it an army."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import to_builtins
from msgspec.structs import replace

from rosters.armies import writes
from rosters.armies.importing import Imported
from rosters.armies.rules.mappings import as_remembered
from rosters.models import ArmyDraft, ArmyList, Group, Player
from rosters.models.drafts import Fate
from rosters.versions import RefusedError, Seen, changing, lock
from rules.klaisus.armies import Unit

MAX_DRAFTS = 10
"""For one user in one group. A further upload is refused."""


@transaction.atomic
def start_review(
    group: Group, user: User, imported: Imported, key: str, sentries_of: ArmyList | None = None
) -> ArmyDraft:
    fates = [Fate.KEPT.value] * len(imported.army.units)
    details = {
        "user": user,
        "imported_data": to_builtins(as_remembered(group, imported)),
        "fates": fates,
        "sentries_of": sentries_of,
    }
    Group.objects.select_for_update().get(pk=group.pk)
    if group.army_drafts.filter(user=user).exclude(key=key).count() >= MAX_DRAFTS:
        text = _(
            "You have %(limit)d imports to finish, listed on the Armies page. "
            "Finish or discard one, then send this file again."
        )
        raise RefusedError(text % {"limit": MAX_DRAFTS})
    return group.army_drafts.get_or_create(key=key, defaults=details)[0]


@transaction.atomic
def discard(draft: ArmyDraft, seen: Seen) -> None:
    lock(draft, seen)
    draft.delete()


def set_fate(draft: ArmyDraft, places: Collection[int], fate: Fate, seen: Seen) -> None:
    """New sentries send the former ones back into the army."""
    with changing(draft, seen):
        if fate is Fate.SENTRIES:
            draft.fates = [Fate.KEPT if old == fate else old for old in draft.fates]
        draft.fates = [fate if place in places else old for place, old in enumerate(draft.fates)]


def mend_unit(draft: ArmyDraft, place: int, unit: Unit, checked: str, seen: Seen) -> None:
    """Settles the unit's own notices, and those of the model that was named ``checked``."""
    with changing(draft, seen):
        imported = draft.imported
        unchecked = {model.name for model in unit.models} - {checked}
        notices = list(imported.unit_notices)
        notices[place] = tuple(notice for notice in notices[place] if notice.model in unchecked)
        army = writes.with_unit(imported.army, place, unit)
        draft.imported = replace(imported, army=army, unit_notices=tuple(notices))


@transaction.atomic
def confirm(draft: ArmyDraft, seen: Seen, *, name: str, player: Player) -> ArmyList:
    """Make the draft an army. A double tap waits for the row, then gets the first tap's army."""
    ArmyDraft.objects.select_for_update().filter(pk=draft.pk).first()
    if made := draft.group.armies.filter(key=draft.key).first():
        return made
    lock(draft, seen)
    if not draft.outcome.units:
        raise RefusedError(_("Every unit is left out. Put at least one back."))
    made = writes.create_army(draft.group, player, replace(draft.outcome, name=name), draft.key)
    draft.delete()
    return made


@transaction.atomic
def post_sentries(
    draft: ArmyDraft, place: int, army_list: ArmyList, seen: Seen, army_seen: Seen
) -> None:
    """Give an existing army one unit of the file as its sentries, which ends the review."""
    lock(draft, seen)
    writes.save_unit(army_list, writes.SENTRIES, draft.army.units[place], army_seen)
    draft.delete()
