"""The two combat dice."""

from rules.engine.dice import Die

WHITE = Die("white", (0, 0, 0, 0, 1, 2))
RED = Die("red", (0, 0, 0, 1, 2, 3))

MAX_POOL = 6
"""The most dice that a weapon or a profile may declare."""


def pool(red: int = 0, white: int = 0) -> tuple[Die, ...]:
    """A handful of dice, strongest first."""
    return (RED,) * red + (WHITE,) * white


def best_total(dice: tuple[Die, ...]) -> int:
    return sum(max(die.faces) for die in dice)


def check_pool(dice: tuple[Die, ...]) -> None:
    """Raise ``ValueError`` unless ``pool`` could have made these, and they are few enough."""
    if dice != pool(dice.count(RED), dice.count(WHITE)) or not 1 <= len(dice) <= MAX_POOL:
        raise ValueError(f"Expected 1 to {MAX_POOL} red and white dice, the red ones first")
