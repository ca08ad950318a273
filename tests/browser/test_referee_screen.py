"""The referee's screen, on a phone."""

import pytest
from playwright.sync_api import expect

from campaigns.battles import history, log
from rules.crusade.battle.commands import EndTurn, Move, Reveal
from rules.crusade.content.profiles import GRETCHIN, ORK
from rules.engine.questions import Roll
from tests.campaigns.battles.table import REX, play, start


@pytest.fixture
def battle(transactional_db, group, player):
    battle = start(group, player)
    play(battle, Reveal(ORK, 2), Reveal(GRETCHIN))
    return battle


@pytest.fixture
def page(phone, sign_in, player, battle):
    sign_in(phone, player)
    phone.goto(battle.get_absolute_url())
    return phone


def button(page, name):
    return page.get_by_role("button", name=name)


def link(page, name):
    return page.get_by_role("link", name=name)


def last_action(page):
    return page.get_by_role("region", name="Last action")


@pytest.mark.parametrize("face", [0, 1, 2])
def test_an_ordinary_shot_takes_at_most_four_taps(page, battle, monkeypatch, face):
    def roll(question):
        return (face,) * len(question.dice) if isinstance(question, Roll) else None

    monkeypatch.setattr(log, "roll_dice", roll)
    link(page, "Otho").tap()
    expect(page.get_by_role("heading", name="Attack whom?")).to_be_visible()
    link(page, "Ork 1").tap()
    side = button(page.get_by_role("group", name="Bolter, aimed"), "Side")
    expect(side).to_contain_text("%")
    side.tap()
    expect(page.locator(".result")).to_contain_text("Otho")
    if page.locator(".question").count():  # Rapid fire may have a die to spare.
        page.locator(".question .primary").tap()

    expect(last_action(page)).to_be_in_viewport(ratio=1)
    expect(link(page, "Otho").filter(has_text="Has fired")).to_be_visible()
    battle.refresh_from_db()
    assert history.state_of(battle).figures["ork-1"].on_board == (face == 0)


def test_real_dice_are_tapped_in_and_survive_a_reload(page, assert_accessible):
    assert_accessible(page)
    link(page, "More").tap()
    page.get_by_label("We roll real dice").check()
    button(page, "Save the dice settings").tap()
    link(page, "Varro").tap()
    expect(page.get_by_role("heading", name="Attack whom?")).to_be_visible()
    assert_accessible(page)
    link(page, "Ork 2").tap()
    expect(page.get_by_role("group", name="Hand to hand")).to_be_visible()
    assert_accessible(page)
    button(page.get_by_role("group", name="not aimed"), "Rear").tap()
    expect(button(page, "Roll for me")).to_be_visible()
    page.reload()
    assert_accessible(page)
    page.get_by_role("group", name="Die 1").get_by_role("radio", name="white die 2").tap()
    page.get_by_role("group", name="Die 2").get_by_role("radio", name="white die 0").tap()

    expect(last_action(page)).to_contain_text("Ork 2")
    expect(page.locator(".scoreboard b").first).to_have_text("3")
    button(page, "Undo").tap()
    expect(page.locator(".scoreboard b").first).to_have_text("0")
    button(page, "Redo").tap()
    expect(page.locator(".scoreboard b").first).to_have_text("3")


def test_a_refusal_is_explained_and_can_be_allowed(page, assert_accessible):
    button(page, "Move Otho").tap()
    link(page, "Otho").filter(has_text="Has moved").tap()
    button(page, "Move up to 6").tap()
    expect(page.get_by_text("Against the rules", exact=True)).to_be_visible()
    button(page, "Allow it anyway").tap()
    expect(last_action(page)).to_contain_text("Allowed by the referee")
    link(page, "Full log").tap()
    expect(button(page, "Go back to the start")).to_be_visible()
    assert_accessible(page)
    button(page, "Go back to the start").tap()
    expect(page.get_by_text("Nothing has happened yet.")).to_be_visible()


def test_watchers_fire_in_the_order_in_which_they_are_ticked(page, battle):
    play(battle, EndTurn())
    log.change_settings(battle, app_dice=False, best_reroll=True)
    page.reload()
    button(page, "Move Ork 1").tap()
    page.get_by_role("checkbox", name="Lucan").check()
    page.get_by_role("checkbox", name="Otho").check()
    button(page, "Continue").tap()
    expect(page.get_by_role("checkbox")).to_have_count(0)
    battle.refresh_from_db()
    assert history.pending_of(battle).outcome.answers[0].value == ("red:4", "red:2")


def test_another_phone_follows_the_battle(page, battle):
    play(battle, Move(REX))
    expect(last_action(page)).to_contain_text("Brother <Rex>")


def test_a_double_tap_ends_one_turn(page, battle):
    box = button(page, "End turn").bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20, delay=40)
    expect(page.get_by_role("heading", name="Aliens to play")).to_be_visible()
    link(page, "Corrections").tap()
    expect(page.get_by_role("heading", name="Events and corrections")).to_be_visible()
    battle.refresh_from_db()
    assert history.state_of(battle).turn == "alien"
