"""What a rule may need to know before it can go on, and the answers that it gets.

A question is worded afresh for each reader and is never stored. Its ``key`` is stored with its
answer, so that an answer is never given to a question that it was not meant for.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.engine.dice import Die

Value: TypeAlias = tuple[int | str, ...]


class Source(StrEnum):
    APP = "app"
    PERSON = "person"


class Answer(Struct, frozen=True):
    key: str
    value: Value
    source: Source = Source.PERSON


class Shown(Struct, frozen=True):
    """A die on the table, drawn beside a question or a line of the log."""

    die: Die
    face: int


class Asking(Struct, frozen=True, kw_only=True):
    key: str
    player: str
    """The side that answers, or ``REFEREE``."""
    prompt: str
    hint: str = ""
    rule: str = ""
    """The id of the entry of the rules reference that explains the question."""
    table: tuple[Shown, ...] = ()


REFEREE = "referee"


class Roll(Asking, frozen=True, kw_only=True):
    """Answered with one face for each die."""

    dice: tuple[Die, ...]

    def accepts(self, value: Value) -> bool:
        return len(value) == len(self.dice) and all(
            face in die.faces for die, face in zip(self.dice, value, strict=True)
        )


class Option(Struct, frozen=True):
    value: str
    label: str
    hint: str = ""
    dice: tuple[Shown, ...] = ()


class Topic(StrEnum):
    DECISION = "decision"
    REROLL = "reroll"
    """The likely answer is the best re-roll, which the app may be asked to play."""
    GEOMETRY = "geometry"
    """A fact that someone reads from the table."""


class Choice(Asking, frozen=True, kw_only=True):
    """Answered with the value of one option."""

    options: tuple[Option, ...]
    likely: str
    topic: Topic = Topic.DECISION

    def accepts(self, value: Value) -> bool:
        return len(value) == 1 and any(option.value == value[0] for option in self.options)


class Pick(Asking, frozen=True, kw_only=True):
    """Answered with the values of several options, in an order that may matter."""

    options: tuple[Option, ...]
    likely: tuple[str, ...] = ()
    at_least: int = 0
    at_most: int | None = None
    topic: Topic = Topic.DECISION

    def accepts(self, value: Value) -> bool:
        most = len(self.options) if self.at_most is None else self.at_most
        return (
            self.at_least <= len(value) <= most
            and len(set(value)) == len(value)
            and set(value) <= {option.value for option in self.options}
        )


class Number(Asking, frozen=True, kw_only=True):
    """Answered with one whole number."""

    lowest: int
    highest: int
    likely: int
    topic: Topic = Topic.DECISION

    def accepts(self, value: Value) -> bool:
        return (
            len(value) == 1
            and isinstance(value[0], int)
            and self.lowest <= value[0] <= self.highest
        )


Question: TypeAlias = Roll | Choice | Pick | Number
