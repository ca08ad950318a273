"""The battle on the on-screen board: the same rules, with geometry read from positions."""
