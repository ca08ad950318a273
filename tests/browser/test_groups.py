from playwright.sync_api import expect

from rosters.groups.ownership import set_site_address
from rosters.models import Group
from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD


def choose_account(page, username):
    for name, value in (("username", username), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.locator(f"[name={name}]").fill(value)


def test_an_organiser_starts_a_group_and_a_french_player_joins(phone, open_page, assert_accessible):
    phone.goto("/")
    assert_accessible(phone)
    phone.get_by_label("Name of the group").fill("Thursday club")
    phone.get_by_label("Your name").fill("Ann")
    choose_account(phone, "ann")
    phone.get_by_role("button", name="Create my group").click()

    phone.get_by_role("link", name="Group", exact=True).click()
    phone.get_by_label("Player’s name").fill("Łukasz <Rex>")
    phone.get_by_role("button", name="Add the player").click()
    expect(phone.get_by_text("No account", exact=True)).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("link", name="Edit Łukasz <Rex>").click()
    phone.get_by_role("button", name="Show the personal link").click()
    link = phone.get_by_label("Link to send").input_value()
    set_site_address("http://club.local:8000")
    phone.reload()
    expect(phone.get_by_role("img", name="QR code of the link")).to_be_visible()
    assert_accessible(phone)

    friend = open_page(**PHONE, locale="fr-FR", color_scheme="dark")
    friend.goto(link)
    expect(friend.get_by_text("Ce lien est destiné à Łukasz <Rex>.")).to_be_visible()
    assert_accessible(friend)
    choose_account(friend, "Łukasz")
    friend.get_by_role("button", name="Rejoindre le groupe").click()
    friend.get_by_role("link", name="Mon compte").click()
    friend.get_by_role("button", name="English").click()
    friend.get_by_role("button", name="Sign out").click()
    friend.get_by_label("Username").fill("ŁUKASZ")
    friend.get_by_label("Password", exact=True).fill(PASSWORD)
    friend.get_by_role("button", name="Sign in").click()
    expect(friend.get_by_role("link", name="Group", exact=True)).to_be_visible()


def test_the_first_group_takes_the_browsers_time_zone(open_page, assert_accessible):
    phone = open_page(**PHONE, timezone_id="Pacific/Auckland")
    phone.goto("/")
    phone.get_by_label("Name of the group").fill("Thursday club")
    phone.get_by_label("Your name").fill("Ann")
    choose_account(phone, "ann")
    phone.get_by_role("button", name="Create my group").click()
    phone.get_by_role("link", name="Group", exact=True).click()
    assert Group.objects.get().time_zone == "Pacific/Auckland"

    phone.get_by_role("link", name="Group settings").click()
    expect(phone.get_by_label("Time zone")).to_have_value("Pacific/Auckland")
    assert_accessible(phone)
