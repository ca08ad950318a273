"""Who may see and change a campaign or a mission. To an outsider, they do not exist."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import CrusadeCampaign, CrusadeMission
from rosters.access import member_or_404
from rosters.models import Player, Role


def campaign_or_404(
    request: HttpRequest, campaign_id: int, at_least: Role = Role.PLAYER
) -> tuple[CrusadeCampaign, Player]:
    campaigns = CrusadeCampaign.objects.select_related("alien_player", "book")
    campaign = get_object_or_404(campaigns, pk=campaign_id)
    return campaign, member_or_404(request, campaign.group_id, at_least)


def mission_or_404(
    request: HttpRequest, at_least: Role = Role.PLAYER, **lookup: int
) -> tuple[CrusadeMission, Player]:
    missions = CrusadeMission.objects.select_related(
        "campaign__alien_player", "campaign__book", "battle", "logged_by"
    )
    mission = get_object_or_404(missions, **lookup)
    return mission, member_or_404(request, mission.group_id, at_least)


def took_part(mission: CrusadeMission, me: Player) -> bool:
    """Whether the player took part in the mission, and so may give it its first result."""
    if mission.battle:
        return mission.battle.seats.filter(player=me).exists()
    leads = me.squads.filter(key__in=mission.squad_keys).exists()
    return leads or mission.muster.alien.player == me.name
