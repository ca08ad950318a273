"""The sheets for Moon Base Klaisus."""
