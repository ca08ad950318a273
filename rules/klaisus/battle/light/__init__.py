"""The light mode: the referee says what happened at the table, and the same rules follow."""
