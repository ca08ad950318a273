"""Playing Klaisus on the on-screen table."""
