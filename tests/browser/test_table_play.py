"""Klaisus on the on-screen table: each mission to its end, and the gestures on the way."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.battles import log
from rules.klaisus.battle.commands import CorrectPlaces, Deploy
from rules.klaisus.layout import Circle, Point
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import Phase
from tests.browser.tabletop import Tabletop
from tests.campaigns.battles.moon import (
    CASTELLAN,
    DAWN,
    FURNACE,
    QUEEN,
    SCAVENGERS,
    WITCH,
    every_die,
    on_map,
    play,
    reach,
)

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}


@pytest.fixture
def sit(transactional_db, sign_in, player, monkeypatch):
    def sit_(page, battle, face=4):
        monkeypatch.setattr(log, "roll_dice", every_die(face))
        sign_in(page, player)
        return Tabletop(page, battle)

    return sit_


def test_the_cache_is_stolen_from_under_the_sentries(sit, laptop, group, player):
    battle = on_map(
        group, player, Scenario.THE_CACHE, [DAWN], [SCAVENGERS], 2, cache=Point(1400, 2200)
    )
    table = sit(laptop, battle)
    table.press("Place the armies")
    table.tap(50, 5)
    table.tap_model("s2.1")
    table.tap(50, 38)
    table.press("Confirm positions")
    table.go_on_until("Set up Dawn patrol")
    expect(laptop.locator(".table-spotting")).to_have_count(1)
    table.tap(9, 22)
    table.press("Confirm positions")

    table.go_on_to(Side.ATTACKER, Phase.MOVEMENT)
    expect(laptop.get_by_text("No alarm yet")).to_be_visible()
    table.move("a1.1", 14, 22)
    carrier = table.state.carrier
    expect(laptop.locator(f'[data-model="{carrier}"] .table-cache')).to_be_visible()

    table.go_on_to(Side.ATTACKER, Phase.MOVEMENT)
    expect(laptop.get_by_text("Alarm raised").first).to_be_visible()
    table.move(carrier, 3, 22)
    expect(laptop.get_by_text("Victory: Attacker")).to_be_visible()


def test_the_death_run_reaches_the_exit(sit, phone, group, player, assert_accessible):
    short = {"width": 3000, "exit": Point(3000, 2200), "ruins": ()}
    battle = on_map(group, player, Scenario.DEATH_RUN, [CASTELLAN], [SCAVENGERS], **short)
    table = sit(phone, battle, face=3)
    table.press("Place the armies")
    table.tap(17, 22)
    assert_accessible(phone)
    table.press("Confirm positions")
    table.drag("a1.1", 5, 0)
    table.press("Move here")
    table.go_on_to(Side.ATTACKER, Phase.MOVEMENT)
    expect(phone.locator('[data-unit="d1"]')).to_be_visible()
    table.tap_model("a1.1")
    table.press(re.compile("Advance|Fall Back"))
    expect(phone.get_by_text("Victory: Attacker")).to_be_visible()


def test_hold_fast_falls_to_a_volley_and_a_charge(sit, open_page, group, player):
    cache = Point(1400, 2200)
    exposed = {"cache": cache, "attacker_zone": Circle(cache, 300), "ruins": ()}
    battle = on_map(group, player, Scenario.HOLD_FAST, [CASTELLAN], [FURNACE], **exposed)
    page = open_page(**TABLET)
    table = sit(page, battle, face=3)
    table.press("Deploy for us")
    table.press("West")
    table.drag("d1.1", 6, 0)
    table.press("Move here")
    table.press("End Movement")
    table.tap_model("d1.1")
    expect(page.locator(".table-range").first).to_be_visible()
    table.tap_model("a1.1")
    assert table.state.units["d1"].activity.shot
    table.go_on_to(Side.DEFENDER, Phase.CHARGE)
    table.tap_model("d1.1")
    table.tap_model("a1.1")
    table.go_on_until("Charge with Furnace gang")
    table.press("Confirm positions")
    table.go_on_to(Side.DEFENDER, Phase.FIGHT)
    for striker, target in (("d1", "a1"), ("a1", "d1")):
        units = table.state.units
        table.tap_model(units[striker].living[0].id)
        table.tap_model(units[target].living[0].id)
        assert table.state.units[striker].activity.fought
    table.go_on_to(Side.ATTACKER, Phase.MOVEMENT)
    expect(page.get_by_role("heading", name="The mission is over")).to_be_visible()
    expect(page.get_by_text("Victory: Defender").first).to_be_visible()


def test_a_model_dragged_astray_is_marked_until_it_is_brought_back(
    sit, laptop, group, player, assert_accessible
):
    battle = on_map(group, player, Scenario.HOLD_FAST, [DAWN], [SCAVENGERS])
    play(battle, Deploy(automatic=True))
    reach(battle, Side.ATTACKER, Phase.MOVEMENT)
    table = sit(laptop, battle)
    table.drag("a1.1", 3, 0)
    mate = table.drawn("a1.2")
    table.drag("a1.1", 0, 10)
    assert table.drawn("a1.2") == mate
    expect(laptop.get_by_text("goes further than it may")).to_be_visible()
    expect(laptop.locator('[data-model="a1.1"] .table-fault')).to_be_visible()
    assert_accessible(laptop)
    table.tap(36, 26)
    expect(laptop.locator(".table-fault")).to_have_count(0)
    shown = table.drawn("a1.1")
    table.press("Move here")
    assert table.drawn("a1.1") == shown


def test_a_unit_is_moved_by_keyboard(sit, laptop, group, player):
    battle = on_map(group, player, Scenario.HOLD_FAST, [CASTELLAN], [SCAVENGERS])
    play(battle, Deploy(automatic=True))
    reach(battle, Side.ATTACKER, Phase.MOVEMENT)
    table = sit(laptop, battle)
    x, y = table.drawn("a1.1")
    table.press("Castellan", "link")
    laptop.get_by_role("application").focus()
    for _inch in range(3):
        laptop.keyboard.press("ArrowRight")
    table.do(lambda: laptop.keyboard.press("Enter"))
    expect(laptop.get_by_role("application")).to_be_focused()
    expect(laptop.get_by_role("status").filter(has_text="3″ of")).to_be_visible()
    table.press("Move here")
    assert table.drawn("a1.1") == pytest.approx((x + 3, y))


def test_the_forecasts_of_targets_side_by_side_do_not_overlap(sit, phone, group, player):
    battle = on_map(group, player, Scenario.HOLD_FAST, [DAWN], [QUEEN, WITCH, SCAVENGERS])
    side_by_side = {"d1.1": Point(2900, 1400), "d2.1": Point(3060, 1400)}
    play(battle, Deploy(automatic=True), CorrectPlaces(side_by_side))
    reach(battle, Side.ATTACKER, Phase.CHARGE)
    sit(phone, battle).press("Charge", "link")
    labels = phone.locator(".table-label[visibility=visible]")
    expect(labels).to_have_count(2)
    one, other = (label.bounding_box() for label in labels.all())
    assert abs(one["x"] - other["x"]) < one["width"]
    assert abs(one["y"] - other["y"]) >= 12  # The size of their type.
