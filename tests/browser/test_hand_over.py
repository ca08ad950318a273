"""One phone goes round the table, in a battle where the alien player holds a card."""

from playwright.sync_api import expect

from tests.campaigns.battles.hidden import TRAP, holding, seated


def test_a_phone_is_handed_to_the_alien_player_and_back(
    phone, live_server, sign_in, assert_accessible, group, player
):
    def press(name):
        phone.get_by_role("button", name=name).or_(phone.get_by_role("link", name=name)).tap()

    battle = seated(group, holding(), player, group.players.create(name="Guest"))
    sign_in(phone, player)
    phone.goto(live_server.url + battle.get_absolute_url())
    press("End turn")
    expect(phone.get_by_text("Hand the device to the alien player")).to_be_visible()
    assert_accessible(phone)
    press("I am the alien player")
    press("Name the real card")
    press("Android Fault")
    expect(phone.get_by_role("heading", name="Android Fault")).to_be_visible()
    assert_accessible(phone)
    press("26 event cards left")
    expect(phone.get_by_role("heading", name=TRAP.label)).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("link", name="Back", exact=True).tap()
    press("End turn")
    expect(phone.get_by_text("Round 2").first).to_be_visible()
    press("26 event cards left")
    expect(phone.get_by_text("holds 1 card, face down")).to_be_visible()
    assert TRAP.label not in phone.content()
    press("More")
    expect(phone.get_by_role("heading", name="Secrets")).to_be_visible()
