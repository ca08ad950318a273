from django.urls import reverse
from playwright.sync_api import expect

from campaigns.battles import log
from rules.crusade.battle.commands import EndMission
from tests.campaigns.writes.world import World


def test_an_old_debrief_is_refused_and_a_removed_result_gives_the_battle_back(
    phone, sign_in, organiser, assert_accessible
):
    mission = World(organiser).raid
    battle, debrief = mission.battle, reverse("crusade:debrief", args=[mission.pk])
    save = phone.get_by_role("button", name="Finish mission")
    sign_in(phone, organiser)

    phone.goto(debrief)
    log.undo(battle)
    save.click()
    expect(phone.get_by_text("The battle is being played again")).to_be_visible()
    battle.refresh_from_db()
    assert battle.live

    log.submit(battle, EndMission())
    save.click()
    expect(phone.get_by_text("The battle has changed since")).to_be_visible()
    assert_accessible(phone)
    save.click()

    phone.get_by_role("link", name="Remove the result").click()
    expect(phone.get_by_text("Only the result goes.")).to_be_visible()
    phone.get_by_role("button", name="Remove the result").click()
    expect(phone.get_by_text("the battle is kept")).to_be_visible()
    phone.goto(mission.campaign.get_absolute_url())
    expect(phone.get_by_role("heading", name="Battles without a result")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("link", name=mission.title, exact=True).click()
    phone.get_by_role("button", name="Reopen the battle").click()
    phone.wait_for_url(f"**{battle.get_absolute_url()}")
    battle.refresh_from_db()
    assert battle.live


def test_a_double_tap_on_a_deletion_is_sent_once(phone, sign_in, organiser):
    mission, sent = World(organiser).raid, []
    sign_in(phone, organiser)
    phone.goto(reverse("crusade:remove_mission", args=[mission.pk]))

    def stay_on_the_page(route):
        sent.append(route.request.method)
        route.fulfill(status=204)

    phone.route(phone.url, stay_on_the_page)
    for _ in range(2):
        phone.get_by_role("button", name="Call it off").click()
    phone.goto(mission.get_absolute_url())
    assert sent == ["POST"]
