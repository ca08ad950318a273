"""Writes to the missions that a group makes for itself."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.models import KlaisusOwnMission
from campaigns.models.klaisus import MAX_OWN_MISSIONS
from rosters.models import Group
from rosters.versions import RefusedError, Seen, changing
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import OwnRules


@transaction.atomic
def create_own_mission(group: Group, title: str, rules: OwnRules, token: UUID) -> KlaisusOwnMission:
    """Create a mission, or return the one that this token has already created."""
    Group.objects.select_for_update().get(pk=group.pk)
    if existing := group.klaisus_own_missions.filter(token=token).first():
        return existing
    if group.klaisus_own_missions.count() >= MAX_OWN_MISSIONS:
        text = _("A group keeps at most %(most)s missions of its own. Delete one first.")
        raise RefusedError(text % {"most": MAX_OWN_MISSIONS})
    own = KlaisusOwnMission(group=group, token=token, title=title)
    own.rules, own.layout = rules, mission_for(own.scenario).layout
    own.save()
    return own


def amend_own_mission(
    own: KlaisusOwnMission, title: str, rules: OwnRules, seen: Seen | None = None
) -> None:
    with changing(own, seen):
        own.title, own.rules = title, rules
