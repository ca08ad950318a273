"""Careers are computed, never adjusted: each is a fold of mission results and a player's choices.

``records`` is what gets stored, ``fold.career_of`` turns it into a ``state.Career``, and ``alien``
does the same for the alien player.
"""
