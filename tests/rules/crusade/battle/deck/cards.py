"""Ways to get an event card played."""

from msgspec.structs import replace

from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.deck.events import CardWasted
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN, AlienLineup


def draw(table, card, *script):
    """The alien turn comes, and its player names the card that he drew."""
    while table.state.turn != ALIEN:
        table.end_turn()
    return table.play(DrawEvent(EventCard(card)), *script)


def wasted(table, card, *script):
    if table.state.turn != ALIEN:
        table.end_turn()
    return CardWasted(EventCard(card)) in table.run(DrawEvent(EventCard(card)), *script).events


def with_rank(table, rank):
    muster = replace(table.state.muster, alien=AlienLineup(player="alien", rank=rank))
    table.state = replace(table.state, muster=muster)
    return table
