from django.urls import reverse

from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.crusade.missions import Briefing, start_mission
from campaigns.crusade.recording import record_result
from campaigns.crusade.revisions import Submission
from rosters.squads import careers
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import ULTRAMARINES
from rules.crusade.report import Fate, Report, SquadReport


def test_a_new_squad_is_offered_no_name_that_serves_in_the_group(player, signed_in):
    squads = [careers.create_squad(player, f"Squad {n}", ULTRAMARINES) for n in range(8)]
    serving = {marine.name for squad in squads for marine in careers.career(squad).members}
    page = signed_in(player).get(reverse("squads:create", args=[player.group_id]))
    offered = {field.value() for field in page.context["start_form"].name_fields}
    assert len(offered - serving) == 5


def test_the_replacements_of_rival_squads_never_share_a_name(group, player, referee):
    squads = [careers.create_squad(player, chapter.code, chapter) for chapter in BUILT_IN.chapters]
    campaign = create_campaign(group, CampaignSettings("The long night", squads, referee))
    mission = start_mission(campaign, Briefing(squads=squads, alien_player=referee))
    wiped_out = tuple(SquadReport(key=squad.key, fates=(Fate.KILLED,) * 5) for squad in squads)
    record_result(mission, Submission(report=Report(squads=wiped_out)))
    recruits = [one for squad in group.squads.all() for one in careers.career(squad).members]
    assert len({one.name for one in recruits if one.replaces}) == 15
