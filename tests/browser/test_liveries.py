"""A chapter's own colours reach the screen, under the content security policy."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from campaigns.battles import log
from rules.crusade.battle.commands import EndTurn
from rules.crusade.battle.state import begin
from rules.crusade.board.missions import READY
from rules.crusade.content import Content
from tests.campaigns.battles.table import MUSTER, SQUAD, play
from tests.rules.crusade.homemade import WARDENS

GHOSTS = WARDENS.replace(code="own-ghosts", colour="#ffffff", trim="#ffffff")
COLOURS = """(all) => all.map((each) => getComputedStyle(each).borderBottomColor)"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("mission", [None, "cold-welcome"])
def test_each_side_has_a_readable_colour_of_its_own(
    open_page, sign_in, assert_accessible, group, referee, scheme, mission
):
    squads = tuple(
        replace(SQUAD, key=key, name=f"Squad {key}", chapter=chapter)
        for key, chapter in zip("abc", (GHOSTS, WARDENS, WARDENS), strict=True)
    )
    muster = replace(
        MUSTER,
        squads=squads,
        mission=mission and READY[mission](),
        content=Content.of((GHOSTS, WARDENS)),
    )
    battle = log.start_battle(group, "crusade", muster.title, begin(muster), {})
    page = open_page(viewport={"width": 360, "height": 740}, color_scheme=scheme)
    sign_in(page, referee)
    page.goto(battle.get_absolute_url())
    assert_accessible(page)
    shown = page.locator(".scoreboard li").evaluate_all(COLOURS)
    assert shown[:2] == ["rgb(255, 255, 255)", "rgb(46, 107, 52)"]
    assert len(set(shown)) == 4
    play(battle, EndTurn())
    page.reload()
    assert_accessible(page)
    expect(page.locator(".lines .badge [fill='#2e6b34']").first).to_be_attached()
