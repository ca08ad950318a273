"""Who may see and change a campaign or a mission. To an outsider, they do not exist."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import CrusadeCampaign, CrusadeMission
from rosters.access import member_or_404
from rosters.models import Player, Role


def campaign_or_404(
    request: HttpRequest, campaign_id: int, at_least: Role = Role.PLAYER
) -> tuple[CrusadeCampaign, Player]:
    campaigns = CrusadeCampaign.objects.select_related("alien_player")
    campaign = get_object_or_404(campaigns, pk=campaign_id)
    return campaign, member_or_404(request, campaign.group_id, at_least)


def mission_or_404(
    request: HttpRequest, at_least: Role = Role.PLAYER, **lookup: int
) -> tuple[CrusadeMission, Player]:
    missions = CrusadeMission.objects.select_related("campaign__alien_player", "battle")
    mission = get_object_or_404(missions, **lookup)
    return mission, member_or_404(request, mission.group_id, at_least)


def played_in_battle(mission: CrusadeMission, me: Player) -> bool:
    """Those who hold a side run the battle, so they may also record its first result."""
    return mission.battle is not None and mission.battle.seats.filter(player=me).exists()
