"""The pages of a Space Crusade campaign."""
