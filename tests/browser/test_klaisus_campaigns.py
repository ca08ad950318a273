from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaigns.klaisus.campaigns import CampaignSettings, create_campaign


def tap(page, name):
    page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()


def test_a_campaign_typed_in_on_a_phone(phone, sign_in, organiser, group, assert_accessible):
    sign_in(phone, organiser)
    phone.goto(group.get_absolute_url())
    tap(phone, "New Klaisus campaign")
    phone.get_by_label("Opponent").first.fill("Bea")
    assert_accessible(phone)
    tap(phone, "Start the campaign")

    tap(phone, "Set up The Cache")
    phone.get_by_label("Army of Organiser").select_option("sample-first")
    phone.get_by_label("Army of Bea").select_option("sample-second")
    expect(phone.get_by_text("the roles will swap")).to_be_visible()
    phone.get_by_label("Army of Bea").select_option("sample-first")
    phone.get_by_role("radio", name="Organiser").check()
    assert_accessible(phone)
    for title in ("Death Run", "Hold Fast"):
        tap(phone, "On to the briefing")
        tap(phone, "Type in the result")
        phone.get_by_role("radio", name="Bea").check()
        tap(phone, "Record the result")
        tap(phone, f"Set up {title}")
        expect(phone.get_by_text("Bea won the last battle")).to_be_visible()

    phone.get_by_role("radio", name="Organiser").check()
    tap(phone, "On to the briefing")
    assert_accessible(phone)
    tap(phone, "Type in the result")
    phone.get_by_role("radio", name="Organiser").first.check()
    phone.get_by_role("radio", name="West").first.check()
    assert_accessible(phone)
    tap(phone, "Record the result")
    tap(phone, "Type in the next attempt")
    phone.get_by_role("radio", name="Bea").check()
    tap(phone, "Record the result")
    tap(phone, "Table of results")
    expect(phone.get_by_role("heading", name="Bea wins the campaign")).to_be_visible()
    assert_accessible(phone)


def test_a_backlog_is_logged_out_of_order_and_corrected_on_a_phone(
    phone, sign_in, organiser, group, assert_accessible
):
    campaign = create_campaign(group, CampaignSettings("Moon", [("Organiser", "Bea")]))
    sign_in(phone, organiser)
    phone.goto(campaign.get_absolute_url())
    for title, days_ago in (("Hold Fast", 7), ("The Cache", 21), ("Death Run", -14)):
        tap(phone, "Log a result")
        phone.get_by_role("radio", name=title).check()
        phone.get_by_label("Played on").fill(str(timezone.localdate() - timedelta(days_ago)))
        expect(phone.get_by_role("radio", name="Draw")).to_have_count(3 * (title == "Hold Fast"))
        if title == "Hold Fast":
            for player, army, level in (("Organiser", "Orks", "60"), ("Bea", "Guard", "70")):
                side = phone.get_by_role("group", name=player, exact=True)
                side.get_by_label("Name of the army").fill(army)
                side.get_by_label("Power Level", exact=True).fill(level)
        phone.get_by_role("radio", name="Bea").first.check()
        assert_accessible(phone)
        tap(phone, "Record the result")

    expect(phone.get_by_text("is in the future")).to_be_visible()
    assert_accessible(phone)
    tap(phone, "Yes, that is right")
    expect(phone.get_by_text("Logged by Organiser")).to_be_visible()

    tap(phone, "Correct the result")
    phone.get_by_label("Played on").fill(str(timezone.localdate() - timedelta(14)))
    phone.get_by_text("Who played").click()
    phone.get_by_label("Power Level", exact=True).first.fill("6")
    assert_accessible(phone)
    tap(phone, "See what changes")
    tap(phone, "Yes, that is right")
    expect(phone.get_by_text("Organiser · Orks · PL 6", exact=True)).to_be_visible()
    tap(phone, "Save the correction")
    tap(phone, "Chronicle and reports")
    expect(phone.locator(".episode h2")).to_have_text(
        ["1. The Cache", "2. Death Run", "3. Hold Fast"]
    )
    expect(phone.get_by_text("Bea wins the campaign").first).to_be_visible()
