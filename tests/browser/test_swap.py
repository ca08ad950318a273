"""A new screen changes only what differs, and is still all that a fresh page would be."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from campaigns.battles import history
from rules.crusade.battle.commands import Reveal
from rules.crusade.content.profiles import ORK
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import Phase
from tests.browser.tabletop import SETTLED, Tabletop
from tests.browser.test_board_play import touch
from tests.browser.test_referee_screen import button, last_action, link
from tests.campaigns.battles import hulk, moon, table

MORPH_AT_RANDOM = """async (address) => {
  const { morph } = await import(address);
  let seed = 1;
  const pick = (...all) => all[(seed = seed * 16807 % 2147483647) % all.length];
  const marks = () => pick("", " class='a'", " class='a b'", " class='b'", " id='c'", " hidden");
  const tag = (name, inner) => `<${name}${marks()}>${inner}</${name}>`;
  const one = (depth) => pick(" ", "text", "<!---->", tag("svg", tag("g", pick("", "<path/>"))),
    ...["div", "section"].map((name) => tag(name, depth ? some(depth - 1) : "")));
  const some = (depth) => Array.from({ length: pick(0, 1, 3, 5) }, () => one(depth)).join("");
  const built = (innerHTML) => Object.assign(document.createElement("div"), { innerHTML });
  const shown = built(""), screens = Array.from({ length: 300 }, () => some(2));
  return screens.filter((html) => (morph(shown, built(html)), !shown.isEqualNode(built(html))));
}"""
ALL_SHOWN = """(screen) => [...screen.querySelectorAll("*")].map((each) =>
  [each.localName, each.getAttribute("d"), each.dataset.at, each.getAttribute("href"),
   each.children.length ? "" : each.textContent])"""


@pytest.fixture
def sit(phone, sign_in, player):
    def sit_(battle):
        sign_in(phone, player)
        phone.goto("/rules/")
        phone.goto(battle.get_absolute_url())
        return battle

    return sit_


def assert_as_if_reloaded(page):
    page.wait_for_function(SETTLED)
    shown = page.locator("#battle").evaluate(ALL_SHOWN)
    page.reload()
    assert page.locator("#battle").evaluate(ALL_SHOWN) == shown


def test_any_screen_can_become_any_other(laptop):
    laptop.goto("/rules/")
    assert laptop.evaluate(MORPH_AT_RANDOM, static("battles/morph.js")) == []


def test_a_board_keeps_its_ground_and_its_zoom(phone, sit, group, player):
    leader = history.state_of(sit(hulk.start(group, player))).on_board()[0]
    walls = phone.locator("#ground .hulk-wall").element_handle()
    touch(phone, leader.square)
    phone.locator("[data-zoom=in]").tap()
    touch(phone, (3, 3))
    scale = "(walls) => walls.isConnected && walls.getScreenCTM().a"
    zoomed = walls.evaluate(scale)
    with phone.expect_response(lambda reply: reply.request.method == "POST") as reply:
        button(phone, "Move here").tap()
    assert "hulk-wall" not in reply.value.text()
    button(phone, "Undo").tap()
    expect(button(phone, "End turn")).to_be_visible()
    assert zoomed
    assert walls.evaluate(scale) == pytest.approx(zoomed, rel=0.01)
    assert_as_if_reloaded(phone)


def test_a_table_keeps_its_ground(phone, sign_in, group, player):
    battle = moon.on_map(group, player, Scenario.HOLD_FAST, [moon.DAWN], [moon.SCAVENGERS])
    sign_in(phone, player)
    tabletop = Tabletop(phone, battle)
    ground = phone.locator("#ground .ground-table").element_handle()
    tabletop.go_on_to(Side.DEFENDER, Phase.MOVEMENT)
    assert ground.evaluate("(ground) => ground.isConnected")
    assert_as_if_reloaded(phone)


def test_a_tap_shows_the_top_of_the_screen_and_a_poll_keeps_the_place(phone, sit, group, player):
    battle = sit(table.start(group, player))
    phone.set_viewport_size({"width": 360, "height": 400})
    phone.evaluate("scrollTo(0, 150)")
    table.play(battle, Reveal(ORK))
    expect(last_action(phone)).to_contain_text("Ork")
    assert phone.evaluate("scrollY") >= 150
    button(phone, "End turn").tap()
    expect(last_action(phone)).to_contain_text("to play")
    assert phone.evaluate("scrollY") == 0


def test_each_result_is_a_new_element_with_the_focus_so_that_it_is_read_out(
    phone, sit, group, player
):
    sit(table.start(group, player))
    button(phone, "Move Otho").tap()
    first = last_action(phone).element_handle()
    button(phone, "End turn").press("Enter")
    expect(last_action(phone)).to_contain_text("to play")
    expect(last_action(phone)).to_be_focused()
    assert not first.evaluate("(result) => result.isConnected")


def test_back_closes_a_panel_and_then_leaves_the_battle(phone, sit, group, player):
    address = sit(table.start(group, player)).get_absolute_url()
    button(phone, "Move Otho").tap()
    expect(last_action(phone)).to_contain_text("Otho moves")
    for _ in range(2):
        link(phone, "More").tap()
        expect(link(phone, "Leave for now")).to_be_visible()
        phone.go_back()
        expect(button(phone, "End turn")).to_be_visible()
        assert phone.url.endswith(address)
    phone.go_back()
    assert phone.url.endswith("/rules/")
    phone.go_forward()
    expect(last_action(phone)).to_contain_text("Otho moves")


def test_one_back_leaves_the_battle_however_many_panels_were_closed(phone, sit, group, player):
    sit(table.start(group, player))
    for _ in range(2):
        link(phone, "More").tap()
        phone.locator("[data-back]").tap()
        expect(button(phone, "End turn")).to_be_visible()
    phone.evaluate("history.back()")
    expect(phone).to_have_url("/rules/")


def test_back_drops_a_destination_and_then_the_selection(phone, sit, group, player):
    leader = history.state_of(sit(hulk.start(group, player))).on_board()[0]
    touch(phone, leader.square)
    touch(phone, (3, 3))
    expect(button(phone, "Move here")).to_be_visible()
    phone.go_back()
    expect(button(phone, "Move here")).to_be_hidden()
    expect(link(phone, "Back")).to_be_visible()
    phone.go_back()
    expect(button(phone, "End turn")).to_be_visible()


def test_a_page_left_open_during_an_upgrade_reloads(phone, sit, group, player, settings):
    sit(table.start(group, player))
    with phone.expect_event("load"):
        settings.STATIC_URL = "/static/upgraded/"
    assert "/upgraded/" in phone.locator("script[src$='swap.js']").get_attribute("src")


def test_the_screen_is_dimmed_while_a_reply_is_late(phone, sit, group, player):
    sit(table.start(group, player))
    held = []
    phone.route(phone.url, lambda tap: held.append(tap))
    button(phone, "Move Otho").tap()
    expect(phone.locator(".columns")).to_have_css("opacity", "0.6")
    held[0].abort()
    expect(phone.locator("#request-failed")).to_be_visible()
    expect(phone.locator(".columns")).to_have_css("opacity", "1")
