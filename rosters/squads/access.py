"""Everyone in a group sees its squads. A squad's player, referees and organisers change it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from rosters.access import member_or_404
from rosters.models import Player, Squad
from rosters.squads.assignments import assignment_of
from rosters.squads.careers import career


def squad_or_404(request: HttpRequest, squad_id: int) -> tuple[Player, Squad]:
    """The signed-in member and the squad, with its ``player``, in two queries."""
    squad = get_object_or_404(Squad.objects.select_related("player"), pk=squad_id)
    return member_or_404(request, squad.group_id), squad


def managed_squad_or_404(request: HttpRequest, squad_id: int) -> tuple[Player, Squad]:
    me, squad = squad_or_404(request, squad_id)
    if not squad.is_managed_by(me):
        raise PermissionDenied(_("Only its player, a referee or an organiser can change a squad."))
    return me, squad


def may_correct_start(me: Player, squad: Squad) -> bool:
    """Whether ``me`` may edit the start: a referee, or its player before its first mission."""
    if me.referees:
        return True
    return (
        squad.is_managed_by(me) and not career(squad).missions and not assignment_of(squad).mission
    )


def require_may_correct_start(me: Player, squad: Squad) -> None:
    if not may_correct_start(me, squad):
        raise PermissionDenied(
            _("This squad has served, so only a referee can correct its starting point.")
        )
