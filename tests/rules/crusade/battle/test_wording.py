"""The English of the log, the questions and the objectives. Tests of rules read events instead."""

import pytest

from rules.crusade.battle import commands as cmd
from rules.crusade.battle import events as ev
from rules.crusade.battle.board.events import DoorSet, LineBlocked, StoodDown
from rules.crusade.battle.deck.events import CardWasted, HandDealt, LeftToTable, Targeted
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.goals.events import AreaLost, ConsoleActivated, KillsCounted, RelicDropped
from rules.crusade.battle.goals.overview import goal_views
from rules.crusade.content import profiles
from rules.crusade.content.profiles import CHAOS_COMMANDER
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from tests.rules.crusade.battle.board.hulk import DOOR
from tests.rules.crusade.battle.goals.test_goals import AREA, CONSOLES, ORKS, PRIMARY, RELIC, Hall
from tests.rules.crusade.battle.table import (
    ANDROID,
    BOR,
    CAL,
    DREADNOUGHT,
    FRONT,
    HEAVY,
    MISSILE,
    ORK,
    PLASMA,
    REAR,
    REX,
    SERGEANT,
    SIDE,
    STEALER,
    Table,
)

TELEPORTER = EventCard.ALIEN_TELEPORTER
LINES = {
    "Rex opens a door.": DoorSet(DOOR, open=True, by=REX),
    "Rex does no more this turn.": StoodDown(REX),
    "What Rex has revealed blocks his line of fire. He keeps his shot.": LineBlocked(REX),
    "Rex moves slowly enough to aim.": ev.Moved(REX, short=True),
    "Ork 1 is stopped short, and moves no further.": ev.Halted(ORK),
    "On watch: Cal, Heavy.": ev.TurnEnded("red", watchers=(CAL, HEAVY)),
    "Round 2, the last: Red to play.": ev.TurnBegan("red", round=2, last=True),
    "Red: you may look under 3 blips (Bio-Scanner).": ev.BlipsScanned("red"),
    "Referee's correction: Forgot 100% of a shot": ev.Corrected("Forgot 100% of a shot"),
    "Sergeant now has 4 LP.": ev.LifeSet(SERGEANT, 4),
    "Aliens: −1 point.": ev.PointsAdjusted(ALIEN, -1),
    "The alien player holds 2 event cards.": HandDealt(2),
    "Alien Teleporter: the alien player picks Ork 1.": Targeted(TELEPORTER, ALIEN, ORK),
    "Alien Teleporter: carry it out on the table.": LeftToTable(TELEPORTER),
    "Alien Teleporter has no possible target, and does nothing.": CardWasted(TELEPORTER),
    "Red: targets destroyed, 2 of 2.": KillsCounted(PRIMARY, "red", count=2, needed=2),
    "Red: primary mission achieved.": ev.ObjectiveClaimed("red", PRIMARY, achieved=True),
    "Rex activates a console: 1 of 2.": ConsoleActivated(PRIMARY, REX, (3, 1), count=1, needed=2),
    "Rex drops the relic.": RelicDropped(PRIMARY, REX, (4, 4)),
    "Red: the area is lost, and the count starts again.": AreaLost(PRIMARY, "red"),
}


@pytest.mark.parametrize("text", LINES)
def test_an_event_is_a_line_of_the_log(text):
    assert CRUSADE.narrate(Table("ork").state, LINES[text]).text == text


def test_arrivals():
    assert Table("ork").log == ["Revealed: Ork 1."]
    table = Table().play(cmd.Reveal(profiles.DREADNOUGHT), (MISSILE, PLASMA))
    assert table.log == ["Revealed: Dreadnought (Missile launcher, Plasma gun)."]
    table = Table("chaos-commander").play(cmd.AddFigure(CHAOS_COMMANDER, reason="Scenario"))
    assert table.log[-1] == "Placed on the board: Chaos commander 2."


def test_shots():
    table = Table("android").end_turn().play(cmd.Fire(ANDROID, SERGEANT, SIDE, False), (2, 2, 1))
    assert table.log == [
        "Android 1 fires at Sergeant (Android gun).",
        "Sergeant takes 5 against armour 2. It comes from the side.",
        "Sergeant loses 3 LP, and is down to 3.",
    ]
    table = Table("ork").play(cmd.Fire(REX, ORK, REAR, False), (1, 0))
    assert "Ork 1 takes 1 against armour 0. Armour is 1 lower from the rear." in table.log
    table = Table("ork").play(cmd.Fire(REX, ORK, SIDE, True), (1, 0), "0", (0,))
    assert "Ork 1 takes 0 against armour 1. It comes from the side. No wound." in table.log
    table = Table("ork", targeter="bolter").play(
        cmd.Fire(REX, ORK, FRONT, False), (0, 0), "0", (2,)
    )
    assert "Rex re-rolls a 0 and gets 2 (Targeter)." in table.log


def test_fights():
    table = Table("genestealer").end_turn()
    assert table.play(cmd.Fight(STEALER, SERGEANT, FRONT), (3, 1), (1, 0)).log[:2] == [
        "Genestealer 1 attacks Sergeant hand to hand: 3+1 against 1+0. "
        "It counts as from the front.",
        "Genestealer 1 wins, 4 to 1.",
    ]
    table = Table("ork", skill="counter-attack").play(cmd.Fight(REX, ORK, FRONT), (0, 0), (0, 0))
    assert "A tie at 0: Counter-attack wounds Ork 1." in table.log
    table = Table("dreadnought", cards=["bolt-pistols", "close-assault-blades"])
    table.play(cmd.Fight(REX, DREADNOUGHT), (0, 0, 0), (0, 0, 0))
    assert table.log[0].endswith("In play (Bolt Pistols, Close Assault Blades).")


def test_the_question_of_arc_says_what_attacks():
    table = Table("ork", "android", heavy=MISSILE)
    question = table.question(cmd.Fire(REX, ORK, aimed=False, partners=(BOR,)), "yes")
    assert question.prompt == "Of the sides that the group fires from, which is best for Ork 1?"
    question = table.question(cmd.Fire(HEAVY, ORK, SIDE, False), (2, 2), (ANDROID,))
    assert question.prompt == "From which side does the blast reach Android 1?"


def test_the_referee_is_asked_about_any_step_in_view_by_option():
    table = Table("ork", options={"snap_on_any_step": True}).end_turn(watching=(REX,))
    assert table.question(cmd.Move(ORK)).prompt == "Who is next to see Ork 1 take a step?"


def test_a_calm_marine_is_told_how_far_he_may_move_and_aim():
    assert "4 squares" in Table("ork", skill="calm").question(cmd.Move(REX)).prompt


def test_rapid_fire_explains_its_hint():
    question = Table("ork", "ork").question(cmd.Fire(REX, ORK, SIDE, False), (1, 0))
    assert question.options[-1].hint == "Wounded only from the rear."


def progress(hall, index=0):
    return goal_views(hall.state)[index].progress


def test_progress_is_counted_for_each_squad():
    one_to_red = ("Red: 1 of 2", "Blue: 0 of 2")
    assert progress(Hall(ORKS).add("ork", (4, 0)).kill(ORK, by=BOR)) == one_to_red
    assert progress(Hall(AREA).walk(REX, (3, 1)).turn_of("red")) == one_to_red
    hall = Hall(CONSOLES, RELIC).walk(REX, (3, 1))
    assert (progress(hall), progress(hall, 1)) == (one_to_red, ("Not announced yet.",))
    assert progress(hall.walk(BOR, (3, 3))) == ("Achieved: Red.",)


def test_progress_says_where_the_relic_is():
    hall = Hall(RELIC)
    assert progress(hall) == ("Nobody has reached the relic yet.",)
    assert progress(hall.walk(REX, (3, 2))) == ("Rex (Red) carries the relic.",)
    assert progress(hall.kill(REX)) == ("The relic lies where its bearer fell.",)
