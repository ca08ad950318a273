from rules.crusade.battle.checks import Act
from rules.crusade.battle.deck.commands import DeckCommand


def perform_deck(act: Act, command: DeckCommand) -> None:
    pass
