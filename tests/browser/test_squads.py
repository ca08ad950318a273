"""A squad's life on a phone, from its suggested names to a Terminator."""

from playwright.sync_api import expect

from rosters.models import Squad
from rosters.squads import careers
from tests.rules.crusade.careers.histories import ORK_HUNTER, mission


def test_a_squad_is_created_armed_and_rewarded(phone, player, sign_in, assert_accessible):
    sign_in(phone, player)
    phone.goto(f"/groups/{player.group_id}/squads/")
    phone.get_by_role("link", name="New squad").click()
    phone.get_by_label("Marine 1", exact=True).fill("Brother <Rex> & Łukasz")
    assert_accessible(phone)
    phone.get_by_role("button", name="Create the squad").click()

    phone.get_by_role("link", name="Choose weapons and cards").click()
    phone.get_by_label("Force Field").check()
    expect(phone.get_by_text("allow 4 equipment cards, and you picked 5")).to_be_visible()
    phone.get_by_label("Bolt Pistols").uncheck()
    expect(phone.get_by_text("Equipment: 4 of 4")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("weapons and cards saved")).to_be_visible()

    squad = Squad.objects.get()
    squad.history = (mission(1, lost=[2, 3, 4]), mission(2, lost=[2, 3, 4]))
    squad.save()
    phone.reload()
    assert_accessible(phone)
    phone.get_by_role("link", name="Choose", exact=True).click()
    phone.get_by_label("Xenos Hunter").check()
    expect(phone.get_by_label("Ork", exact=True)).to_be_checked()
    assert_accessible(phone)
    phone.get_by_role("button", name="Confirm").click()

    phone.get_by_label("Become a Terminator").check()
    expect(phone.get_by_text(f"He gives up {ORK_HUNTER.label}.").first).to_be_visible()
    phone.get_by_role("button", name="Confirm").click()
    expect(phone.get_by_role("heading", name="Ready for the next mission")).to_be_visible()
    assert careers.career(Squad.objects.get()).members[1].terminator
