"""A Space Crusade battle: its state, the commands that play it and the events that record it."""
