"""Warhammer 40,000 armies: building, editing and importing them."""
