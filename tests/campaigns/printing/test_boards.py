import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.boards.library import own_listing, ready_listing
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.crusade.missions import Briefing, start_mission
from campaigns.models import BoardMission
from rosters.squads import careers
from rules.crusade.board.mission import goal_text
from rules.crusade.board.missions import READY
from rules.crusade.board.plan import Plan
from rules.crusade.content.chapters import ULTRAMARINES
from tests.rules.sheets.samples import pages, text_of

KEY = "cold-welcome"
SECRET = "eyes only"


@pytest.fixture
def own(group, referee):
    own = BoardMission(group=group, author=referee, playable=True)
    own.mission = replace(READY[KEY](), name="<b>Rex & Łukasz")
    own.save()
    return own


@pytest.fixture(params=["ready", "own"])
def listing(request, own):
    return ready_listing(KEY) if request.param == "ready" else own_listing(own)


@pytest.fixture
def url(listing):
    if listing.own:
        return reverse("sheets:board_mission_pdf", args=[listing.own.pk])
    return reverse("sheets:ready_mission_pdf", args=[listing.key])


@pytest.fixture
def under_way(group, player, referee, listing):
    squad = careers.create_squad(player, "Lamplighters", ULTRAMARINES)
    campaign = create_campaign(group, CampaignSettings("Long Night", [squad], referee))
    briefing = Briefing(squads=[squad], alien_player=referee, board=listing, refereed=True)
    return start_mission(campaign, briefing)


@pytest.mark.parametrize("key", READY)
def test_every_ready_mission_prints_on_two_pages(signed_in, player, key):
    address = reverse("sheets:ready_mission_pdf", args=[key])
    visitor = signed_in(player)
    assert len(pages(visitor.get(address).content)) == 2
    french = visitor.get(f"{address}?paper=letter&low_ink=on", headers={"Accept-Language": "fr"})
    assert "Sas d’abordage" in text_of(french.content)


def test_secrets_are_on_the_aliens_page(signed_in, player, url, listing):
    printed = pages(signed_in(player).get(url).content)
    first, second = (" ".join(page.extract_text().split()) for page in printed)
    assert listing.mission.name in first
    assert goal_text(listing.mission.primary) in first
    for secret in (goal_text(listing.mission.secondary), "BLIPS", "(II)"):
        assert secret in second
        assert secret not in first


def test_a_squad_in_the_battle_gets_no_aliens_page(
    signed_in, player, referee, url, under_way, django_assert_max_num_queries
):
    marine = signed_in(player)
    with django_assert_max_num_queries(12):
        assert SECRET not in text_of(marine.get(url).content)
    assert SECRET in text_of(signed_in(referee).get(url).content)


def test_a_missions_file_opens_with_its_briefing(signed_in, player, under_way):
    pdf = signed_in(player).get(reverse("sheets:mission_pdf", args=[under_way.pk])).content
    assert "Docking claw" in pages(pdf)[0].extract_text()
    assert goal_text(under_way.muster.mission.secondary) not in text_of(pdf)


def test_briefings_need_signing_in_and_refuse_posts(client, signed_in, player, url):
    assert client.get(url).status_code == 302
    assert signed_in(player).post(url).status_code == 405


def test_an_outsider_or_a_bad_address_finds_nothing(signed_in, outsider, own):
    visitor = signed_in(outsider)
    for name, key in (("board", own.pk), ("board", own.pk + 1), ("ready", "nowhere")):
        assert visitor.get(reverse(f"sheets:{name}_mission", args=[key])).status_code == 404


def test_an_empty_draft_with_a_long_story_prints_with_a_warning(signed_in, organiser, own):
    own.mission = replace(own.mission, plan=Plan(floor=()), story="Long ago.\n" * 400, blips=((),))
    own.playable = False
    own.save()
    response = signed_in(organiser).get(reverse("sheets:board_mission", args=[own.pk]))
    assert "is a draft" in response.text
