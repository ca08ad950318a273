"""A mission book: an ordered list of missions that need no map, and a campaign's way through it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.lineup import MAX_OBJECTIVE_LENGTH, USUAL_POINTS, Muster, ObjectivePoints
from rules.engine.words import gettext as _

MAX_TITLE_LENGTH = 60
MAX_ENTRIES = 40
MAX_POINTS = 999
MAX_CODE_LENGTH = 40

_CODE = re.compile(rf"[a-z0-9-]{{1,{MAX_CODE_LENGTH}}}")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class BookEntry(Struct, frozen=True, kw_only=True):
    code: str
    """Names it in the missions that were played from it, however it is edited or moved."""
    title: str
    primary: str = ""
    secondary: str = ""
    points: ObjectivePoints = USUAL_POINTS
    board: str = ""
    """The key of a board mission, whose map and objectives it takes if the group has it."""


class Book(Struct, frozen=True, kw_only=True):
    name: str
    entries: tuple[BookEntry, ...] = ()

    def entry(self, code: str) -> BookEntry | None:
        return next((one for one in self.entries if one.code == code), None)

    def without(self, code: str) -> "Book":
        return replace(self, entries=tuple(one for one in self.entries if one.code != code))

    def with_entry(self, entry: BookEntry, place: int) -> "Book":
        """With this entry at this place, counted from 0, instead of any that has its code."""
        others, place = self.without(entry.code).entries, max(place, 0)
        return replace(self, entries=(*others[:place], entry, *others[place:]))

    def without_secondaries(self, codes: frozenset[str]) -> "Book":
        entries = (replace(one, secondary="") if one.code in codes else one for one in self.entries)
        return replace(self, entries=tuple(entries))


class Tick(NamedTuple):
    """Where one entry stands in a campaign."""

    entry: BookEntry
    plays: int
    is_next: bool


def next_entry(book: Book, played: Sequence[str]) -> BookEntry | None:
    """The first unplayed entry after the one last ticked, or else the first that was skipped.

    ``played`` holds the entry's code of each mission that has a result, in the order of play.
    A replay ticks nothing new, so it does not move the campaign's place in the book.
    """
    codes = [entry.code for entry in book.entries]
    ticked = [code for code in dict.fromkeys(played) if code in codes]
    start = codes.index(ticked[-1]) if ticked else 0
    onwards = (*book.entries[start:], *book.entries[:start])
    return next((entry for entry in onwards if entry.code not in ticked), None)


def ticks(book: Book, played: Sequence[str]) -> list[Tick]:
    following = next_entry(book, played)
    return [Tick(one, played.count(one.code), one is following) for one in book.entries]


def briefed(muster: Muster, entry: BookEntry) -> Muster:
    """The muster with its own copy of the entry's words and points."""
    words = {"title": entry.title, "primary": entry.primary, "secondary": entry.secondary}
    return replace(muster, points=entry.points, **words)


def faults(book: Book) -> list[str]:
    """The limits that a book breaks, as sentences. One that breaks none is safe to store."""
    if len(book.entries) > MAX_ENTRIES:
        return [_("A book holds at most %(most)d missions.") % {"most": MAX_ENTRIES}]
    found = [*_title_faults(book.name)]
    for entry in book.entries:
        found += _entry_faults(entry)
    if len({entry.code for entry in book.entries}) < len(book.entries):
        found.append(_("Two missions of the book have the same code."))
    return list(dict.fromkeys(found))


def _entry_faults(entry: BookEntry) -> Iterator[str]:
    yield from _title_faults(entry.title)
    if not all(_is_line(text, MAX_OBJECTIVE_LENGTH) for text in (entry.primary, entry.secondary)):
        text = _("An objective is one line of at most %(most)d characters.")
        yield text % {"most": MAX_OBJECTIVE_LENGTH}
    if not all(0 <= one <= MAX_POINTS for one in (entry.points.primary, entry.points.secondary)):
        yield _("An objective is worth 0 to %(most)d points.") % {"most": MAX_POINTS}
    if not _CODE.fullmatch(entry.code) or (entry.board and not _CODE.fullmatch(entry.board)):
        text = _("A code is 1 to %(most)d small letters, digits or hyphens.")
        yield text % {"most": MAX_CODE_LENGTH}


def _title_faults(title: str) -> Iterator[str]:
    if not (title.strip() and _is_line(title, MAX_TITLE_LENGTH)):
        yield _("A title is one line of 1 to %(most)d characters.") % {"most": MAX_TITLE_LENGTH}


def _is_line(text: str, most: int) -> bool:
    return len(text) <= most and not _UNPRINTABLE.search(text)
