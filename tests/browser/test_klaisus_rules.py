"""A roster's own rules, from its upload to their play at a real table."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.battles import history, log
from rosters.models import ArmyList
from rules.klaisus.battle.opening import begin
from tests.browser.test_klaisus_journey import Table
from tests.rosters.armies import rosters
from tests.rules.klaisus.battle.table import muster, squad

pytestmark = pytest.mark.slow

AURA = 'Re-roll hit rolls of 1 for friendly INFANTRY units within 6" of this model.'
OVERHEATS = "On a hit roll of 1, the bearer is slain once this weapon's shots have been resolved."
POWER = (
    'Cold Flame has a warp charge value of 6. If manifested, select an enemy unit within 18" of '
    "the psyker. That unit suffers D3 mortal wounds."
)
RETURN = (
    "At the start of your turn, roll a D6 for each slain model from this unit. "
    "On a 5+, return that model to this unit."
)


def lantern_watch():
    details = {"Warp Charge": "6", "Range": '18"', "Details": POWER}
    seer = rosters.hero(
        "Lamp seer",
        rosters.stats("Lamp seer", W="4"),
        rosters.psyker(),
        rosters.ability("Guiding Light", AURA),
        rosters.selection("Cold Flame", rosters.profile("Cold Flame", "Psychic Power", details)),
        keywords=["Psyker"],
    )
    lances = rosters.gear("Star lance", "Assault 1", number=3, S="8", AP="-4", Abilities=OVERHEATS)
    guard = rosters.unit(
        "Wick guard",
        rosters.model("Wickman", rosters.stats("Wickman"), lances, number=3),
        rosters.ability("Rekindled", RETURN),
    )
    return rosters.zipped({"watch.ros": rosters.as_xml(rosters.roster(seer, guard))})


class RealTable(Table):
    """The dice are real, and their results are entered."""

    def asks(self, text):
        expect(self.question).to_contain_text(text)

    def count(self, figure):
        self.press(self.question.get_by_role("button", name=str(figure), exact=True))

    def faces(self, *faces):
        """The page sends them once the last is tapped."""
        *first, last = (
            self.question.locator(f"label:has([name=face-{place}][value='{face}'])")
            for place, face in enumerate(faces)
        )
        for die in first:
            die.tap()
        self.press(last)


def test_an_imported_roster_plays_a_power_an_aura_an_overheating_weapon_and_returning_models(
    phone, sign_in, player, group, assert_accessible
):
    sign_in(phone, player)
    table = RealTable(phone, assert_accessible)
    phone.goto(reverse("armies:import", args=[group.pk]))
    upload = {"name": "watch.rosz", "mimeType": "application/zip", "buffer": lantern_watch()}
    phone.get_by_label("Roster file").set_input_files(upload)
    table.tap("Read the roster", "Create the army")

    start = begin(muster(attackers=ArmyList.objects.get().army.units, defenders=[squad(10)]))
    battle = log.start_battle(group, "klaisus", "Raid", start, {"attacker": player}, app_dice=False)

    def standing(unit):
        battle.refresh_from_db()
        return len(history.state_of(battle).units[unit].living)

    phone.goto(battle.get_absolute_url())
    table.play("Start the battle", "End Movement")
    table.check()
    table.tap("Cold Flame")
    table.faces(1, 4)
    table.shows("fails the test for Cold Flame with 5")
    table.tap("Re-roll a die of the last roll", "Re-roll the 1")
    table.faces(2)
    table.asks("Cold Flame: on which unit?")
    table.tap("Squad")
    table.faces(2)
    table.shows("Squad suffers 2 mortal wounds. (Cold Flame)")
    assert standing("d1") == 8

    table.tap("End Psychic", "Shoot Wick guard", "Fire Squad")
    table.asks("Which of these auras is Wick guard in?")
    table.check()
    table.question.get_by_text("Guiding Light").tap()
    table.tap("Continue", "All of them")
    table.asks("Roll 3 dice. Re-roll any 1 once. How many are 3+?")
    table.asks("Guiding Light")
    table.count(2)
    table.asks("have a hit roll that shows 1?")
    table.count(1)
    table.asks("Roll 2 dice. How many are 2+?")
    table.count(2)
    table.shows("Star lance harms its bearer")
    assert (standing("a2"), standing("d1")) == (2, 6)

    table.tap("End Shooting", "End Charges")
    table.check()
    table.play("Pass a Morale test")
    table.shows("Blue spends 2 CP on Squad")
    table.tap("End turn", "End Movement", "End Shooting", "End Charges")
    table.asks("Rekindled")
    table.count(1)
    table.shows("Round 2")
    assert (standing("a2"), standing("d1")) == (3, 6)
