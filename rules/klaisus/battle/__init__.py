"""A Klaisus battle: commands in, questions and events out."""
