from playwright.sync_api import expect

from campaigns.demo.sample import add_sample_campaign


def test_a_report_is_written_shared_and_the_link_revoked(
    phone, open_page, sign_in, organiser, assert_accessible
):
    campaign = add_sample_campaign(organiser.group)
    sign_in(phone, organiser)
    phone.goto(campaign.get_absolute_url())
    phone.get_by_role("link", name="Chronicle").click()
    phone.get_by_role("link", name="Write my report").first.click()
    phone.get_by_label("Your report").fill("We held the door.")
    phone.reload()
    expect(phone.get_by_label("Your report")).to_have_value("We held the door.")
    expect(phone.get_by_text("17 / 5000")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("button", name="Save my report").click()
    expect(phone.get_by_text("As told by Organiser")).to_be_visible()
    assert_accessible(phone)

    phone.get_by_role("link", name="Read-only link").click()
    phone.get_by_role("button", name="Create the link").click()
    address = phone.get_by_label("Link to send").input_value()
    assert_accessible(phone)
    guest = open_page(locale="fr-FR", color_scheme="dark")
    guest.goto(address)
    expect(guest.get_by_text("Récit signé Organiser")).to_be_visible()
    assert_accessible(guest)

    phone.get_by_role("button", name="Revoke the link").click()
    expect(phone.get_by_text("That link no longer works.")).to_be_visible()
    assert guest.reload().status == 404
