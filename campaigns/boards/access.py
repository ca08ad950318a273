"""Who may see and change a mission of the library. To an outsider, it does not exist."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.boards.library import Listing, own_listing, ready_listing
from campaigns.models import BoardMission
from campaigns.secrecy import Clearance
from rosters.access import member_or_404
from rosters.models import Player
from rules.crusade.board.missions import READY


def listing_or_404(request: HttpRequest, group_id: int, key: str) -> tuple[Listing, Player]:
    me = member_or_404(request, group_id)
    return ready_listing(key) if key in READY else own_listing(_own_or_404(me, key)), me


def managed_or_404(request: HttpRequest, group_id: int, key: str) -> tuple[BoardMission, Player]:
    me = member_or_404(request, group_id)
    own = _own_or_404(me, key)
    if not own.is_managed_by(me):
        raise PermissionDenied(_("Only its author or a referee can change this mission."))
    return own, me


def require_clearance(me: Player, key: str) -> None:
    """Refuse a member from whom this mission's tokens and secondary are hidden."""
    if Clearance(me).hides_board(key):
        raise PermissionDenied(
            _("Your squad is playing this mission. Its secrets stay hidden until the battle ends.")
        )


def _own_or_404(me: Player, key: str) -> BoardMission:
    try:
        token = UUID(key.removeprefix("own-"))
    except ValueError:
        raise Http404 from None
    return get_object_or_404(BoardMission, group_id=me.group_id, token=token)
