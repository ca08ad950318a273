from django.urls import reverse
from playwright.sync_api import expect

from rosters.squads import careers
from rules.crusade.content.chapters import IMPERIAL_FISTS
from tests.rules.sheets.samples import WIDEST_NAME


def test_a_player_prints_a_squad_and_finds_the_paper_remembered(
    phone, sign_in, player, assert_accessible
):
    squad = careers.create_squad(player, WIDEST_NAME[1:] + "漢", IMPERIAL_FISTS)
    sign_in(phone, player)
    phone.goto(reverse("sheets:squad", args=[squad.pk]))
    expect(phone.get_by_text("U+6F22")).to_be_visible()
    assert_accessible(phone)

    phone.get_by_label("US Letter").check()
    phone.get_by_label("Low ink").check()
    with phone.expect_response("**/pdf/*") as answer:
        phone.get_by_role("button", name="Open the PDF").click()
    assert answer.value.headers["content-type"] == "application/pdf"

    phone.goto(reverse("sheets:blank"))
    expect(phone.get_by_label("US Letter")).to_be_checked()
    expect(phone.get_by_label("Low ink")).to_be_checked()
