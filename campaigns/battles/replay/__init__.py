"""Stepping through a finished battle."""
