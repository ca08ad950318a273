"""The two combat dice."""

from rules.engine.dice import Die

WHITE = Die("white", (0, 0, 0, 0, 1, 2))
RED = Die("red", (0, 0, 0, 1, 2, 3))


def pool(red: int = 0, white: int = 0) -> tuple[Die, ...]:
    """A handful of dice, strongest first."""
    return (RED,) * red + (WHITE,) * white
