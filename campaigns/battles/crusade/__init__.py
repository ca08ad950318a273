"""The referee's screen for Space Crusade."""
