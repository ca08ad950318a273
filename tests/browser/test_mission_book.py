"""A club types its book on a phone, and a campaign ticks it off."""

from playwright.sync_api import expect

from rosters.squads import careers
from rules.crusade.content.chapters import BLOOD_ANGELS
from tests.campaigns.library.shelf import stock
from tests.rules.crusade.homemade import LURKER


def test_a_book_is_typed_followed_and_ticked_off(
    phone, sign_in, live_server, group, referee, player, assert_accessible
):
    careers.create_squad(player, "Crimson Vigil", BLOOD_ANGELS)
    stock(referee, LURKER)
    page = phone
    sign_in(page, referee)

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(live_server.url + group.get_absolute_url())
    page.get_by_role("link", name="Mission books").tap()
    page.get_by_role("link", name="New mission book").tap()
    page.get_by_label("one title on each line").fill(f"Bridge\nAirlock\n{'W' * 60}")
    page.get_by_role("button", name="Create the book").tap()
    page.get_by_role("button", name="Move “Airlock” up").tap()
    page.get_by_role("link", name="1. Airlock").tap()
    page.get_by_label("Primary mission").fill("Seal the breach.")
    page.get_by_label("Secondary mission").fill("Save the cat.")
    page.get_by_label("Points for the primary").fill("50")
    check()
    page.get_by_role("button", name="Save, and go to the next").tap()
    expect(page.get_by_label("Title")).to_have_value("Bridge")
    page.get_by_label("Map").select_option("cold-welcome")
    expect(page.get_by_label("Primary mission")).to_be_hidden()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("heading", name="Campaigns that follow it")).to_be_visible()
    check()

    page.get_by_role("link", name="New campaign").tap()
    page.get_by_role("button", name="Start the campaign").tap()
    page.get_by_role("link", name="Log a result").tap()
    page.get_by_label("Primary mission").tap()
    expect(page.locator("#totals b").first).to_contain_text("50")
    check()
    page.get_by_role("button", name="Save the result").tap()
    page.get_by_role("link", name="On with the campaign").tap()
    rows = page.get_by_role("region", name="Our mission book").get_by_role("listitem")
    expect(rows).to_contain_text(["Played", "Next", "WWW"])
    check()

    page.get_by_role("link", name="Set up the mission").tap()
    expect(page.locator("#id_board option:checked")).to_have_text("2. Bridge (next)")
    expect(page.get_by_label(LURKER.name)).to_be_visible()
    page.get_by_label("Mission", exact=True).select_option(label="1. Airlock (played)")
    expect(page.locator("#preview")).to_contain_text("Seal the breach.")
    expect(page.get_by_label(LURKER.name)).to_be_hidden()
    assert "Save the cat." not in page.content()
    check()
