from collections import Counter
from random import Random

import pytest

from rules.crusade.battle.commands import DrawLastEvent, EndTurn, Fire
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, PlayHeld
from rules.crusade.battle.deck.events import HandDealt, HandSeen
from rules.crusade.battle.deck.overview import overview
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import Ending
from rules.crusade.event_cards import DECK, EventCard
from rules.engine.responders import app_dice, likely_answer
from tests.rules.crusade.battle.deck.cards import draw, with_rank
from tests.rules.crusade.battle.table import HEAVY, ORK, Table

JAMMED, FRENZY, AMMO = EventCard.WEAPONS_JAMMED, EventCard.FRENZY, EventCard.OUT_OF_AMMO


def test_the_deck_has_28_cards():
    assert len(DECK) == 28


def test_a_group_that_keeps_the_real_deck_by_hand_is_never_asked_to_draw():
    table = Table().end_turn()
    assert overview(table.state).may_draw
    assert not overview(table.state).draw_due
    table.play(DrawLastEvent()).end_turn().play(EndTurn(), ())
    assert table.state.ending is Ending.OUT_OF_TIME


def test_once_a_card_is_drawn_each_alien_turn_needs_its_own():
    table = draw(Table(), "master-controls").next_round()
    assert overview(table.state).left == 27
    assert table.refused(EndTurn()) == "no-event-card"
    assert table.play(EndTurn(), allowed=["no-event-card"]).state.turn == "red"


def test_no_alien_acts_before_the_draw():
    table = draw(Table("ork"), "master-controls").next_round()
    assert table.refused(Fire(ORK, HEAVY)) == "no-event-card"


def test_one_card_is_drawn_a_turn_and_only_in_the_alien_turn():
    table = Table()
    assert table.refused(DrawEvent()) == "out-of-turn"
    assert draw(table, "master-controls").refused(DrawEvent()) == "second-card"


def test_a_discarded_card_cannot_be_named_again():
    table = draw(Table(), "master-controls").next_round()
    assert EventCard.MASTER_CONTROLS not in overview(table.state).nameable
    assert table.refused(DrawEvent(EventCard.MASTER_CONTROLS)) == "not-in-deck"


@pytest.mark.parametrize(("rank", "held"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
def test_the_app_draws_each_card_once_and_the_last_leaves_the_marines_one_turn(rank, held):
    table = with_rank(Table("ork", "gretchin", "android", sergeant="terminator-sergeant"), rank)
    responders = (app_dice(Random(rank)), likely_answer)
    while table.state.last_round is None:
        outcome = CRUSADE.run(table.end_turn().state, DrawEvent(), responders=responders)
        assert outcome.done
        table.state = outcome.state
        table.end_turn()
    deck = table.state.deck
    assert Counter(deck.discards + deck.held) == Counter(DECK)
    assert (len(deck.held), table.state.round) == (held, 29 - held)
    assert table.play(EndTurn(), ()).state.ending is Ending.OUT_OF_TIME


def holding(table, *cards):
    with_rank(table, len(cards)).play(DealHand(real=True))
    table.state = CRUSADE.apply(table.state, HandSeen(cards))
    return table


def test_held_cards_are_the_alien_players_secret():
    state = with_rank(Table(), 2).state
    outcome = CRUSADE.run(state, DealHand(), responders=[app_dice(Random(1))])
    count, cards = (CRUSADE.narrate(outcome.state, event) for event in outcome.events)
    assert (outcome.events[0], count.secret_to) == (HandDealt(2), ())
    assert cards.secret_to == ("alien",)
    hidden = outcome.state.deck.face_down()
    assert (hidden.held, hidden.unseen, hidden.left, hidden.unknown) == ((), 2, 26, DECK)


def test_the_hand_is_dealt_once_and_not_to_a_renegade():
    assert Table().impossible(DealHand()) == "no-hand"
    assert holding(Table(), AMMO).impossible(DealHand()) == "already-dealt"


def test_a_held_card_is_played_once_in_any_turn_and_is_not_the_turns_draw():
    table = holding(Table(), AMMO, JAMMED).play(PlayHeld(AMMO))
    assert table.state.deck.held == (JAMMED,)
    assert table.impossible(PlayHeld(AMMO)) == "not-held"
    assert table.end_turn().play(PlayHeld(JAMMED)).refused(EndTurn()) == "no-event-card"


def test_a_card_for_this_turns_aliens_waits_for_the_alien_turn():
    table = holding(Table("ork"), FRENZY)
    assert table.impossible(PlayHeld(FRENZY)) == "out-of-turn"
    assert overview(table.end_turn().state).playable == (FRENZY,)


def test_a_card_played_in_a_squads_own_turn_binds_its_next_one():
    table = holding(Table("ork"), JAMMED).play(PlayHeld(JAMMED))
    assert table.question(Fire(HEAVY, ORK))
    assert draw(table, "master-controls").end_turn().refused(Fire(HEAVY, ORK)) == "weapons-jammed"


def test_real_held_cards_are_named_as_they_are_played():
    table = draw(with_rank(Table(), 1), "master-controls")
    assert (table.state.deck.unseen, table.state.deck.left) == (1, 26)
    assert table.play(PlayHeld(AMMO)).state.deck.left == 26
    assert table.impossible(PlayHeld(JAMMED)) == "not-held"
