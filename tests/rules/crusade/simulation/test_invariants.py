"""The checks notice what they are meant to: each is shown a command that has been tampered with."""

import dataclasses

import pytest

from rules.crusade import simulation
from rules.crusade.battle import events as ev
from rules.crusade.battle.board.events import BlipsLaid, Placed, Stepped, TokenSpent
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.commands import EndTurn, Fire
from rules.crusade.battle.deck.events import CardDrawn
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import Ending, Status
from rules.crusade.content import profiles
from rules.crusade.content.orders import FIRE
from rules.crusade.content.weapons import BOLTER
from rules.crusade.event_cards import EventCard
from rules.crusade.simulation import SIMULATOR, invariants
from rules.engine.simulation import BrokenInvariantError
from tests.rules.crusade.battle.board.hulk import EAST, Hulk
from tests.rules.crusade.battle.table import BOR, ORK, REX, squad


def hulk():
    table = Hulk(blips=["ork"], rivals=[squad("blue", orders=["fire"])])
    return table.alien("ork", (12, 0))


def faults(*added, replayed=True):
    table = hulk()
    outcome = table.run(EndTurn())
    state = CRUSADE.replay(outcome.state, added)
    events = outcome.events + (added if replayed else ())
    tampered = dataclasses.replace(outcome, state=state, events=events)
    return "; ".join(SIMULATOR.faults(table.state, EndTurn(), tampered))


def test_a_lawful_command_has_no_fault():
    assert faults() == ""


@pytest.mark.parametrize(
    ("events", "fault"),
    [
        ([Placed(ORK, (5, 5)), Placed(BOR, (5, 5))], "two pieces share (5, 5)"),
        ([Placed(ORK, (40, 0))], "outside the hulk"),
        ([Placed(ORK, (0, 5))], "claw that is not its own"),
        ([Stepped(ORK, (9, 0), EAST, 0)], "steps from (12, 0) to (9, 0)"),
        ([ev.LifeSet(REX, 2)], "has 2 LP"),
        ([ev.Left(ORK, Status.KILLED), ev.Moved(ORK)], "is off the board"),
        ([ev.Moved("blue:1")] * 2, "more than its turn allows"),
        ([ev.Fired((ORK,), REX, BOLTER, (), ev.Trigger.SNAP)], "without being on watch"),
        ([BlipsLaid((Blip(id="blip-1", square=(5, 0), kind=profiles.ORK),))], "sees blip-1"),
        ([BlipsLaid((Blip(id="blip-1", square=(5, 0), kind=profiles.ORK),))], "placed in sight"),
        ([ev.Left(REX, Status.LEFT_BEHIND)], "left behind in his own claw"),
        ([ev.SecondaryAnnounced()], "in a mission that has none"),
        ([TokenSpent(profiles.ORK)], "tokens have appeared or vanished"),
        ([CardDrawn(EventCard.FRENZY, 1)] * 2, "more often than the deck has it"),
        ([ev.OrderGained("blue", FIRE)], "holds an order twice"),
        ([ev.MissionEnded(Ending.ALL_DOCKED)], "with a marine on the board"),
    ],
)
def test_what_no_legal_play_can_reach_is_a_fault(events, fault):
    assert fault in faults(*events)


def test_a_change_without_an_event_is_a_fault():
    assert "do not replay" in faults(ev.SecondaryAnnounced(), replayed=False)


def test_a_view_that_shows_secrets_is_a_fault(monkeypatch):
    monkeypatch.setattr(invariants, "view_of", lambda state, side: state)
    assert "red sees a rival's orders; red sees the alien player's secrets" in faults()


def test_a_refusal_after_a_roll_is_a_fault(monkeypatch):
    def fickle(act, command):
        act.lot("card", "alien", 2)
        act.refuse("second-thoughts", "No.")

    monkeypatch.setattr(simulation, "perform", fickle)
    with pytest.raises(BrokenInvariantError, match="after dice were rolled"):
        SIMULATOR.autoplay.game.run(hulk().state, Fire(REX, ORK), responders=[lambda _: (0,)])
