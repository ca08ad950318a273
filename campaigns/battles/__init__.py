"""The battle log and the referee screens."""
