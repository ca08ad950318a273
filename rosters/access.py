"""Who may see and change a group's things. To an outsider, they do not exist."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from rosters.models import Group, Player, Role
from rosters.time_zones import browser_zone, zone_named


def member_or_404(request: HttpRequest, group_id: int, at_least: Role = Role.PLAYER) -> Player:
    """The signed-in user's place in a group, with its ``group``, in one query.

    Templates get it as ``me``, from which the base template draws the group's navigation. The
    rest of the request runs in the group's time zone.
    """
    players = Player.objects.select_related("group")
    me = get_object_or_404(players, group=group_id, user=request.user.pk or 0, archived=False)
    if me.organises and not me.group.time_zone and (zone := browser_zone(request)):
        Group.objects.filter(pk=group_id, time_zone="").update(time_zone=zone.key)
        me.group.time_zone = zone.key
    follow_time_zone(request, me.group)
    require_role(me, at_least)
    return me


def follow_time_zone(request: HttpRequest, group: Group) -> None:
    """Until the request ends. A group that has no zone yet follows the reader's browser."""
    if zone := zone_named(group.time_zone) or browser_zone(request):
        timezone.activate(zone)


def require_role(me: Player, at_least: Role) -> None:
    if me.role < at_least:
        raise PermissionDenied(
            _("Only an organiser of the group can do this.")
            if at_least is Role.ORGANISER
            else _("Only a referee or an organiser of the group can do this.")
        )


def account_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def require_site_owner(request: HttpRequest) -> None:
    if not account_of(request).is_superuser:
        raise PermissionDenied(_("Only the owner of the site can do this."))
