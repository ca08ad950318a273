"""Who may see and change a campaign or a mission. To an outsider, they do not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.models import KlaisusCampaign, KlaisusMission, KlaisusOwnMission, KlaisusPair
from rosters.access import member_or_404
from rosters.models import Player, Role


def campaign_or_404(
    request: HttpRequest, campaign_id: int, at_least: Role = Role.PLAYER
) -> tuple[KlaisusCampaign, Player]:
    campaign = get_object_or_404(KlaisusCampaign, pk=campaign_id)
    return campaign, member_or_404(request, campaign.group_id, at_least)


def pair_or_404(request: HttpRequest, pair_id: int) -> tuple[KlaisusPair, Player]:
    pairs = KlaisusPair.objects.select_related("campaign", "first", "second")
    pair = get_object_or_404(pairs, pk=pair_id)
    return pair, member_or_404(request, pair.campaign.group_id)


def mission_or_404(
    request: HttpRequest, at_least: Role = Role.PLAYER, **lookup: int
) -> tuple[KlaisusMission, Player]:
    missions = KlaisusMission.objects.select_related(
        "pair__campaign",
        "pair__first",
        "pair__second",
        "attacker",
        "defender",
        "logged_by",
        "battle",
    )
    mission = get_object_or_404(missions, **lookup)
    return mission, member_or_404(request, mission.group_id, at_least)


def own_mission_or_404(request: HttpRequest, own_id: int) -> tuple[KlaisusOwnMission, Player]:
    own = get_object_or_404(KlaisusOwnMission, pk=own_id)
    return own, member_or_404(request, own.group_id, Role.REFEREE)


def require_a_part_in(game: KlaisusPair | KlaisusMission, me: Player) -> None:
    """Refuse a member who is neither one of the players concerned nor a referee."""
    if not game.is_run_by(me):
        raise PermissionDenied(_("Only a referee or a player in this battle can do this."))
