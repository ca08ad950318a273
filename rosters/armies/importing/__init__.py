"""Reads a BattleScribe or New Recruit roster into an army. Nothing here touches the database."""

from rosters.armies.importing.errors import MAX_ROSTER_BYTES, UnreadableRosterError
from rosters.armies.importing.notices import Code, Imported, Notice
from rosters.armies.importing.reader import read_roster

__all__ = ["MAX_ROSTER_BYTES", "Code", "Imported", "Notice", "UnreadableRosterError", "read_roster"]
