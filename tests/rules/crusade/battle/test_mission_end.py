"""Who is safe when time runs out, and which missions have a secondary to announce."""

import pytest
from msgspec.structs import replace

from rules.crusade.battle.commands import (
    AnnounceSecondary,
    ClaimObjective,
    Dock,
    DrawLastEvent,
    EndMission,
    EndTurn,
    Objective,
    RestoreFigure,
)
from rules.crusade.battle.deck.events import CardWasted
from rules.crusade.battle.events import Left, SecondaryAnnounced, TurnEnded
from rules.crusade.battle.game import report
from rules.crusade.battle.state import Ending, Status
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.crusade.scoring import scores
from tests.rules.crusade.battle.board.hulk import Hulk
from tests.rules.crusade.battle.deck.cards import draw
from tests.rules.crusade.battle.goals.hall import RELIC, Hall
from tests.rules.crusade.battle.table import BOR, CAL, HEAVY, REX, SERGEANT, Table, offered, squad


def in_the_last_turn(table):
    table.state = replace(table.state, last_round=1, turn=list(table.state.squads)[-1])
    return table


def lost(table):
    left = (event for event in table.events if isinstance(event, Left))
    return [event.figure for event in left if event.status is Status.LEFT_BEHIND]


@pytest.mark.parametrize("command", [EndTurn(), EndMission(strand=True)])
def test_on_the_board_only_a_marine_in_his_own_claw_is_safe(command):
    hulk = in_the_last_turn(Hulk().put(REX, (2, 1)).put(BOR, (0, 4))).play(command)
    assert lost(hulk) == [REX, BOR]
    assert Left(SERGEANT, Status.DOCKED) in hulk.events
    assert scores(hulk.state.muster, report(hulk.state))[ALIEN].total == 5 + 5 + 30


def test_with_no_board_one_question_asks_who_of_all_the_squads_is_in_his_claw():
    table = Table("ork", rivals=[squad("blue")]).next_round().play(DrawLastEvent()).end_turn()
    blue = [f"blue:{slot}" for slot in range(5)]
    table.play(Dock(SERGEANT)).end_turn().play(EndTurn(), (REX, *blue[1:]))
    (question,) = table.asked
    assert offered(question) == [REX, BOR, CAL, HEAVY, *blue]
    assert lost(table) == [BOR, CAL, HEAVY, blue[0]]
    assert table.state.ending is Ending.OUT_OF_TIME


def test_nobody_goes_on_watch_as_time_runs_out():
    assert in_the_last_turn(Table()).play(EndTurn(), ()).only(TurnEnded).watchers == ()


def test_a_bearer_in_his_claw_at_time_out_has_brought_the_relic_back():
    hall = Hall(RELIC).walk(REX, (3, 2))
    home = replace(hall[REX], square=Hall(RELIC)[REX].square)
    hall.state = replace(hall.state, figures=hall.state.figures | {REX: home})
    assert in_the_last_turn(hall).play(EndTurn()).winners() == ("red",)


def test_a_bearer_who_made_it_after_all_has_brought_the_relic_back():
    hall = in_the_last_turn(Hall(RELIC).walk(REX, (3, 2))).play(EndTurn())
    assert (lost(hall), hall.winners()) == ([REX], ())
    assert hall.play(RestoreFigure(REX, reason="He made it")).winners() == ("red",)


@pytest.mark.parametrize(
    "command", [AnnounceSecondary(), ClaimObjective("red", Objective.SECONDARY)]
)
def test_a_map_without_a_secondary_has_none_to_announce_or_achieve(command):
    assert Hulk().impossible(command) == "no-secondary"


def with_a_blank_briefing():
    table = Table()
    table.state = replace(table.state, muster=replace(table.state.muster, secondary=""))
    return table


def test_a_secondary_that_the_briefing_does_not_name_needs_the_referees_word():
    table = with_a_blank_briefing()
    assert table.refused(AnnounceSecondary()) == "unnamed-secondary"
    table.play(AnnounceSecondary(), allowed=["unnamed-secondary"])
    assert table.events == (SecondaryAnnounced(),)


@pytest.mark.parametrize(
    ("answer", "event"),
    [("yes", SecondaryAnnounced()), ("no", CardWasted(EventCard.MOTHERSHIP_COMMUNICATION))],
)
def test_the_card_asks_whether_there_is_a_secondary_if_the_briefing_names_none(answer, event):
    assert draw(with_a_blank_briefing(), "mothership-communication", answer).events[-1] == event
