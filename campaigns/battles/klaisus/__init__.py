"""The referee's screen for Klaisus."""
