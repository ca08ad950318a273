"""Writes to a group's creations. Each is one transaction; a refusal says why in its message."""

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.library.names import names_of
from campaigns.library.uses import holders_of, squads_using, user_of
from rosters.models import Creation, Player
from rosters.models.library import MAX_KEPT, MAX_OFFERED
from rosters.squads.belongings import follow_library
from rosters.squads.versions import lock_careers
from rosters.versions import RefusedError, Seen, changing, lock
from rules.crusade.content import BUILT_IN
from rules.crusade.content.parts import own_parts, swapped
from rules.crusade.content.races import Race
from rules.crusade.content.skills import Skill
from rules.engine.declared import Declared


class Library:
    """A group's creations, locked until the transaction ends."""

    def __init__(self, group_id: int) -> None:
        lock_careers(group_id)
        self.group_id = group_id
        self.rows = {row.code: row for row in Creation.objects.filter(group=group_id)}
        self._named = {
            (type(each), name): each
            for each in (*BUILT_IN, *(row.declared for row in self.rows.values()))
            for name in names_of(each)
        }

    def namesake(self, declared: Declared) -> Declared | None:
        """The declaration of its sort, built in or the group's, that has its name."""
        return self._named.get((type(declared), declared.name.casefold()))

    def require_free_name(self, declared: Declared) -> None:
        other = self.namesake(declared)
        if other is None or other.code == declared.code:
            return
        if other.own and self.rows[other.code].archived:
            text = _("“%(name)s” is in the archives. Restore it, or choose another name.")
        else:
            text = _("“%(name)s” already exists. Choose another name.")
        raise RefusedError(text % {"name": declared.name})

    def require_room(self) -> None:
        if sum(not row.archived for row in self.rows.values()) >= MAX_OFFERED:
            text = _("A group can have %(limit)d creations. Archive or delete some first.")
            raise RefusedError(text % {"limit": MAX_OFFERED})

    def add(self, declared: Declared, author: Player) -> Creation:
        self.require_free_name(declared)
        self.require_room()
        if len(self.rows) >= MAX_KEPT:
            text = _("A group can keep %(limit)d creations, archives included. Delete some first.")
            raise RefusedError(text % {"limit": MAX_KEPT})
        row = Creation(group_id=self.group_id, author=author)
        row.declared = declared
        row.save()
        self.rows[row.code] = row
        self._named[type(declared), declared.name.casefold()] = declared
        return row

    def settled(self, declared: Declared, author: Player) -> Declared:
        """It with its parts as they now stand. A race that the group lacks is added."""
        current = {}
        for part in own_parts(declared):
            if part.code in self.rows:
                current[part] = self.rows[part.code].declared
            elif not isinstance(part, Race):
                raise RefusedError(_("“%(name)s” was deleted.") % {"name": part.name})
            elif (twin := self.namesake(part)) and is_twin(part, twin):
                current[part] = twin
            else:
                self.add(part, author)
        return _swapped(declared, current)


def is_twin(declared: Declared, other: Declared) -> bool:
    """Whether the other is the group's own, and differs by no more than its code."""
    return other.own and other.fields() | {"code": declared.code} == declared.fields()


@transaction.atomic
def add_creation(author: Player, declared: Declared) -> Creation:
    """Add it, or return the very same one if the group has it, as after a double tap."""
    library = Library(author.group_id)
    declared = library.settled(declared, author)
    twin = library.namesake(declared)
    if twin and is_twin(declared, twin) and not library.rows[twin.code].archived:
        return library.rows[twin.code]
    return library.add(declared, author)


@transaction.atomic
def save_creation(
    creation: Creation, declared: Declared, editor: Player, seen: Seen | None = None
) -> None:
    """Creations and squads that hold it take the new version. Missions keep their own."""
    library = Library(creation.group_id)
    with changing(creation, seen):
        old, declared = creation.declared, library.settled(declared, editor)
        if declared.name != old.name:
            library.require_free_name(declared)
        _require_still_holdable(creation, declared)
        creation.declared = declared
        for holder in holders_of(creation):
            with changing(holder):
                holder.declared = _swapped(holder.declared, {old: declared})
    follow_library(creation.group_id)


@transaction.atomic
def set_archived(creation: Creation, archived: bool, seen: Seen | None = None) -> None:
    library = Library(creation.group_id)
    with changing(creation, seen):
        if creation.archived and not archived:
            library.require_room()
        creation.archived = archived


@transaction.atomic
def delete_creation(creation: Creation) -> None:
    lock_careers(creation.group_id)
    lock(creation)
    if user := user_of(creation):
        raise RefusedError(in_use(user))
    creation.delete()


def in_use(user: str) -> str:
    return _("“%(name)s” uses it, so it can be archived but not deleted.") % {"name": user}


def _swapped(declared: Declared, swaps: dict[Declared, Declared]) -> Declared:
    try:
        return swapped(declared, swaps)
    except ValueError:
        text = _("“%(name)s” could no longer use what it depends on. Change it first.")
        raise RefusedError(text % {"name": declared.name}) from None


def _require_still_holdable(creation: Creation, declared: Declared) -> None:
    """A marine chose his race, or none, when he took the skill."""
    old = creation.declared
    if not (isinstance(old, Skill) and isinstance(declared, Skill)):
        return
    if old.names_race != declared.names_race and (squad := squads_using(creation).first()):
        text = _(
            "A marine of %(squad)s has this skill, so its re-roll against a race can be neither "
            "added nor removed. Make a copy instead."
        )
        raise RefusedError(text % {"squad": squad.name})
