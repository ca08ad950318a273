"""Everyone in a group sees its armies. An army's player, referees and organisers change it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from rosters.access import account_of, member_or_404
from rosters.models import ArmyDraft, ArmyList, Player


def army_or_404(request: HttpRequest, army_id: int) -> tuple[Player, ArmyList]:
    """The signed-in member and the army, with its ``player``, in two queries."""
    army_list = get_object_or_404(ArmyList.objects.select_related("player"), pk=army_id)
    return member_or_404(request, army_list.group_id), army_list


def managed_army_or_404(request: HttpRequest, army_id: int) -> tuple[Player, ArmyList]:
    me, army_list = army_or_404(request, army_id)
    require_manager(me, army_list)
    return me, army_list


def require_manager(me: Player, army_list: ArmyList) -> None:
    if not army_list.is_managed_by(me):
        raise PermissionDenied(_("Only its player, a referee or an organiser can change an army."))


def own_draft(request: HttpRequest, me: Player, key: str) -> ArmyDraft | None:
    """None once its review is over."""
    drafts = me.group.army_drafts.select_related("sentries_of")
    return drafts.filter(user=account_of(request), key=key).first()
