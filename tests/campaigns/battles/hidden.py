"""Battles with secrets, and a way to compare what two of them send."""

import re

from msgspec.structs import replace

from campaigns.battles import log
from rules.crusade.battle.deck.state import DeckState
from rules.crusade.battle.state import begin
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN, AlienLineup
from tests.campaigns.battles.table import MUSTER

RANKED = replace(MUSTER, alien=AlienLineup(player="Alien", rank=1))
TRAP = EventCard.BOOBY_TRAP


def seated(group, state, marine, alien, **others):
    return log.start_battle(group, "crusade", "Hulk", state, {"red": marine, ALIEN: alien} | others)


def holding(card=TRAP, muster=RANKED):
    return replace(begin(muster), deck=DeckState(dealt=True, held=(card,)))


def sent(response, battle):
    """A response without its CSRF token and the battle's id."""
    text = re.sub(r"\b[A-Za-z0-9]{64}\b", "TOKEN", response.text)
    return response.status_code, re.sub(rf"(battles/|battle-){battle.pk}\b", "ID", text)
