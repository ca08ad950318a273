"""A half-filled form is as it was left when its user comes back."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rosters.squads.careers import create_squad
from rosters.versions import changing
from rules.crusade.board.missions import READY
from rules.crusade.content.chapters import ULTRAMARINES
from tests.browser.test_klaisus_campaigns import tap
from tests.campaigns.writes.world import World

KEPT = "What you had typed is still here"


@pytest.fixture
def visit(phone, sign_in, organiser, referee, group):
    create_squad(organiser, "Vigil", ULTRAMARINES)
    sign_in(phone, organiser)
    return lambda name: phone.goto(reverse(name, args=[group.pk]))


def test_a_set_up_outlasts_choosing_weapons_and_cards(phone, visit, assert_accessible):
    visit("crusade:one_off")
    phone.get_by_label("Title").fill("Dead Reckoning")
    phone.get_by_label("We roll at the table").check()
    phone.get_by_label("announced from the start").check()
    tap(phone, "Weapons and cards")
    tap(phone, "Save")

    expect(phone.get_by_text(KEPT)).to_be_visible()
    expect(phone.get_by_label("Title")).to_have_value("Dead Reckoning")
    expect(phone.get_by_label("We roll at the table")).to_be_checked()
    expect(phone.get_by_label("announced from the start")).to_be_checked()
    assert_accessible(phone)

    board = next(iter(READY))
    phone.get_by_label("Mission", exact=True).select_option(board)
    tap(phone, "Weapons and cards")
    tap(phone, "Cancel")
    expect(phone.get_by_label("Mission", exact=True)).to_have_value(board)
    expect(phone.locator("#preview svg").first).to_be_visible()

    tap(phone, "Start afresh")
    expect(phone.get_by_label("Title")).to_have_value("One-off battle")
    expect(phone.get_by_text(KEPT)).to_be_hidden()


def test_a_set_up_outlasts_changing_the_map_and_is_forgotten_once_sent(phone, visit):
    visit("klaisus:single")
    phone.get_by_role("radio", name="Hold Fast").check()
    expect(phone.locator("a[href*='hold-fast']")).to_be_visible()
    for rival in ("first", "second"):
        phone.locator(f"[name={rival}_army]").select_option("sample-first")
    phone.get_by_role("radio", name="Guest").check()
    tap(phone, "Change the map")
    tap(phone, "Save the map")

    expect(phone.locator("a[href*='hold-fast']")).to_be_visible()
    expect(phone.get_by_role("radio", name="Hold Fast")).to_be_checked()
    expect(phone.locator("[name=second_army]")).to_have_value("sample-first")
    expect(phone.get_by_role("radio", name="Guest")).to_be_checked()

    tap(phone, "On to the briefing")
    expect(phone.get_by_role("link", name="Print the briefing")).to_be_visible()
    visit("klaisus:single")
    expect(phone.get_by_role("radio", name="The Cache")).to_be_checked()


def test_a_set_up_takes_up_the_mission_that_was_just_written(phone, visit):
    visit("klaisus:single")
    phone.get_by_role("radio", name="Hold Fast").check()
    phone.get_by_label("Opponent").select_option("app")
    tap(phone, "A mission of your own")
    phone.locator("[name=title]").fill("Last Light")
    tap(phone, "Save")
    expect(phone.get_by_label("Opponent")).to_have_value("app")
    expect(phone.get_by_role("radio", name="Last Light")).to_be_checked()
    tap(phone, "Change the map")
    tap(phone, "Back")
    expect(phone.get_by_role("radio", name="Last Light")).to_be_checked()


def test_a_refused_campaign_form_outlasts_raising_a_squad(phone, visit):
    visit("crusade:new")
    phone.locator("[name=name]").fill("Long Night")
    phone.get_by_role("checkbox", name="Vigil").uncheck()
    tap(phone, "Start the campaign")
    expect(phone.get_by_role("alert").first).to_be_visible()
    tap(phone, "New squad")
    tap(phone, "Cancel")
    expect(phone.locator("[name=name]")).to_have_value("Long Night")


def test_a_refused_form_that_is_come_back_to_restores_only_what_was_touched(
    phone, visit, organiser
):
    campaign = World(organiser).crusade
    settings = reverse("crusade:settings", args=[campaign.pk])
    phone.goto(settings)
    phone.get_by_role("checkbox", name="Red").uncheck()
    tap(phone, "Save")
    expect(phone.get_by_role("alert").first).to_be_visible()
    with changing(campaign):
        campaign.name = "Renamed"
    phone.goto(settings)
    expect(phone.get_by_role("checkbox", name="Red")).not_to_be_checked()
    expect(phone.locator("[name=name]")).to_have_value("Renamed")
