"""Drawing a mission by touch, mouse and keyboard, and never losing it."""

from uuid import uuid4

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from campaigns.battles import history
from campaigns.boards import writes
from campaigns.boards.blank import blank_mission
from campaigns.boards.library import ready_listing
from campaigns.models import BoardMission, CrusadeMission
from rosters.squads import careers
from rules.crusade.board.mission import Activate, Hold, Retrieve, Tokens
from rules.crusade.board.plan import Area, Edge
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.profiles import ANDROID
from tests.browser.test_board_play import touch
from tests.campaigns.boards.test_own_figures import keep
from tests.rules.crusade.homemade import LURKER

ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y)
    .matrixTransform(document.querySelector(".panzoom > svg").getScreenCTM());
  return { x: point.x, y: point.y };
}"""


class Hand:
    """Draws with a finger, at places that are given in squares."""

    def __init__(self, page):
        self.page, self.touch = page, page.context.new_cdp_session(page)

    def take(self, tool):
        self.page.get_by_role("radio", name=tool, exact=True).check()

    def stroke(self, *places):
        self.page.locator(".panzoom").scroll_into_view_if_needed()
        for index, place in enumerate(places):
            point = self.page.evaluate(ON_SCREEN, list(place))
            self._send("touchMove" if index else "touchStart", [point])
        self._send("touchEnd", [])

    def _send(self, kind, points):
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page):
    press(page, "Save")
    expect(page.get_by_text("All saved")).to_be_visible()
    return BoardMission.objects.last().mission


@pytest.fixture
def own(referee):
    return writes.add_mission(referee, blank_mission("Our hulk", 1), uuid4())


@pytest.fixture
def editing(laptop, sign_in, referee, own):
    sign_in(laptop, referee)
    laptop.goto(f"{own.get_absolute_url()}edit/")
    expect(laptop.get_by_text("Squad 1 has no docking claw.")).to_be_visible()
    return laptop


def click_square(page, x, y):
    page.mouse.click(**page.evaluate(ON_SCREEN, [x + 0.5, y + 0.5]))


def test_a_new_map_is_drawn_by_touch_and_played(phone, sign_in, referee, assert_accessible):
    careers.create_squad(referee, "Red", BLOOD_ANGELS)
    sign_in(phone, referee)
    phone.goto(referee.group.get_absolute_url())
    phone.get_by_role("link", name="Missions and maps").click()
    phone.wait_for_url("**/boards/")
    assert_accessible(phone)
    phone.get_by_role("link", name="Draw a mission").click()
    phone.get_by_label("Name").fill("The <vault>")
    press(phone, "Start drawing")
    expect(phone.get_by_text("Squad 1 has no docking claw.")).to_be_visible()

    hand = Hand(phone)
    hand.stroke((8.5, 5.5), (12.5, 8.5))
    hand.take("Claw 1")
    hand.stroke((1.5, 7.5), (2.5, 10.5))
    hand.take("Entry")
    hand.stroke((14.5, 14.5))
    expect(phone.get_by_text("Some of the floor cannot be reached")).to_be_visible()
    press(phone, "Show where")
    assert phone.locator(".sheet-faulty").get_attribute("d").count("M") == 20
    assert_accessible(phone)
    hand.take("Door")
    hand.stroke((8, 7.2))
    hand.take("Wall")
    hand.stroke((5, 12), (8, 12))
    phone.get_by_label("Primary mission").select_option("retrieve")
    press(phone, "Place on the map")
    hand.stroke((11.5, 6.5))
    expect(phone.get_by_role("heading", name="Ready to play")).to_be_visible()
    press(phone, "Done")

    phone.get_by_role("link", name="Play a one-off battle").click()
    phone.wait_for_url("**/one-off/*")
    expect(phone.get_by_role("img", name="The <vault>")).to_be_visible()
    expect(phone.get_by_label("Title")).to_be_hidden()
    assert_accessible(phone)
    press(phone, "Referee it with the app")
    expect(phone.locator(".panzoom .hulk-figure")).to_have_count(5)
    mission = CrusadeMission.objects.get().muster.mission
    assert mission.primary == Retrieve((11, 6))
    assert mission.plan.doors == (Edge(8, 6, True),)
    assert {Edge(x, 12, False) for x in (5, 6, 7)} < set(mission.plan.walls)

    battle = CrusadeMission.objects.get().battle
    leader = history.state_of(battle).on_board()[0]
    touch(phone, leader.square)
    touch(phone, (4, 8))
    with phone.expect_response(lambda response: response.request.method == "POST"):
        press(phone, "Move here")
    battle.refresh_from_db()
    assert history.state_of(battle).figures[leader.id].square == (4, 8)


def test_the_keyboard_alone_draws_and_undoes(editing):
    def keys(tool, *names):
        editing.get_by_role("radio", name=tool, exact=True).press("Space")
        editing.get_by_role("application").focus()
        for name in names:
            editing.keyboard.press(name)

    keys("Claw 1", *["ArrowDown"] * 4, "Space", "ArrowDown", "ArrowRight", "ArrowRight", "Space")
    keys("Wall", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown", "Control+z")
    keys("Door", "ArrowUp", "Shift+ArrowLeft", "Control+z", "Control+y")
    keys("Entry", "ArrowRight", "Enter")
    expect(editing.get_by_text("5, 5 · Corridor")).to_be_visible()
    plan = save(editing).plan
    assert [row[:4] for row in plan.floor[3:7]] == ["   =", "111=", "111=", "   ="]
    assert (plan.walls, plan.doors) == ((Edge(4, 5, True),), (Edge(3, 4, True),))
    assert plan.entries == ((4, 4),)


def test_objectives_and_tokens_are_set_and_move_with_a_growing_sheet(editing):
    editing.get_by_label("Primary mission").select_option("activate")
    press(editing, "Place on the map")
    for x in (4, 5, 6, 5):
        click_square(editing, x, 4)
    editing.locator("[data-goal=primary]").get_by_label("Consoles needed").fill("2")
    editing.get_by_label("Secondary mission").select_option("hold")
    editing.get_by_role("radio", name="Goal II").check()
    click_square(editing, 7, 7)
    editing.get_by_text("Squads and tokens").click()
    editing.get_by_label("Most squads that can play").select_option("2")
    editing.get_by_role("table", name="Against 2 squads").get_by_label("Blips, Android").fill("2")
    editing.get_by_text("More room to draw").click()
    press(editing, "Column on the left")
    mission = save(editing)
    assert mission.primary == Activate(((5, 4), (7, 4)), 2)
    assert mission.secondary == Hold(Area(8, 7, 1, 1))
    assert mission.blips[1] == (*mission.blips[0], Tokens(ANDROID, 2))
    assert mission.plan.boards == (Area(4, 3, 12, 12),)


def test_a_drawing_outlives_a_dropped_connection_and_a_reload(editing):
    editing.context.set_offline(True)
    click_square(editing, 5, 5)
    expect(editing.get_by_text("The site does not answer.")).to_be_visible()
    press(editing, "Save")
    expect(editing.get_by_text("The site did not take it")).to_be_visible()
    editing.context.set_offline(False)
    editing.reload()
    expect(editing.get_by_text("Your unsaved changes are back.")).to_be_visible()
    assert save(editing).plan.ground((5, 5)) == "."


def test_a_stale_save_keeps_both_versions(editing, own):
    click_square(editing, 5, 5)
    writes.save_mission(own, replace(own.mission, story="Theirs"))
    editing.reload()
    press(editing, "Save")
    with editing.expect_navigation():
        press(editing, "Save mine as a copy")
    theirs, mine = (one.mission for one in BoardMission.objects.all())
    assert (theirs.story, theirs.plan.ground((5, 5))) == ("Theirs", "=")
    assert (mine.name, mine.plan.ground((5, 5))) == ("Our hulk (copy)", ".")


def test_picking_a_mission_previews_it(phone, sign_in, referee):
    careers.create_squad(referee, "Red", BLOOD_ANGELS)
    sign_in(phone, referee)
    phone.goto(f"/groups/{referee.group_id}/one-off/")
    phone.get_by_label("Mission", exact=True).select_option("dead-air")
    expect(phone.get_by_text(ready_listing("dead-air").mission.story[:40])).to_be_visible()
    phone.get_by_label("Mission", exact=True).select_option("")
    expect(phone.locator("#preview")).to_be_empty()
    expect(phone.get_by_label("Title")).to_be_visible()


def test_near_a_corner_the_door_and_the_wall_follow_the_wall_that_is_there(editing):
    def use(tool, *places):
        editing.get_by_role("radio", name=tool, exact=True).check()
        points = [editing.evaluate(ON_SCREEN, list(place)) for place in places]
        editing.mouse.move(**points[0])
        editing.mouse.down()
        editing.mouse.move(**points[-1], steps=3)
        editing.mouse.up()

    use("Wall", (8, 3), (8, 15))
    # Each of these taps is nearer to the level grid line than to the upright wall.
    use("Door", (8.25, 6.05))
    use("Door", (7.75, 10.05))
    use("Door", (8.3, 9.9))
    use("Wall", (8.25, 13.1))
    # A tap in the middle of an edge, and a short drag, mean what they say.
    use("Wall", (8.5, 4.05))
    use("Wall", (4.6, 5.45), (5.4, 5.45))
    plan = save(editing).plan
    assert plan.doors == (Edge(8, 5, True),)
    upright = {wall.y for wall in plan.walls if wall.upright}
    assert upright == {3, 4, 7, 8, 11, 12, 14}
    assert {wall for wall in plan.walls if not wall.upright} == {
        Edge(8, 4, False),
        Edge(4, 5, False),
    }


def test_a_groups_own_alien_becomes_a_blip_and_a_quarry(laptop, sign_in, referee, own):
    keep(referee.group, LURKER)
    sign_in(laptop, referee)
    laptop.goto(f"{own.get_absolute_url()}edit/")
    laptop.get_by_text("Squads and tokens").click()
    blips = laptop.locator('[data-against="1"]').get_by_label("Blips, Lurker")
    quarry = laptop.locator('[data-goal="primary"]').get_by_label("Lurker")
    blips.fill("2")
    quarry.check()
    mission = save(laptop)
    assert Tokens(LURKER, 2) in mission.blips[0]
    assert LURKER in mission.primary.kinds
    laptop.reload()
    expect(quarry).to_be_checked()
    expect(blips).to_have_value("2")
