"""A chapter, a monster and a skill go from their forms to the board, the debrief and the PDF."""

from uuid import uuid4

from msgspec.structs import replace
from playwright.sync_api import expect

from campaigns.battles import history, log
from campaigns.boards.writes import add_mission
from rules.drawing.liveries import Livery
from rules.engine.questions import Roll
from tests.browser.test_board_play import sees, touch
from tests.browser.test_referee_screen import button, last_action, link
from tests.campaigns.battles import hulk
from tests.rules.sheets.samples import text_of

CHAPTER, MONSTER, SKILL = "Moss Wardens", "Bilge Crawler", "Iron Grip"
GREEN = "#2e6b34"


def start_copy(page, new, source, name):
    link(page, new).tap()
    page.get_by_role("link").filter(has=page.get_by_text(source, exact=True)).tap()
    page.get_by_label("Name", exact=True).fill(name)


def make_creations(page, assert_accessible):
    def save(name):
        assert_accessible(page)
        button(page, "Save").tap()
        expect(page.get_by_text(f"“{name}” is saved.")).to_be_visible()

    link(page, "Our creations").tap()
    start_copy(page, "New chapter", "Ultramarines", CHAPTER)
    page.get_by_label("Main colour").fill(GREEN)
    page.get_by_role("radio", name="Moon").check()
    expect(page.locator(f"#livery [fill='{GREEN}']")).to_be_visible()
    save(CHAPTER)

    start_copy(page, "New alien", "Ork", MONSTER)
    expect(page.get_by_label("Name of the new race")).to_be_hidden()
    page.get_by_label("Race", exact=True).select_option(label="A new race")
    page.get_by_label("Name of the new race").fill("Vermin")
    page.get_by_label("Points for killing it").fill("7")
    page.get_by_label("White dice").fill("3")
    save(MONSTER)

    start_copy(page, "New skill", "Counter-attack", SKILL)
    page.get_by_label("He may return fire").uncheck()
    page.get_by_label("A tied fight").uncheck()
    page.get_by_label("He rolls more dice").check()
    page.get_by_label("Red dice").fill("1")
    save(SKILL)
    assert_accessible(page)


def raise_squad(page):
    link(page, "New squad").first.tap()
    page.get_by_label("Name of the squad").fill("Iron Vigil")
    page.get_by_role("radio", name=CHAPTER).check()
    page.get_by_label("Marine 1", exact=True).fill("Rex")
    page.get_by_text("Already played on paper?").tap()
    page.locator("[name=skill_1]").select_option(label=SKILL)
    page.locator("[name=missions_1]").fill("1")
    button(page, "Create the squad").tap()
    sees(page, "Iron Vigil")


def give_tokens(page, own):
    page.goto(f"{own.get_absolute_url()}edit/")
    page.get_by_text("Squads and tokens").tap()
    page.get_by_label("Blips, Gretchin").first.fill("0")
    page.get_by_label(f"Blips, {MONSTER}").first.fill("1")
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_text("All saved")).to_be_visible()


def test_a_chapter_a_monster_and_a_skill_are_made_fought_with_and_printed(
    phone, sign_in, group, referee, assert_accessible, monkeypatch
):
    """Every die shows 2, so the fight would be a tie without the marine's skill."""
    monkeypatch.setattr(
        log, "roll_dice", lambda asked: (2,) * len(asked.dice) if isinstance(asked, Roll) else None
    )
    group.players.create(name="Zoé")
    own = add_mission(referee, replace(hulk.MISSION, reinforcements=((),)), uuid4())
    page, home = phone, group.get_absolute_url()
    sign_in(page, referee)
    page.goto(home)
    make_creations(page, assert_accessible)
    give_tokens(page, own)
    page.goto(home)
    raise_squad(page)
    page.goto(home)
    link(page, "New campaign").first.tap()
    button(page, "Start the campaign").tap()
    link(page, "Set up mission 1").tap()
    page.get_by_label("Mission", exact=True).select_option(own.key)
    page.get_by_label("The app rolls").check()
    button(page, "Referee it with the app").tap()
    sees(page, "Iron Vigil to play")
    green = Livery(GREEN, GREEN, None).classes.replace(" ", ".")
    expect(page.get_by_role("application").locator(f".{green}").first).to_be_visible()

    leader, rex, *_others = history.state_of(group.battles.get()).on_board()
    touch(page, leader.square)
    touch(page, (3, 3))
    link(page, "Go on from here").tap()
    expect(page.get_by_text("Now tap where the path goes next.")).to_be_visible()
    touch(page, hulk.CONSOLE)
    button(page, "Move here").tap()
    button(page, "I am the alien player").tap()
    touch(page, (6, 1))
    button(page, "Lay 1").tap()
    sees(page, "Iron Vigil to play")
    touch(page, rex.square)
    touch(page, (5, 1))
    button(page, "Move here").tap()
    button(page, "Open the door").tap()
    expect(last_action(page)).to_contain_text(MONSTER)
    touch(page, (6, 1))
    sees(page, f"against {MONSTER}")
    page.locator(".strike").filter(has_text="Hand to hand").tap()
    for words in (SKILL, "Rex wins, 10 to 6", f"Rex kills {MONSTER}"):
        expect(last_action(page)).to_contain_text(words)
    expect(page.locator(".scoreboard b").first).to_have_text("37")

    link(page, "More").tap()
    link(page, "End the mission early").tap()
    button(page, "They get home safely").tap()
    link(page, "Go to the debrief").tap()
    sees(page, "Debrief")
    for words in (SKILL, f"{MONSTER} ×1"):
        expect(page.get_by_text(words).filter(visible=True).first).to_be_visible()
    expect(page.locator(f"main .badge [fill='{GREEN}']").first).to_be_visible()
    button(page, "Finish mission").tap()
    sees(page, "Victory for Iron Vigil")
    expect(page.get_by_role("listitem").filter(has_text=SKILL)).to_contain_text(f"{MONSTER} ×1")

    link(page, "Print all the sheets").tap()
    with page.expect_request("**/pdf/*") as asked:
        button(page, "Open the PDF").tap()
    pdf = page.request.get(asked.value.url).body()
    text = text_of(pdf)
    assert [words for words in (CHAPTER.upper(), MONSTER, SKILL) if words not in text] == []
