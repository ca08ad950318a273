from django.urls import reverse

from campaigns.crusade.standings import enlistments_of, standings
from campaigns.models import CrusadeCampaign, CrusadeEnlistment
from rosters.models import Creation
from rosters.squads import careers
from rules.crusade.content.chapters import BLOOD_ANGELS
from tests.rules.crusade.homemade import LURKER, WARY
from tests.rules.sheets.samples import text_of


def test_a_campaigns_file_holds_the_creations_that_it_uses(group, referee, signed_in):
    for declared in (LURKER, WARY):
        Creation.objects.create(group=group, declared=declared)
    campaign = CrusadeCampaign.objects.create(group=group, name="War", left_out=[WARY.code])
    pdf = signed_in(referee).get(reverse("sheets:campaign_pdf", args=[campaign.pk])).content
    assert LURKER.name in text_of(pdf)
    assert WARY.name not in text_of(pdf)


def test_two_squads_of_one_chapter_differ_in_a_campaigns_table(group, player):
    campaign = CrusadeCampaign.objects.create(group=group, name="War")
    for name in ("First", "Second"):
        squad = careers.create_squad(player, name, BLOOD_ANGELS)
        CrusadeEnlistment.objects.create(campaign=campaign, squad=squad)
    worn = [side.livery for side in standings(campaign, enlistments_of(campaign))]
    assert len({livery.colour for livery in worn}) == 3
    assert len({(livery.emblem, livery.number) for livery in worn}) == 3
