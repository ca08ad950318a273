"""Klaisus campaigns: pairs, their missions and their results."""
