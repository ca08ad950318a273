"""Writes to a group's own missions. Each is one transaction."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.models import BoardMission
from rosters.models import Group, Player
from rosters.names import copy_name
from rosters.versions import RefusedError, Seen, changing, lock
from rules.crusade.battle.board.readiness import faults
from rules.crusade.board.limits import MAX_NAME
from rules.crusade.board.mission import Mission

MAX_MISSIONS = 60


@transaction.atomic
def add_mission(author: Player, mission: Mission, token: UUID) -> BoardMission:
    """Add a mission, or return the one that this token has already added."""
    group = Group.objects.select_for_update().get(pk=author.group_id)
    if existing := group.board_missions.filter(token=token).first():
        return existing
    if group.board_missions.count() >= MAX_MISSIONS:
        text = _("A group can keep %(limit)d missions. Export and delete one first.")
        raise RefusedError(text % {"limit": MAX_MISSIONS})
    own = BoardMission(group=group, author=author, token=token, playable=not faults(mission))
    own.mission = mission
    own.save()
    return own


def add_copy(author: Player, mission: Mission, token: UUID) -> BoardMission:
    return add_mission(author, replace(mission, name=copy_name(mission.name, MAX_NAME)), token)


def save_mission(own: BoardMission, mission: Mission, seen: Seen | None = None) -> None:
    playable = not faults(mission)
    with changing(own, seen):
        own.mission, own.playable = mission, playable


@transaction.atomic
def delete_mission(own: BoardMission) -> None:
    lock(own)
    own.delete()
