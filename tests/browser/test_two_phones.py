"""A battle played from both sides, each in a browser of its own."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.battles import history, log
from campaigns.battles.models import Step
from rules.crusade.battle.commands import Reveal
from rules.crusade.battle.state import begin
from rules.crusade.content.profiles import ORK
from rules.klaisus.battle import commands as klaisus
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import Phase
from tests.browser.conftest import PHONE
from tests.browser.test_referee_screen import button, last_action, link
from tests.campaigns.battles import hulk, moon
from tests.campaigns.battles.hidden import seated
from tests.campaigns.battles.table import MUSTER, play


@pytest.fixture
def rival(transactional_db, group, add_member):
    return add_member(group, "Rival")


@pytest.fixture
def join(open_page, sign_in):
    def join_(member, battle, query=""):
        page = open_page(**PHONE)
        sign_in(page, member)
        with page.expect_response(lambda response: "/since/" in response.url):
            page.goto(battle.get_absolute_url() + query)
        return page

    return join_


def hold_taps(page):
    held = []
    page.route(lambda url: url.endswith("/") and "/since/" not in url, lambda tap: held.append(tap))
    return held


def test_a_battle_is_played_from_both_sides(
    rival, group, player, join, monkeypatch, assert_accessible
):
    monkeypatch.setattr(log, "roll_dice", moon.every_die(6))
    battle = seated(group, begin(MUSTER), player, rival)
    play(battle, Reveal(ORK))
    marine, alien = join(player, battle), join(rival, battle)
    expect(alien.get_by_text("Waiting for Player")).to_be_visible()
    expect(button(alien, "End turn")).to_have_count(0)
    assert_accessible(alien)
    button(marine, "Move Otho").tap()
    expect(last_action(alien)).to_contain_text("Otho moves")
    button(marine, "End turn").tap()
    expect(marine.get_by_text("Waiting for Rival")).to_be_visible()

    link(alien, "Ork 1").tap()
    expect(alien.get_by_role("heading", name="Attack whom?")).to_be_visible()
    link(alien, "Otho").tap()
    button(alien, "Front").first.tap()
    expect(marine.get_by_role("heading", name="Otho faces the shot")).to_be_visible()
    expect(alien.get_by_text("Waiting for Player")).to_be_visible()
    expect(alien.locator(".question button")).to_have_count(0)

    # One answers as the other cancels: both taps are under way before either arrives.
    battle.refresh_from_db()
    before, taps = battle.version, [hold_taps(marine), hold_taps(alien)]
    marine.locator(".question .primary").tap()
    button(alien, "Cancel this action").tap()
    while not all(taps):
        marine.wait_for_timeout(20)
    with marine.expect_response(marine.url) as one, alien.expect_response(alien.url) as other:
        for (held,) in taps:
            held.continue_()
    told = ["that tap was not applied" in reply.value.text() for reply in (one, other)]
    assert sorted(told) == [False, True]
    battle.refresh_from_db()
    assert battle.version == before + 1

    for page in (marine, alien):
        page.unroute_all()
    if told == [False, True]:  # The shot went on, and those on watch may fire back.
        button(marine, "None: continue").tap()
    expect(alien.locator(".question")).to_have_count(0)
    if link(alien, "Back").count():
        link(alien, "Back").tap()
    button(alien, "End turn").tap()
    expect(marine.get_by_text("Round 2").first).to_be_visible()
    link(marine, "More").tap()
    link(marine, "End the mission early").tap()
    marine.locator(".columns button[name=command]").first.tap()
    expect(alien.get_by_role("heading", name="The mission is over")).to_be_visible()


def test_a_half_filled_form_and_the_zoom_outlast_the_other_players_move(rival, group, player, join):
    battle = moon.on_map(group, player, Scenario.HOLD_FAST, [moon.DAWN], [moon.SCAVENGERS])
    battle.seats.create(side="defender", player=rival)
    moon.play(battle, klaisus.Deploy(automatic=True))
    moon.reach(battle, Side.ATTACKER, Phase.MOVEMENT)
    page = join(rival, battle, "?panel=amount")
    button(page, "Zoom in").tap()
    view = page.locator("svg.table").get_attribute("viewBox").split()[2]
    page.get_by_role("radio", name="Bruno").check()
    page.get_by_label("Reason").fill("A relic")
    page.get_by_label("Command points").fill("2")
    points = history.state_of(battle).players[Side.DEFENDER].command_points

    moon.play(battle, klaisus.ChangeCommandPoints(Side.ATTACKER, 1))
    expect(page.get_by_text("What you entered is kept")).to_be_visible()
    expect(page.get_by_label("Command points")).to_have_value("2")
    expect(page.get_by_label("Command points")).to_be_focused()
    assert page.locator("svg.table").get_attribute("viewBox").split()[2] == view
    page.locator("form.card .primary").tap()
    expect(page.locator(".armies .defender")).to_contain_text(f"{points + 2} CP")


def test_a_lost_connection_is_shown_and_a_retry_applies_once(rival, group, player, join):
    battle = seated(group, begin(MUSTER), player, rival)
    page = join(player, battle)

    def lose_the_reply(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route("**/battles/**", lose_the_reply)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    for _attempt in range(2):
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            button(page, "End turn").tap()
    expect(page.get_by_text("That did not reach the site")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    expect(page.get_by_role("heading", name="Aliens to play")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.get_by_text("That did not reach the site")).to_be_hidden()
    assert battle.entries.filter(step=Step.COMMAND).count() == 1


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda group: group.players.update(archived=True), "An organiser has archived you"),
        (lambda group: group.battles.all().delete(), "This battle is no longer here"),
        (lambda group: Session.objects.all().delete(), "You are signed out"),
    ],
    ids=["archived", "deleted", "signed out"],
)
def test_a_screen_that_is_shut_out_says_why_and_stops_polling(
    rival, group, player, join, assert_accessible, change, told
):
    page = join(player, seated(group, begin(MUSTER), player, rival))
    change(group)
    expect(page.get_by_text(told)).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.locator("[data-poll]")).to_have_count(0)
    assert_accessible(page)


def test_the_big_screen_follows_the_battle_and_stays_awake(
    rival, group, player, laptop, sign_in, assert_accessible
):
    battle = hulk.start(group, player)
    sign_in(laptop, rival)
    laptop.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind; }")
    laptop.goto(reverse("battles:big_screen", args=[battle.pk]))
    expect(laptop.locator("svg.hulk").first).to_be_visible()
    assert laptop.evaluate("window.awake") == "screen"
    assert_accessible(laptop)
    log.abandon(battle)
    expect(laptop.get_by_text("This battle was abandoned")).to_be_visible()
