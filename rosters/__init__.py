"""Groups, their players, and what those players bring to the table."""
