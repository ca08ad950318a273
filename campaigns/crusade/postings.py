"""What a squad's own pages know of its campaign."""

from campaigns.models import CrusadeCampaign
from rosters.models import Squad
from rosters.squads.postings import Posting


def running_campaign_of(squad: Squad) -> CrusadeCampaign | None:
    serving = CrusadeCampaign.objects.filter(enlistments__squad=squad, enlistments__serving=True)
    return serving.first()


def find_posting(squad: Squad) -> Posting | None:
    campaign = running_campaign_of(squad)
    if campaign is None:
        return None
    mission, title = campaign.missions.under_way().first(), ""
    if mission and any(lineup.key == squad.key for lineup in mission.muster.squads):
        title = mission.title
    return Posting(campaign.name, campaign.get_absolute_url(), campaign.options, title)
