"""The shape of a rules reference, whatever the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from rules.engine.dice import Die
from rules.engine.questions import Shown

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Mark(StrEnum):
    RULING = "ruling"
    """The booklets are silent or unclear, and this is how the app decides."""
    OPTION = "option"
    """A campaign can change it."""


@dataclass(frozen=True)
class Point:
    text: "StrOrPromise"
    mark: Mark | None = None
    weak: bool = False
    """It rests on a single or doubtful source."""


@dataclass(frozen=True)
class Stat:
    label: str
    value: str = ""
    dice: Sequence[Die | Shown] = ()


@dataclass(frozen=True)
class Item:
    """One of a set of things that have names: a figure, a weapon, a card."""

    name: "StrOrPromise"
    text: "StrOrPromise" = ""
    note: str = ""
    stats: Sequence[Stat] = ()
    picture: str = ""
    """Safe SVG."""
    weak: bool = False


@dataclass(frozen=True)
class Table:
    """Few enough columns for a phone. The first cell of a row is its heading."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]


@dataclass(frozen=True)
class Entry:
    id: str
    """The anchor that battle logs and shared links point to: it never changes."""
    title: "StrOrPromise"
    points: Sequence[Point]
    items: Callable[[], Sequence[Item]] | None = None
    tables: Sequence[Callable[[], Table]] = ()
    """Like ``items``, called for each reader, so as to be in that reader's language."""
    diagram: str = ""
    """The name of a template that draws it."""


@dataclass(frozen=True)
class Part:
    title: "StrOrPromise"
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Reference:
    title: "StrOrPromise"
    summary: "StrOrPromise"
    credit: "StrOrPromise"
    parts: Sequence[Part]

    @property
    def has_weak_points(self) -> bool:
        entries = (entry for part in self.parts for entry in part.entries)
        return any(point.weak for entry in entries for point in entry.points)


def ruling(text: "StrOrPromise") -> Point:
    return Point(text, Mark.RULING)
