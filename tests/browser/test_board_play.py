"""A mission on the on-screen board: by touch on one shared phone, and by keyboard."""

import pytest
from playwright.sync_api import expect

from campaigns.battles import history, log
from campaigns.boards.library import Listing
from campaigns.crusade import missions
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from rosters.squads import careers
from rules.crusade.battle.board.commands import LayBlips, Token
from rules.crusade.battle.commands import EndTurn
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.board.missions import READY
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.profiles import GRETCHIN
from rules.crusade.event_cards import EventCard
from rules.engine.questions import Roll
from tests.browser.test_referee_screen import button, last_action, link
from tests.campaigns.battles import hulk
from tests.campaigns.battles.table import SERGEANT, play

CENTRE_OF = """async ([x, y]) => {
  const script = document.querySelector("[src$='board.js']").src;
  const { reveal } = await import(new URL("../site/panzoom.js", script));
  const frame = document.querySelector("[data-board]");
  reveal(frame, x + .5, y + .5);
  const toScreen = frame.firstElementChild.getScreenCTM();
  const point = new DOMPoint(x + .5, y + .5).matrixTransform(toScreen);
  return [point.x, point.y];
}"""


def point_at(page, square):
    expect(page.locator("#battle.fresh, .htmx-request:not([data-poll])")).to_have_count(0)
    page.get_by_role("application").scroll_into_view_if_needed()
    page.touchscreen.tap(*page.evaluate(CENTRE_OF, list(square)))


def touch(page, square):
    with page.expect_response(lambda response: "tap=" in response.url):
        point_at(page, square)
    expect(page.locator(".htmx-request:not([data-poll])")).to_have_count(0)


def sees(page, heading):
    expect(page.get_by_role("heading", name=heading).first).to_be_visible()


@pytest.fixture
def battle(transactional_db, group, player):
    """The alien player has no account, and so shares the marine player's phone."""
    squad = careers.create_squad(player, "Iron Vigil", BLOOD_ANGELS)
    alien = group.players.create(name="Zoé")
    campaign = create_campaign(group, CampaignSettings("Long Night", [squad], alien))
    briefing = missions.Briefing(
        squads=[squad], alien_player=alien, refereed=True, board=Listing("test", hulk.MISSION)
    )
    return missions.start_mission(campaign, briefing).battle


def test_a_mission_is_played_by_touch_through_to_the_debrief(
    phone, sign_in, player, battle, assert_accessible, monkeypatch
):
    def roll(question):
        return (2,) * len(question.dice) if isinstance(question, Roll) else None

    monkeypatch.setattr(log, "roll_dice", roll)
    leader, *others = history.state_of(battle).on_board()
    page = phone
    sign_in(page, player)
    page.goto(battle.get_absolute_url())
    assert_accessible(page)

    touch(page, leader.square)
    sees(page, leader.label)
    assert_accessible(page)
    touch(page, (3, 3))
    link(page, "Go on from here").tap()
    expect(page.get_by_text("Now tap where the path goes next.")).to_be_visible()
    touch(page, hulk.CONSOLE)
    link(page, "Face north").tap()
    expect(link(page, "Face north")).to_have_attribute("aria-current", "true")
    assert_accessible(page)
    button(page, "Move here").tap()
    expect(page.locator(".scoreboard b").first).to_have_text("30")

    button(page, "I am the alien player").tap()
    sees(page, "Lay blips")
    touch(page, (7, 1))
    assert_accessible(page)
    button(page, "Lay 1").tap()
    sees(page, "Iron Vigil to play")
    assert "retchin" not in page.content()

    gunner = next(each for each in others if each.weapons[0].code == "bolter")
    touch(page, gunner.square)
    touch(page, (5, 1))
    button(page, "Move here").tap()
    button(page, "Open the door").tap()
    expect(last_action(page)).to_contain_text("Gretchin")
    touch(page, (7, 1))
    sees(page, "against Gretchin 1")
    assert_accessible(page)
    page.locator(".strike.primary").tap()
    expect(page.locator(".scoreboard b").first).to_have_text("32")

    for marine in others:
        if marine is not gunner:
            touch(page, marine.square)
            button(page, "Dock").tap()
            sees(page, "Iron Vigil to play")
    button(page, "End turn").tap()
    button(page, "I am the alien player").tap()
    link(page, "Name the real card").tap()
    button(page, EventCard.ANDROID_FAULT.label).tap()
    link(page, "Reinforcements").tap()
    button(page, "Place them for me").tap()
    expect(last_action(page)).to_contain_text("Ork")
    button(page, "End turn").tap()
    sees(page, "Iron Vigil to play")

    for square in (hulk.CONSOLE, (5, 1)):
        sees(page, "Iron Vigil to play")
        touch(page, square)
        touch(page, (1, 2))
        page.locator(".thumb-bar").get_by_role("button", name="Dock").tap()
    sees(page, "The mission is over")
    link(page, "Go to the debrief").tap()
    expect(page.get_by_label("Primary mission")).to_be_checked()
    button(page, "Finish mission").tap()
    sees(page, "Victory for Iron Vigil")


def test_a_figure_is_moved_with_the_keyboard_alone(
    laptop, sign_in, referee, group, assert_accessible
):
    battle = hulk.start(group)
    sign_in(laptop, referee)
    laptop.goto(battle.get_absolute_url())
    board = laptop.get_by_role("application")
    board.press("Enter")
    sees(laptop, "Varro")
    expect(board).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        laptop.keyboard.press(key)
    sees(laptop, "Varro · 2 squares")
    assert_accessible(laptop)
    button(laptop, "Move here").press("Enter")
    expect(laptop.get_by_text("4 steps left")).to_be_visible()
    battle.refresh_from_db()
    assert history.state_of(battle).figures[SERGEANT].square == (3, 1)


def test_a_correction_and_an_event_card_take_their_squares_from_the_board(
    phone, sign_in, referee, group, assert_accessible
):
    battle = hulk.start(group)
    sign_in(phone, referee)
    phone.goto(f"{battle.get_absolute_url()}?panel=put&piece={SERGEANT}")
    phone.get_by_label("Reason").fill("Knocked over")
    point_at(phone, (4, 2))
    expect(phone.get_by_label("New square")).to_have_value("5,3")
    button(phone, "Apply the correction").tap()
    expect(last_action(phone)).to_contain_text("Knocked over")

    battle.refresh_from_db()
    play(battle, LayBlips((Token(GRETCHIN, (8, 4)),)), EndTurn())
    log.submit(battle, DrawEvent(EventCard.GENESTEALER))
    phone.goto(battle.get_absolute_url())
    assert_accessible(phone)
    point_at(phone, (5, 3))
    expect(last_action(phone)).to_contain_text("Genestealer")
    battle.refresh_from_db()
    assert history.state_of(battle).figures["genestealer-1"].square == (5, 3)


def test_the_zoom_survives_a_tap_on_a_square_that_is_already_in_view(
    phone, sign_in, referee, group
):
    sign_in(phone, referee)
    phone.goto(hulk.start(group, mission=next(iter(READY.values()))()).get_absolute_url())
    picture = phone.get_by_role("application").locator("> svg")

    def squares_across():
        return float(picture.get_attribute("viewBox").split()[2])

    before = squares_across()
    x, y = history.state_of(group.battles.get()).figures[SERGEANT].square
    touch(phone, (x, y))
    touch(phone, (x + 1, y + 1))
    assert squares_across() == pytest.approx(before)


def test_master_controls_is_answered_by_tapping_doors(
    phone, sign_in, referee, group, assert_accessible
):
    battle = hulk.start(group)
    play(battle, EndTurn())
    log.submit(battle, DrawEvent(EventCard.MASTER_CONTROLS))
    sign_in(phone, referee)
    phone.goto(battle.get_absolute_url())
    expect(phone.locator(".hulk-picked")).to_be_hidden()
    point_at(phone, (6, 2))
    expect(phone.locator(".hulk-picked")).to_be_visible()
    phone.get_by_text("Key to the board").tap()
    expect(phone.get_by_text("Eye: on watch")).to_be_visible()
    assert_accessible(phone)
    button(phone, "Continue").tap()
    sees(phone, "Aliens to play")
    battle.refresh_from_db()
    assert hulk.DOOR in history.state_of(battle).board.open_doors
