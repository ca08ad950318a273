"""Printed sheets, drawn from plain values: a kit for any game, and a package for each game."""
