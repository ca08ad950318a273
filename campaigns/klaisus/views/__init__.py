"""The pages of Klaisus campaigns."""
