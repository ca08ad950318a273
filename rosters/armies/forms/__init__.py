"""The forms of the Armies section."""
