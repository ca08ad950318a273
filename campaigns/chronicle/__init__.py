"""The chronicle of a campaign: its timeline, its figures, and the link that shares it."""
