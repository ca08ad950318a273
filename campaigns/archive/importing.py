"""Saving a file that has been read as a new group: all of it, or nothing."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.archive.checks import check_row, checking
from campaigns.archive.files import ArchiveError
from campaigns.archive.reading import Archive
from campaigns.archive.tables import TABLES
from rosters.groups.membership import MAX_PLAYERS
from rosters.groups.ownership import usual_name
from rosters.models import Group, Player, Role


@transaction.atomic
def import_once(archive: Archive, user: User, name: str = "", *, joins: bool = False) -> Group:
    """A user who is still in a group made from this very file gets that group back."""
    User.objects.select_for_update().get(pk=user.pk)
    earlier = Group.objects.filter(
        imported_from=archive.checksum, players__user=user, players__archived=False
    )
    return earlier.first() or import_group(archive, user, name, joins=joins)


@transaction.atomic
def import_group(
    archive: Archive, user: User | None, name: str = "", *, joins: bool = False
) -> Group:
    """``user`` organises it: as the player called ``name``, or as a new one if ``joins``."""
    players = list(archive.rows[Player].values())
    me = _place_of(user, players, name, joins) if user else None
    group = archive.group
    group.imported_from = archive.checksum
    # Like ``loaddata``, a raw save keeps the dates that a plain one would set to now.
    group.save_base(raw=True)
    for table in TABLES:
        for number, row in archive.rows[table.model].items():
            if table.path == "group":
                row.group = group
            for field in table.columns.values():
                if field.is_relation:  # What it refers to has an id by now.
                    setattr(row, field.name, getattr(row, field.name))
            with checking(f"{table.name} {number}"):
                row.save_base(raw=True, force_insert=True)
    for table in TABLES:
        for number, row in archive.rows[table.model].items():
            with checking(f"{table.name} {number}"):
                check_row(row)
    if me:
        me.group, me.user, me.role, me.archived = group, user, Role.ORGANISER, False
        me.save()
    return group


def _place_of(user: User, players: Sequence[Player], name: str, joins: bool) -> Player:
    wanted = name or usual_name(user)
    namesake = next((one for one in players if one.name.casefold() == wanted.casefold()), None)
    if joins and namesake:
        raise ArchiveError(_("The group already has a player called %(name)s.") % {"name": wanted})
    if namesake:
        return namesake
    if name and not joins:
        text = _("The group has no player called %(name)s. Its players are: %(players)s.")
        raise ArchiveError(text % {"name": name, "players": ", ".join(map(str, players))})
    organisers = [one for one in players if one.organises and not one.archived]
    if len(organisers) == 1 and not joins:
        return organisers[0]
    if organisers and not joins:
        text = _("Say which player you are. The group's organisers are: %(players)s.")
        raise ArchiveError(text % {"players": ", ".join(map(str, organisers))})
    if len(players) >= MAX_PLAYERS:
        raise ArchiveError(_("A group holds at most %(limit)s players.") % {"limit": MAX_PLAYERS})
    return Player(name=wanted)
