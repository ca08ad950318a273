"""The light mode of Klaisus on a phone: how many taps each mark takes, and a whole mission."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from campaigns.battles import history, log
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.state import MoveKind
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import Phase
from tests.browser.samples import pick_the_sample_armies
from tests.browser.test_klaisus_journey import Table
from tests.campaigns.battles import moon
from tests.campaigns.battles.moon import BREACHERS, DAWN, DUSK, SCAVENGERS, every_die, play

pytestmark = pytest.mark.slow


class CountingTable(Table):
    taps = 0

    def press(self, control):
        self.taps += 1
        super().press(control)

    @contextmanager
    def takes(self, taps):
        """The taps made inside leave nothing to answer."""
        before = self.taps
        yield
        expect(self.question).to_be_hidden()
        assert self.taps - before == taps

    def unit(self, name):
        self.press(self.page.locator(".units li > a:first-child", has_text=name))

    def key(self, label, group=""):
        keypad = self.page.locator(".keypad")
        if group:
            keypad = self.page.get_by_role("group", name=group)
        self.press(keypad.get_by_role("button", name=label, exact=True))

    def rolls(self, weapon):
        return self.page.locator(".rolls tbody", has_text=weapon).locator("td")

    def wounds(self, unit):
        return sum(model.wounds for model in self.state.units[unit].models)

    @property
    def state(self):
        self.battle.refresh_from_db()
        return history.state_of(self.battle)


@pytest.fixture
def sit(phone, sign_in, player, group, assert_accessible):
    def sit_down(scenario, *commands):
        table = CountingTable(phone, assert_accessible)
        table.battle = moon.start(group, player, scenario, light=True, app_dice=False)
        play(table.battle, cmd.Deploy(), *commands)
        sign_in(phone, player)
        phone.goto(table.battle.get_absolute_url())
        return table

    return sit_down


def test_a_movement_phase_takes_one_tap_and_one_for_each_advance_or_fall_back(sit):
    table = sit(Scenario.DEATH_RUN)
    table.check()
    with table.takes(3):
        table.tap("Advance Castellan", "Fall Back Dusk patrol", "End Movement")
    moves = [table.state.units[key].activity.move for key in (moon.CASTELLAN, DUSK)]
    assert moves == [MoveKind.ADVANCE, MoveKind.FALL_BACK]
    assert table.state.phase is not Phase.MOVEMENT
    table.check()


def test_a_whole_turn_takes_one_tap(sit):
    table = sit(Scenario.OWN)
    with table.takes(1):
        table.tap("End turn")
    assert table.state.side is Side.DEFENDER


def test_both_armies_are_in_reach_without_scrolling(sit):
    table = sit(Scenario.HOLD_FAST, cmd.EndPhase(), cmd.MarkLosses(DAWN, cmd.Losses(1)))
    bar = table.page.locator(".thumb-bar").bounding_box()
    boxes = [unit.bounding_box() for unit in table.page.locator(".sides li").all()]
    assert len(boxes) == 13
    assert max(box["y"] + box["height"] / 2 for box in boxes) < bar["y"]


def test_casualties_take_two_taps(sit):
    table = sit(Scenario.HOLD_FAST)
    with table.takes(2):
        table.unit("Dawn patrol")
        table.check()
        table.key("3")
    with table.takes(2):
        table.unit("Breachers")
        table.key("2 slain −1 W")
    with table.takes(2):
        table.unit("Dusk patrol")
        table.tap("Warden sergeant 1 slain")
    assert (table.wounds(DAWN), table.wounds(BREACHERS)) == (7, 5)
    assert [model.id for model in table.state.units[DUSK].models if not model.wounds] == ["a4.1"]


@pytest.mark.parametrize(
    ("unit", "action", "key", "weapon", "rolls"),
    [
        ("Scavengers", "Shoot Dawn patrol", DAWN, "Salvaged rifle", "5 4+ 4+ 4+ 1"),
        ("Dawn patrol", "Overwatch Scavengers", SCAVENGERS, "Coil rifle", "16 6+ 4+ 4+ 1"),
        ("Breachers", "Fight Scavengers", SCAVENGERS, "Hatch maul", "10 4+ 2+ 6+ 2"),
    ],
)
def test_an_attack_with_real_dice_takes_three_taps(sit, unit, action, key, weapon, rolls):
    table = sit(Scenario.HOLD_FAST, cmd.EndPhase())
    before = table.wounds(key)
    with table.takes(3):
        table.unit(unit)
        table.tap(action)
        expect(table.rolls(weapon)).to_have_text(rolls.split())
        table.check()
        table.key("2")
    assert table.wounds(key) == before - 2


def test_all_the_sentries_fire_at_one_unit_in_three_taps(sit):
    table = sit(Scenario.THE_CACHE, cmd.EndPhase(), cmd.RaiseAlarm(), cmd.EndPhase())
    with table.takes(3):
        table.unit("Sentries")
        table.tap("Shoot Dawn patrol")
        expect(table.rolls("Salvaged rifle").first).to_have_text("10")
        table.key("2")
    table.shows("Sentries: shooting at Dawn patrol.")
    assert table.wounds(DAWN) == 8


def test_the_card_follows_its_ticks_and_the_app_rolls_what_it_shows(sit, monkeypatch):
    monkeypatch.setattr(log, "roll_dice", every_die(3))
    table = sit(Scenario.OWN, cmd.EndPhase())
    table.unit("Dawn patrol")
    table.tap("Shoot Scavengers")
    for tick in ("Half range", "In cover", "Heavy weapon moved"):
        table.page.get_by_role("checkbox", name=tick).check()
    expect(table.rolls("Tripod repeater")).to_have_text(["3", "4+", "3+", "4+", "1"])
    expect(table.rolls("Coil rifle")).to_have_text(["16", "3+", "4+", "3+", "1"])
    with table.takes(1):
        table.tap("Roll for me")
    table.shows("Hits on 3+: 16 of 16.")
    table.shows("Hits on 4+: 0 of 3.")

    table.unit("Dusk patrol")
    table.tap("Shoot Scavengers")
    table.page.get_by_text("Add an effect to this attack").click()
    table.page.get_by_label("-1 to hit", exact=True).check()
    expect(table.rolls("Coil rifle")).to_have_text(["8", "4+", "4+", "4+", "1"])
    table.check()
    table.tap("Roll by roll")
    expect(table.question).to_contain_text("Roll 8 dice. How many are 4+?")


def test_a_mission_is_recorded_through_to_the_standings(
    phone, sign_in, organiser, group, assert_accessible
):
    sign_in(phone, organiser)
    table = CountingTable(phone, assert_accessible)
    phone.goto(group.get_absolute_url())
    table.tap("New Klaisus campaign")
    phone.get_by_label("Opponent").first.fill("Bea")
    table.tap("Start the campaign", "Set up The Cache")
    pick_the_sample_armies(phone)
    table.tap("On to the briefing", "The app referees, we roll", "Start the battle")

    table.tap("End turn", "Continue", "Nobody is spotted")
    table.shows("Roll off for each sentry")
    table.tap("Roll for me")
    expect(phone.get_by_role("table", name="Sentry roll-offs")).to_be_visible()
    table.tap("End turn", "Nobody is spotted", "End Movement", "Nobody is spotted")
    with table.takes(2):
        table.unit("Sentries")
        table.check()
        table.key("2", "In close combat")
    table.shows("No alarm yet")
    table.tap("Pick up the Cache", "Leaper", "End turn")
    table.shows("Alarm raised")

    table.tap("More", "Switch to full refereeing", "None: continue")
    expect(phone.get_by_role("button", name="Move Sentry 1")).to_be_visible()
    table.tap("More", "Switch to light mode")
    table.unit("Leapers")
    table.tap("Has the Cache")
    table.shows("Cache dropped")
    table.tap("Undo", "Carry the Cache to safety")
    table.record("Bea")
    table.tap("Table of results")
    expect(phone.locator("main table").first).to_contain_text("Bea")
    table.shows("Set up Death Run")
