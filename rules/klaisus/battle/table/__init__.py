"""A battle on the screen's table, where the app reads distances from positions."""
