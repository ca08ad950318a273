"""Space Crusade's light mode on a phone: the taps that each mark takes, and a whole mission."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from campaigns.chronicle.stats.crusade import crusade_tables
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from rosters.squads import careers
from rules.crusade.battle.light.modes import begin_light
from rules.crusade.content import BUILT_IN
from rules.crusade.lineup import ALIEN
from tests.browser.conftest import PHONE
from tests.campaigns.battles.hidden import RANKED, TRAP, holding, seated
from tests.campaigns.battles.light import start_light
from tests.campaigns.crusade.table import career, standing

pytestmark = pytest.mark.slow


class Thumb:
    """Counts its taps. Each one waits for the screen that it brings."""

    def __init__(self, page):
        self.page = page

    def taps(self, *names):
        """A name is a link's or a button's, or a pair: a group's name, then the control's."""
        page = self.page
        for name in names:
            within = page.locator("#battle")
            if isinstance(name, tuple):
                within, name = within.get_by_label(name[0], exact=True), name[1]
            control = within.get_by_role("link", name=name).or_(
                within.get_by_role("button", name=name)
            )
            heading = page.locator("#battle .columns [data-focus]").last.element_handle()
            control.first.tap()
            page.wait_for_function("(old) => !old.isConnected", arg=heading)
        expect(page.locator(".question")).to_have_count(0)
        return len(names)

    def reads(self, text):
        expect(self.page.get_by_role("region", name="Last action")).to_contain_text(text)

    def scores(self, *totals):
        expect(self.page.locator(".scoreboard b")).to_have_text([str(each) for each in totals])

    def is_on_the_sheet(self):
        expect(self.page.get_by_role("button", name="End turn")).to_be_visible()


@pytest.fixture
def thumb(phone, sign_in, group, player):
    sign_in(phone, player)
    phone.goto(start_light(group, player, app_dice=False).get_absolute_url())
    return Thumb(phone)


def test_a_move_or_an_alien_appearing_takes_no_tap(thumb, phone, assert_accessible):
    expect(phone.get_by_role("button", name="Move")).to_have_count(0)
    expect(phone.get_by_role("link", name="Add aliens")).to_have_count(0)
    expect(phone.locator(".reminders")).to_contain_text("Returns fire once a turn")
    assert_accessible(phone)
    thumb.taps("Otho")
    expect(phone.get_by_role("button", name="killed")).to_have_count(8)
    assert_accessible(phone)


def test_a_kill_a_loss_and_a_wound_take_two_taps_each(thumb, phone):
    assert thumb.taps("Otho", "Ork killed") == 2
    thumb.is_on_the_sheet()
    expect(phone.get_by_role("link", name="Otho 1 kill")).to_be_visible()
    assert thumb.taps("Castor", "Lost") == 2
    thumb.scores(-7, 0, 0, 10)
    assert thumb.taps("Varro", "Varro −2 LP") == 2
    expect(phone.get_by_role("link", name="Varro")).to_contain_text("4/6 LP")
    assert thumb.taps("Otho", "Dreadnought −2 LP") == 2
    assert thumb.taps("Lucan", "Dreadnought killed") == 2
    thumb.scores(18, 0, 0, 10)

    thumb.taps("Otho", "Take one off: Ork")
    thumb.scores(15, 0, 0, 10)


def test_ending_a_turn_takes_one_tap_and_docking_a_squad_two(thumb, phone):
    assert thumb.taps("End turn") == 1
    thumb.reads("Blue to play")
    assert thumb.taps("Crimson Talons", "Dock the whole squad") == 2
    expect(phone.get_by_role("link", name="Docked")).to_have_count(5)


@pytest.mark.parametrize(
    ("taps", "told"),
    [
        (("Otho", "Attack: Ork", ("Fire", "Rear"), "Ork killed"), "A kill for Otho: Ork."),
        (("Otho", "Attack: Ork", ("Fire", "Side"), "Roll for me"), "Otho fires at Ork"),
        (("Otho", "Attack: Ork", ("Hand to hand", "Side"), "Otho killed"), "Ork kills Otho."),
        (("Android", "Varro", ("Fire", "Rear"), "Varro −3 LP"), "Varro loses 3 LP"),
        (("Genestealer", "Otho", ("Hand to hand", "Side"), "Genestealer killed"), "for Otho"),
    ],
)
def test_an_attack_on_request_takes_four_taps(thumb, taps, told):
    assert thumb.taps(*taps) == 4
    thumb.reads(told)
    thumb.is_on_the_sheet()


def test_the_card_takes_ticks_and_real_dice(thumb, phone, assert_accessible):
    thumb.taps("Otho", "Attack: Android", ("Fire", "Side"), ("Grouped fire with", "Lucan"))
    expect(phone.locator(".to-roll")).to_contain_text("needs 3+")
    assert_accessible(phone)
    phone.get_by_role("button", name="Enter the dice").tap()
    for die in ("Die 1", "Die 2", "Die 3"):
        phone.get_by_role("group", name=die).get_by_role("radio", name="white die 1").tap()
    thumb.reads("A kill for Otho: Android.")


def test_a_return_shot_takes_one_more_tap(thumb, phone, assert_accessible):
    thumb.taps("Ork", "Lucan")
    expect(phone.locator(".reply")).to_contain_text("Rear needs 1+ 55.6%")
    assert_accessible(phone)
    thumb.taps("No wound")
    assert_accessible(phone)
    assert thumb.taps("Ork killed") == 1
    thumb.reads("Lucan fires back at Ork")
    thumb.scores(3, 0, 0, 0)
    thumb.is_on_the_sheet()


def test_two_phones_share_the_sheet_but_not_the_secrets(
    open_page, sign_in, transactional_db, group, player, add_member
):
    rival = add_member(group, "Rival")
    state = replace(begin_light(RANKED), turn=ALIEN, deck=holding().deck)
    battle = seated(group, state, player, rival)
    marine, alien = Thumb(open_page(**PHONE)), Thumb(open_page(**PHONE))
    for thumb, member in ((marine, player), (alien, rival)):
        sign_in(thumb.page, member)
        with thumb.page.expect_response(lambda response: "/since/" in response.url):
            thumb.page.goto(battle.get_absolute_url())
    expect(marine.page.get_by_text("Waiting for Rival")).to_be_visible()
    expect(marine.page.get_by_role("button", name="End turn")).to_have_count(0)

    marine.taps("Otho", "Ork killed")
    alien.scores(3, 0)
    alien.taps("Castor", "Lost")
    marine.scores(-7, 10)

    for thumb in (marine, alien):
        thumb.page.get_by_role("link", name="1 held").tap()
        expect(thumb.page.get_by_role("link", name="Back")).to_be_visible()
    expect(alien.page.get_by_text(TRAP.label).first).to_be_visible()
    assert TRAP.label not in marine.page.content()
    for thumb in (marine, alien):
        thumb.page.get_by_role("link", name="Back").tap()

    alien.taps("Ork", "Lucan", ("Fire", "Side"))
    alien.page.get_by_role("button", name="Enter the dice").tap()
    for die in ("Die 1", "Die 2"):
        alien.page.get_by_role("group", name=die).get_by_role("radio", name="white die 0").tap()
    expect(alien.page.get_by_text("Waiting for Player")).to_be_visible()
    marine.page.get_by_role("button", name="Keep it for later").tap()
    alien.reads("Lucan does not fire back")


def test_the_mode_is_switched_both_ways_with_the_same_score(thumb, phone):
    thumb.taps("Otho", "Ork killed")
    for words, moves in (("full refereeing", 5), ("light mode", 0)):
        phone.get_by_role("link", name="More").tap()
        phone.get_by_role("button", name=f"Switch to {words}").tap()
        thumb.is_on_the_sheet()
        expect(phone.get_by_role("button", name="Move")).to_have_count(moves)
        thumb.scores(3, 0, 0, 0)


def test_three_squads_are_recorded_through_to_careers_and_standings(phone, sign_in, group, referee):
    squads = [
        careers.create_squad(group.players.create(name=f"{name}'s player"), name, chapter)
        for name, chapter in zip(("Talons", "Wall", "Spears"), BUILT_IN.chapters, strict=True)
    ]
    xeno = group.players.create(name="Zoé")
    campaign = create_campaign(group, CampaignSettings("Long Night", squads, xeno))
    red, yellow, blue = (
        [(squad.name, marine.name) for marine in career(squad).members] for squad in squads
    )
    sign_in(phone, referee)
    phone.goto(campaign.get_absolute_url())
    phone.get_by_role("link", name="Set up mission 1").tap()
    phone.locator("[name=title]").fill("Dead Reckoning")
    phone.get_by_role("button", name="Referee it with the app").tap()

    thumb = Thumb(phone)
    taps = thumb.taps(red[1], "Gretchin killed", red[1], "Ork killed", "End turn")
    taps += thumb.taps(yellow[2], "Android killed", "End turn", "End turn")
    taps += thumb.taps(blue[1], "Lost", red[0], "−2 LP", yellow[2], "Ork killed")
    taps += thumb.taps("Last event card", "End turn")
    taps += thumb.taps(red[0], "Dreadnought killed", "Objectives", "Achieved by Talons")
    taps += thumb.taps("Talons", "Dock the whole squad", "End turn")
    taps += thumb.taps("Wall", "Dock the whole squad", "End turn")
    taps += thumb.taps(blue[0], "Docked", blue[2], "Docked")
    assert taps == 31
    phone.get_by_role("button", name="End turn").tap()
    phone.get_by_role("button", name="None: continue").tap()  # Nobody else stands in his claw.
    thumb.reads("Time is up")
    scores = [int(text) for text in phone.locator(".scoreboard b").all_inner_texts()]
    assert scores[:2] == [60, 13]
    assert scores[2] == -scores[3] <= -15

    phone.get_by_role("link", name="Go to the debrief").tap()
    phone.get_by_role("button", name="Finish mission").tap()
    expect(phone.get_by_role("heading", name="Victory for Talons")).to_be_visible()
    phone.get_by_role("link", name="On with the campaign").tap()
    expect(phone.get_by_role("heading", name="Standings")).to_be_visible()
    talons, wall, spears = map(career, squads)
    assert [marine.tours[0].kill_count for marine in talons.members] == [1, 2, 0, 0, 0]
    assert (talons.rank, talons.badges, wall.badges) == (1, 3, 1)
    assert {marine.name for marine in spears.fallen} == {blue[slot][1] for slot in (1, 3, 4)}
    assert standing(campaign, "Talons").rank == 1
    assert [row[0] for row in crusade_tables(campaign)[2].rows] == [
        red[1][1],
        yellow[2][1],
        red[0][1],
    ]
