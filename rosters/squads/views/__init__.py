"""The pages of squads."""
