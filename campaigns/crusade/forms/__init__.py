"""The forms of a Space Crusade campaign."""
