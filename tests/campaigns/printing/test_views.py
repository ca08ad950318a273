from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pypdf import PdfReader

from campaigns.battles import log
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.crusade.missions import Briefing, known_facts, start_mission
from campaigns.crusade.recording import record_result
from campaigns.crusade.revisions import Submission
from rosters.models import Squad
from rosters.squads import careers
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import BLOOD_ANGELS, ULTRAMARINES
from rules.crusade.options import Options
from tests.rules.sheets.samples import pages, text_of

PRIVATE = [f"{name}{end}" for name in ("squad", "alien", "campaign") for end in ("", "_pdf")]
PUBLIC = [f"{name}{end}" for name in ("blank", "reference") for end in ("", "_pdf")]


@pytest.fixture
def squad(player):
    return careers.create_squad(player, "Brother <Rex> & Łukasz", ULTRAMARINES)


@pytest.fixture
def campaign(group, squad, referee):
    return create_campaign(group, CampaignSettings("Long Night", [squad], referee))


@pytest.fixture
def url(squad, campaign):
    def of(name):
        if name in PUBLIC:
            return reverse(f"sheets:{name}")
        return reverse(f"sheets:{name}", args=[(squad if "squad" in name else campaign).pk])

    return of


@pytest.fixture
def visitor(signed_in, player):
    return signed_in(player)


def begin(campaign, squads, **briefing):
    briefing = Briefing(
        title="Dead Reckoning", squads=squads, alien_player=campaign.alien_player, **briefing
    )
    return start_mission(campaign, briefing)


def finish(mission):
    record_result(mission, Submission(report=known_facts(mission)))


def rename(squad, name):
    squad.name = name
    squad.save(update_fields=["name"])


def links(response):
    return [
        link.get_object()["/A"]["/URI"]
        for page in pages(response.content)
        for link in page.get("/Annots", [])
    ]


def paper_width(response):
    return round(pages(response.content)[0].mediabox.width)


@pytest.mark.parametrize("name", PRIVATE)
def test_only_the_group_may_print_its_sheets(
    name, url, client, signed_in, organiser, referee, player, outsider
):
    for member in (organiser, referee, player):
        assert signed_in(member).get(url(name)).status_code == 200
    assert signed_in(outsider).get(url(name)).status_code == 404
    assert client.get(url(name)).url.startswith(reverse("groups:sign_in"))
    assert signed_in(player).get(reverse(f"sheets:{name}", args=[10**20])).status_code == 404
    assert signed_in(player).post(url(name)).status_code == 405


@pytest.mark.parametrize("name", PUBLIC)
def test_anybody_may_print_a_blank_sheet_or_the_rules(name, url, client):
    assert client.get(url(name)).status_code == 200
    assert client.post(url(name)).status_code == 405


def test_the_print_page_leads_to_a_private_pdf_of_the_squad(visitor, url, squad):
    assert f'action="{url("squad_pdf")}"' in visitor.get(url("squad")).text
    response = visitor.get(url("squad_pdf"))
    assert response["Content-Type"] == "application/pdf"
    assert "private" in response["Cache-Control"]
    text = text_of(response.content)
    names = [trooper.name for trooper in careers.lineup(squad).troopers]
    assert all(words in text for words in ("Brother <Rex> & Łukasz", "Long Night", *names))


def test_a_squad_needs_no_campaign(visitor, player):
    loner = careers.create_squad(player, "Loners", BLOOD_ANGELS)
    assert "Loners" in text_of(visitor.get(reverse("sheets:squad_pdf", args=[loner.pk])).content)


def test_a_sheet_is_in_the_readers_language(visitor, url):
    response = visitor.get(url("squad_pdf"), headers={"Accept-Language": "fr"})
    assert "Sergent 1 carte ordre" in text_of(response.content)
    assert PdfReader(BytesIO(response.content)).root_object["/Lang"] == "fr"


def test_the_campaigns_file_has_each_squad_the_alien_and_its_own_rules(visitor, group, player):
    squads = [careers.create_squad(player, chapter.label, chapter) for chapter in BUILT_IN.chapters]
    campaign = create_campaign(
        group, CampaignSettings("War", squads, player, Options(snap_fire=False))
    )
    pdf = visitor.get(reverse("sheets:campaign_pdf", args=[campaign.pk])).content
    titles = [entry.title for entry in PdfReader(BytesIO(pdf)).outline]
    assert titles == [*(squad.name for squad in squads), "Alien player", "Rules on one page"]
    assert "AIMED FIRE" in text_of(pdf)
    assert "SNAP FIRE" not in text_of(pdf)


@pytest.mark.parametrize("name", ["squad_pdf", "alien_pdf", "campaign_pdf"])
def test_a_mission_under_way_prints_the_line_ups_that_it_began_with(
    name, visitor, url, campaign, squad
):
    mission = begin(campaign, [squad])
    rename(squad, "Renamed")
    text = text_of(visitor.get(url(name)).content)
    assert "Long Night · Dead Reckoning" in text
    assert "Renamed" not in text
    finish(mission)
    text = text_of(visitor.get(url(name)).content)
    assert "Dead Reckoning" not in text
    assert "Renamed" in text


def test_an_abandoned_battle_is_not_under_way(visitor, url, campaign, squad, referee):
    log.abandon(begin(campaign, [squad], refereed=True).battle, referee)
    assert "Dead Reckoning" not in text_of(visitor.get(url("squad_pdf")).content)


def test_a_squad_that_sits_a_mission_out_is_left_out_of_its_file(visitor, group, player):
    squads = [careers.create_squad(player, name, BLOOD_ANGELS) for name in ("Here", "Away")]
    campaign = create_campaign(group, CampaignSettings("War", squads, player))
    begin(campaign, squads[:1])
    everything = visitor.get(reverse("sheets:campaign_pdf", args=[campaign.pk]))
    assert "Away" not in text_of(everything.content)
    own = text_of(visitor.get(reverse("sheets:squad_pdf", args=[squads[1].pk])).content)
    assert "Away" in own
    assert "Dead Reckoning" not in own


@pytest.mark.parametrize("name", ["squad", "campaign"])
def test_the_print_page_warns_of_rewards_not_yet_chosen(name, visitor, url, campaign, squad):
    assert "choices to settle" not in visitor.get(url(name)).text
    finish(begin(campaign, [squad]))
    assert "choices to settle" in visitor.get(url(name)).text


def test_paper_and_ink_are_remembered(visitor, url):
    assert paper_width(visitor.get(url("squad_pdf"))) == 595
    visitor.get(url("squad_pdf"), {"paper": "letter", "low_ink": "on"})
    assert paper_width(visitor.get(url("blank_pdf"))) == 612
    assert visitor.get(url("alien")).context["form"].cleaned_data["low_ink"]
    visitor.get(url("squad_pdf"), {"paper": "a4"})
    chosen = visitor.get(url("alien")).context["form"].cleaned_data
    assert chosen == {"paper": "a4", "low_ink": False}


@pytest.mark.parametrize(
    ("languages", "width"),
    [("en-US,en;q=0.9", 612), ("fr-CA", 612), ("fr-FR,en-US", 595), ("", 595)],
)
def test_the_first_paper_offered_is_that_of_the_browsers_country(languages, width, client, db):
    client.cookies["printing"] = "nonsense"
    response = client.get(reverse("sheets:blank_pdf"), headers={"Accept-Language": languages})
    assert paper_width(response) == width


def test_an_unknown_paper_is_refused_by_name(visitor, url):
    response = visitor.get(url("squad_pdf"), {"paper": "a0"})
    assert response.status_code == 400
    assert "Choose A4 or US Letter." in response.text
    assert f'action="{url("squad_pdf")}"' in response.text


@pytest.mark.parametrize("name", ["squad", "alien", "campaign"])
def test_a_character_that_cannot_print_is_reported_on_the_page_and_the_sheet(
    name, visitor, url, squad
):
    assert "cannot be printed" not in visitor.get(url(name)).text
    rename(squad, "Rex 漢")
    assert "漢 (U+6F22). Change the name or text that" in visitor.get(url(name)).text
    assert "U+6F22" in text_of(visitor.get(url(f"{name}_pdf")).content)


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../"A";\r\nB', 'inline; filename="a-b-squad-sheet.pdf"'),
        ("Łuk", "inline; filename*=utf-8''%C5%82uk-squad-sheet.pdf"),
        ("!!!", 'inline; filename="squad-sheet.pdf"'),
    ],
)
def test_the_file_name_is_safe(name, header, visitor, url, squad):
    rename(squad, name)
    assert visitor.get(url("squad_pdf"))["Content-Disposition"] == header


def test_qr_codes_lead_to_the_sites_address(visitor, url, squad, campaign, settings):
    settings.SITE_URL = "https://club.example"
    to_squad, to_campaign = (settings.SITE_URL + x.get_absolute_url() for x in (squad, campaign))
    assert links(visitor.get(url("squad_pdf"))) == [to_squad]
    assert links(visitor.get(url("campaign_pdf"))) == [to_squad, to_campaign]
    assert "no QR code" not in visitor.get(url("squad")).text


@pytest.mark.parametrize("name", ["squad", "alien", "campaign"])
def test_a_loopback_address_gives_no_qr_code_and_says_what_to_do(name, visitor, url, player):
    local = {"Host": "localhost:8000"}
    assert links(visitor.get(url(f"{name}_pdf"), headers=local)) == []
    assert "owner can set one" in visitor.get(url(name), headers=local).text
    player.user.is_superuser = True
    player.user.save()
    assert "Set the site's address" in visitor.get(url(name), headers=local).text


@pytest.mark.parametrize("name", PRIVATE)
def test_queries_stay_level_as_a_campaign_grows(name, visitor, url, campaign, squad, player):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert visitor.get(url(name)).status_code == 200
        return len(captured)

    at_first = queries()
    campaign.options = Options(veterans=False)
    campaign.save(update_fields=["options_data"])
    for other in ("Second", "Third"):
        campaign.enlistments.create(squad=careers.create_squad(player, other, BLOOD_ANGELS))
    for _ in range(10):
        finish(begin(campaign, [squad]))
    assert queries() == at_first <= 12


@pytest.mark.parametrize("name", ["squad", "squad_pdf"])
def test_an_archived_squad_has_no_sheet(name, visitor, url, squad):
    Squad.objects.update(archived=True)
    page = visitor.get(url(name), follow=True)
    assert page.redirect_chain == [(squad.get_absolute_url(), 302)]
    assert "Return the squad to service" in page.text
    assert url("squad") not in page.text


@pytest.mark.parametrize("name", ["campaign_pdf", "alien_pdf"])
def test_a_campaigns_sheets_leave_out_an_archived_squad(name, visitor, url, squad):
    assert squad.name in text_of(visitor.get(url(name)).content)
    Squad.objects.update(archived=True)
    assert squad.name not in text_of(visitor.get(url(name)).content)


def test_a_past_mission_and_the_book_keep_an_archived_squad(visitor, campaign, squad):
    mission = begin(campaign, [squad])
    finish(mission)
    Squad.objects.update(archived=True)
    for address in (
        reverse("sheets:mission_pdf", args=[mission.pk]),
        reverse("sheets:book_pdf", args=["crusade", campaign.pk]),
    ):
        assert squad.name in text_of(visitor.get(address).content)
