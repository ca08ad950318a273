"""The forms of squads."""
