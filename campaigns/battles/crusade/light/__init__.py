"""The light mode's screen: the sheet, the marks to make on it, and the attack card."""
