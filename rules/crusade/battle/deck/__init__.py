"""The alien player's event cards."""
