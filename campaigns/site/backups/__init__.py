"""Copies of the SQLite database: making, checking, rotating and restoring them."""
