from django.urls import reverse
from playwright.sync_api import expect


def test_a_group_moves_from_a_laptop_to_a_phone(
    laptop, phone, sign_in, organiser, outsider, assert_accessible
):
    sign_in(laptop, organiser)
    laptop.goto(reverse("groups:members", args=[organiser.group_id]))
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Export the group").click()
    sign_in(phone, outsider)
    phone.goto(reverse("groups:account"))
    phone.get_by_role("link", name="Import a group").click()
    phone.get_by_label("The group's file").set_input_files(download.value.path())
    assert_accessible(phone)
    phone.get_by_role("button", name="Import the group").click()
    expect(phone.get_by_text("“Thursday club” is imported.")).to_be_visible()
    assert_accessible(phone)
    phone.goto(reverse("archive:import"))
    phone.get_by_label("The group's file").set_input_files(download.value.path())
    phone.get_by_role("button", name="Import the group").click()
    expect(phone.get_by_text("You have already imported this file")).to_be_visible()
    phone.get_by_role("button", name="Import it again as a new group").click()
    phone.get_by_text("“Thursday club” is imported.").wait_for()
    phone.get_by_role("link", name="Open that group").click()
    expect(phone.get_by_role("heading", name="Thursday club")).to_be_visible()
