from playwright.sync_api import expect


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
