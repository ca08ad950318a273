"""The light mode: the table plays by itself, and the app keeps its marks."""
