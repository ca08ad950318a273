"""The screen of the light mode: a list of units to mark, and a card for each attack."""
