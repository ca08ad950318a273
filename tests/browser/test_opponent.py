"""One player hands the aliens to the app, and follows its turn."""

from playwright.sync_api import expect

from rules.crusade.battle.commands import EndTurn
from tests.browser.test_referee_screen import button
from tests.campaigns.battles.opponent import hall
from tests.campaigns.battles.opponent.hall import SHOOT, WALK, played


def test_the_apps_turn_plays_by_itself_and_can_be_paused_undone_and_finished(
    phone,
    sign_in,
    group,
    player,
    monkeypatch,
    assert_accessible,
):
    battle = hall.start(group, player, automatic=())
    hall.script(monkeypatch, WALK, WALK, SHOOT, EndTurn())
    sign_in(phone, player)
    phone.goto(f"{battle.get_absolute_url()}?panel=menu")
    button(phone, "Let the app play: Aliens").tap()
    expect(phone.locator(".app-play .hulk-route")).to_be_attached()
    button(phone, "Pause").tap()
    expect(button(phone, "Play on")).to_be_visible()
    assert_accessible(phone)

    button(phone, "Undo its whole turn").tap()
    expect(phone.locator(".app-play")).to_have_count(0)
    button(phone, "Next step").tap()
    expect(phone.locator(".app-play .hulk-route")).to_be_attached()
    button(phone, "Finish its turn").tap()
    expect(button(phone, "End turn")).to_be_visible()
    expect(phone.get_by_text("Every step")).to_be_visible()
    assert len(played(battle)) == 4
