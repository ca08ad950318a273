"""Who may see and change a mission book. To an outsider, it does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.models import MissionBook
from rosters.access import member_or_404
from rosters.models import Player


def book_or_404(request: HttpRequest, book_id: int) -> tuple[MissionBook, Player]:
    own = get_object_or_404(MissionBook, pk=book_id)
    return own, member_or_404(request, own.group_id)


def managed_or_404(request: HttpRequest, book_id: int) -> tuple[MissionBook, Player]:
    own, me = book_or_404(request, book_id)
    if not own.is_managed_by(me):
        raise PermissionDenied(_("Only its author or a referee can change this book."))
    return own, me
