"""The arithmetic of an attack: what each die must show. Battles and odds both read it here."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rules.engine.words import pgettext


class Reroll(StrEnum):
    """Each takes every die that the one before it does."""

    NONE = "none"
    ONES = "ones"
    FAILED = "failed"
    """Judged before modifiers."""
    ANY = "any"
    """Every die that fails after modifiers."""

    @property
    def label(self) -> str:
        return {
            Reroll.NONE: pgettext("re-roll", "None"),
            Reroll.ONES: pgettext("re-roll", "Ones"),
            Reroll.FAILED: pgettext("re-roll", "Failed"),
            Reroll.ANY: pgettext("re-roll", "Any"),
        }[self]


class Need(NamedTuple):
    """What a D6 must show, with every modifier already counted in."""

    face: int
    """From 2 to 6; 1 when no roll is needed, 7 when none will do."""
    reroll_up_to: int = 0
    """The faces up to this one are rolled again, once. All of them are failures."""

    @property
    def automatic(self) -> bool:
        return self.face <= 1

    @property
    def impossible(self) -> bool:
        return self.face > 6

    @property
    def in_36(self) -> int:
        """The chance of success, re-roll included, in thirty-sixths."""
        return (7 - self.face) * (6 + self.reroll_up_to)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.in_36, 36)


AUTOMATIC = Need(1)
IMPOSSIBLE = Need(7)


def need(target: int | None, modifier: int = 0, reroll: Reroll = Reroll.NONE) -> Need:
    """A roll of ``target`` or more, where a natural 1 fails and a natural 6 is nothing special.

    A die that a bonus rescues is never re-rolled.
    """
    if target is None:
        return IMPOSSIBLE
    # No modifier takes a roll below 1, so none can spoil a 1+.
    face = 2 if target <= 1 else max(2, target - modifier)
    if face > 6:
        return IMPOSSIBLE
    return Need(face, rerolled_up_to(target, face, reroll))


def rerolled_up_to(target: int, face: int, reroll: Reroll) -> int:
    """The highest face to roll again, when modifiers have turned ``target`` into ``face``."""
    if reroll is Reroll.ANY:
        return face - 1
    if reroll is Reroll.FAILED:
        return max(1, min(target, face) - 1)
    return 1 if reroll is Reroll.ONES else 0


def wound_target(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


class Save(NamedTuple):
    need: Need
    invulnerable: bool


def best_save(
    save: int | None,
    to_armour: int = 0,
    invulnerable: int | None = None,
    *,
    modifier: int = 0,
    reroll: Reroll = Reroll.NONE,
) -> Save:
    """The likelier save. AP and cover go in ``to_armour``; ``modifier`` is to both."""
    armour = need(save, to_armour + modifier, reroll)
    field = need(invulnerable, modifier, reroll)
    return Save(field, True) if field.in_36 > armour.in_36 else Save(armour, False)
