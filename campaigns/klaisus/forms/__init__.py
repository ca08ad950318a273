"""The forms of Klaisus campaigns."""
