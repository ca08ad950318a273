"""The event deck on the screen of a battle without a board."""

import pytest

from campaigns.battles import history
from rules.crusade.battle.commands import EndTurn
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, PlayHeld
from rules.crusade.battle.state import begin
from rules.crusade.event_cards import EventCard
from tests.campaigns.battles.hidden import RANKED, TRAP, holding, seated
from tests.campaigns.battles.table import play, start, tap
from tests.campaigns.battles.test_crusade_screen import commands


@pytest.fixture
def screen(signed_in, referee):
    client = signed_in(referee)
    return lambda battle, **chosen: client.get(battle.get_absolute_url(), chosen).text


def test_the_alien_turn_offers_one_draw_and_then_shows_the_card(group, screen):
    battle = start(group)
    assert DrawEvent() not in commands(screen(battle))
    play(battle, EndTurn())
    assert DrawEvent() in commands(screen(battle))
    named = DrawEvent(EventCard.WEAPONS_JAMMED)
    assert named in commands(screen(battle, panel="deck", real="1"))
    play(battle, named)
    page = screen(battle)
    assert DrawEvent() not in commands(page)
    assert f"<h3>{named.card.label}</h3>" in page
    assert "27 event cards left" in page
    assert "Next turn" in page
    play(battle, EndTurn())
    assert "This turn" in screen(battle)


def test_the_app_deals_even_to_those_who_roll_real_dice(group, signed_in, referee):
    battle = seated(group, begin(RANKED), None, None)
    client = signed_in(referee)
    tap(client, battle, settings="", dice="table")
    tap(client, battle, DealHand())
    assert len(history.state_of(battle).deck.held) == 1


def test_a_held_card_is_played_from_the_deck_panel(group, screen):
    page = screen(seated(group, holding(), None, None), panel="deck")
    assert commands(page) == [PlayHeld(TRAP)]


def test_a_real_held_card_is_named_as_it_is_played(group, screen):
    battle = seated(group, begin(RANKED), None, None)
    assert DealHand(real=True) in commands(screen(battle, panel="deck"))
    play(battle, DealHand(real=True))
    assert PlayHeld(TRAP) in commands(screen(battle, panel="deck"))
