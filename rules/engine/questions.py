"""What a rule may need to know before it can go on, and the answers that it gets.

A question is worded afresh for each reader and is never stored. Its ``key`` is stored with its
answer, so that an answer is never given to a question that it was not meant for.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from rules.engine.dice import Die

Value: TypeAlias = tuple[int | str, ...]


class Source(StrEnum):
    APP = "app"
    PERSON = "person"


COUNTED = "counted"
"""Opens a value that gives one figure for a whole pool instead of its faces."""


def counted(figure: int) -> Value:
    """The answer of someone who read a pool from the table: "14 hit", "they add up to 23"."""
    return (COUNTED, figure)


def figure_of(value: Value) -> int | None:
    """The figure in a ``counted`` value. None for any other value."""
    if len(value) == 2 and value[0] == COUNTED and isinstance(value[1], int):
        return value[1]
    return None


class Pool(Struct, frozen=True, omit_defaults=True):
    """What was rolled, kept beside its answer so that the log can tell luck from a bare figure."""

    die: str
    size: int
    need: int | None = None
    """The lowest face that succeeds. None when the dice are added up."""
    reroll_up_to: int = 0
    """A counted figure includes a re-roll of the faces up to this one. Faces never do."""


class Answer(Struct, frozen=True):
    key: str
    value: Value
    source: Source = Source.PERSON
    pool: Pool | UnsetType = UNSET
    """Set on the answer to a ``Count`` or a ``Total``."""
    open_to: str | UnsetType = UNSET
    """The side that may still interrupt the rule just after this answer."""


INTERRUPTION = Answer("interruption", ())
"""Given unasked, straight after an answer that is open to it."""


class Shown(Struct, frozen=True):
    """A die on the table, drawn beside a question or a line of the log."""

    die: Die
    face: int


class BaseQuestion(Struct, frozen=True, kw_only=True):
    key: str
    player: str
    """The side that answers, or ``REFEREE``."""
    prompt: str
    hint: str = ""
    rule: str = ""
    """The id of the entry of the rules reference that explains the question."""
    table: tuple[Shown, ...] = ()
    secret: bool = False
    """Only those who may know its player's secrets read it, or answer it."""
    about: tuple[str, ...] = ()
    """The ids of the pieces concerned, besides those that its key or its options name."""


REFEREE = "referee"


class Roll(BaseQuestion, frozen=True, kw_only=True):
    """Answered with one face for each die.

    Its prompt names the occasion, and its hint says where the goal comes from and what follows.
    """

    dice: tuple[Die, ...]
    to_roll: str = ""
    """Which dice to pick up: "Roll 10 dice."."""
    goal: str = ""
    """What they need, or what to read from them: "How many are 3+?"."""

    @property
    def instruction(self) -> str:
        return f"{self.to_roll} {self.goal}"

    def accepts(self, value: Value) -> bool:
        return len(value) == len(self.dice) and all(
            face in die.faces for die, face in zip(self.dice, value, strict=True)
        )


class Count(Roll, frozen=True, kw_only=True):
    """A pool of like dice against a target number.

    Answered with every face, like any roll, or with ``counted(successes)``.
    """

    need: int
    reroll_up_to: int = 0
    """Whoever counts re-rolls the faces up to this one first. After faces, a new question does."""

    @property
    def lowest(self) -> int:
        return 0

    @property
    def highest(self) -> int:
        return len(self.dice)

    @property
    def expected(self) -> int:
        """The figure nearest to the average, from which a screen starts."""
        faces = self.dice[0].faces
        chance = sum(face >= self.need for face in faces) / len(faces)
        again = sum(face <= self.reroll_up_to for face in faces) / len(faces)
        return round(len(self.dice) * chance * (1 + again))

    @property
    def pool(self) -> Pool:
        return Pool(self.dice[0].name, len(self.dice), self.need, self.reroll_up_to)

    def accepts(self, value: Value) -> bool:
        figure = figure_of(value)
        return super().accepts(value) if figure is None else self.lowest <= figure <= self.highest


class Total(Roll, frozen=True, kw_only=True):
    """A pool of like dice to add up. Answered with every face, or with ``counted(total)``."""

    @property
    def lowest(self) -> int:
        return sum(min(die.faces) for die in self.dice)

    @property
    def highest(self) -> int:
        return sum(max(die.faces) for die in self.dice)

    @property
    def expected(self) -> int:
        return (self.lowest + self.highest) // 2

    @property
    def pool(self) -> Pool:
        return Pool(self.dice[0].name, len(self.dice))

    def accepts(self, value: Value) -> bool:
        figure = figure_of(value)
        return super().accepts(value) if figure is None else self.lowest <= figure <= self.highest


class Lot(Roll, frozen=True, kw_only=True):
    """A random draw of one hidden item. The app always makes it, even when dice are real."""


class Tally(Struct, frozen=True):
    """What a pool came to: its successes, or its total."""

    figure: int
    faces: tuple[int, ...] = ()
    """Empty when someone counted at the table."""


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
    CONSENT = "consent"
    """Any answer but the likely one refuses another side's command."""


class Choice(BaseQuestion, frozen=True, kw_only=True):
    """Answered with the value of one option."""

    options: tuple[Option, ...]
    likely: str
    topic: Topic = Topic.DECISION

    def accepts(self, value: Value) -> bool:
        return len(value) == 1 and any(option.value == value[0] for option in self.options)


class Pick(BaseQuestion, frozen=True, kw_only=True):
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


class Number(BaseQuestion, frozen=True, kw_only=True):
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


FARTHEST = 10**6


class Place(BaseQuestion, frozen=True, kw_only=True):
    """Answered with an x and a y for each piece, in order. The game judges the answer."""

    pieces: tuple[str, ...]
    likely: tuple[int, ...]
    terms: object = None
    """What the game needs to suggest another placement, or to find fault with one."""
    topic: Topic = Topic.DECISION

    def accepts(self, value: Value) -> bool:
        return len(value) == 2 * len(self.pieces) and all(
            isinstance(figure, int) and abs(figure) <= FARTHEST for figure in value
        )


Question: TypeAlias = Roll | Count | Total | Choice | Pick | Number | Place
