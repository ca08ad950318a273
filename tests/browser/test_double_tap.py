"""Two taps half a second apart, on a clock that only the test moves."""

import pytest
from playwright.sync_api import expect

from campaigns.battles import history, log
from rules.crusade.battle import commands as cmd
from rules.engine.questions import Count
from rules.engine.responders import likely_answer
from rules.klaisus.battle.commands import Cast, Shoot
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase
from tests.campaigns.battles import moon, table


class Thumb:
    """It stays where it first came down, whatever the screen then puts there."""

    def __init__(self, page, battle, control, query=""):
        self.page, self.battle = page, battle
        page.clock.install(time=0)
        page.goto(battle.get_absolute_url() + query)
        page.clock.pause_at(3600)
        page.locator(control).first.scroll_into_view_if_needed()
        box = page.locator(control).first.bounding_box()
        self.place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.posts = []
        page.on("request", lambda sent: sent.method == "POST" and self.posts.append(sent))

    def tap(self, *, then_wait):
        """A tap that counts. The next screen is there before the clock moves."""
        version = self.page.locator("#tap [name=version]")
        shown = version.get_attribute("value")
        self.page.touchscreen.tap(*self.place)
        expect(version).not_to_have_attribute("value", shown)
        self.page.clock.run_for(then_wait)

    def bounce(self):
        """A tap that must send nothing. Returns the labels of what it would have pressed."""
        sent = len(self.posts)
        self.page.touchscreen.tap(*self.place)
        assert self.page.locator(".htmx-request:not([data-poll])").count() == 0
        assert len(self.posts) == sent
        return [label.strip() for label in self.page.locator(".under-thumb").all_inner_texts()]

    @property
    def state(self):
        self.battle.refresh_from_db()
        return history.state_of(self.battle)


@pytest.fixture(autouse=True)
def _as_referee(phone, sign_in, referee):
    sign_in(phone, referee)


def test_a_double_tap_ends_one_turn_and_a_later_tap_the_next(phone, group):
    thumb = Thumb(phone, table.start(group), ".thumb-bar .primary")
    thumb.tap(then_wait=500)
    assert thumb.bounce() == ["End turn"]
    assert (thumb.state.round, thumb.state.turn) == (1, "alien")
    phone.clock.run_for(300)
    thumb.tap(then_wait=0)
    assert (thumb.state.round, thumb.state.turn) == (2, "red")


def test_a_double_tap_ends_one_phase(phone, group):
    battle = moon.start(group)
    moon.reach(battle, Side.ATTACKER, Phase.MOVEMENT)
    thumb = Thumb(phone, battle, ".thumb-bar .primary")
    thumb.tap(then_wait=500)
    assert thumb.bounce() == ["End Psychic"]
    assert thumb.state.phase is Phase.PSYCHIC


def test_a_double_tap_on_cancel_does_not_end_the_phase(phone, group):
    battle = moon.start(group, app_dice=False)
    moon.reach(battle, Side.ATTACKER, Phase.PSYCHIC)
    log.submit(battle, Cast(moon.SEER))
    thumb = Thumb(phone, battle, ".thumb-bar [name=cancel]")
    thumb.place = (300, thumb.place[1])
    thumb.tap(then_wait=500)
    assert thumb.bounce() == ["End Psychic"]


def test_undo_can_be_tapped_three_times_in_a_second(phone, group):
    battle = table.start(group)
    table.play(battle, *[cmd.EndTurn()] * 3)
    thumb = Thumb(phone, battle, ".thumb-bar [name=undo]")
    for _tap in range(3):
        thumb.tap(then_wait=300)
    assert (thumb.state.round, thumb.state.turn) == (1, "red")


def test_a_keypad_that_follows_a_keypad_takes_its_answer_at_once(phone, group):
    battle = moon.start(group, app_dice=False)
    moon.reach(battle, Side.ATTACKER, Phase.SHOOTING)
    log.submit(battle, Shoot(moon.DAWN, moon.CINDER))
    while not isinstance(question := history.pending_of(battle).outcome.question, Count):
        log.answer(battle, likely_answer(question))
    thumb = Thumb(phone, battle, ".keypad .primary")
    thumb.tap(then_wait=300)
    expect(phone.locator(".keypad")).to_be_visible()
    assert phone.locator(".question .under-thumb").count() == 0
