"""Who may see and change a creation. To an outsider, it does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from rosters.access import member_or_404
from rosters.models import Creation, Player


def managed_or_404(request: HttpRequest, creation_id: int) -> tuple[Creation, Player]:
    creation = get_object_or_404(Creation, pk=creation_id)
    me = member_or_404(request, creation.group_id)
    if not creation.is_managed_by(me):
        raise PermissionDenied(_("Only its author or a referee can change this creation."))
    return creation, me
