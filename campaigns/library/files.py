"""A set as JSON. See docs/developing/set-file.md."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.books.writes import MAX_BOOKS
from campaigns.json_files import FileFormat
from campaigns.library.sets import ContentSet
from rosters.library.checks import fault_of
from rosters.models.library import MAX_KEPT
from rosters.versions import RefusedError
from rules.crusade import books
from rules.crusade.content.parts import with_parts

SET_FILE = FileFormat(
    name="honour-roll-crusade-set",
    version=1,
    key="set",
    max_bytes=4_000_000,
    max_depth=16,
    foreign=gettext_lazy("This is not a set of creations from Honour Roll."),
    too_large=gettext_lazy("This is too large for a set: the limit is %(size)d kB."),
    too_deep=gettext_lazy("This is nested too deeply to be a set."),
    damage=gettext_lazy("This set is damaged: %(cause)s."),
)


class _Outline(msgspec.Struct):
    content: dict[str, list[Any]] = {}
    books: list[Any] = []


def read_set(content: bytes) -> ContentSet:
    data = SET_FILE.unwrap(content)
    _require_few(*_lengths(data))
    given: ContentSet = SET_FILE.convert(data, ContentSet)
    try:
        whole = list(with_parts(given.content))
    except ValueError:
        raise SET_FILE.damaged(_("two different things have the same code")) from None
    _require_few(len(whole), len(given.books))
    if not whole and not given.books:
        raise RefusedError(_("This set is empty."))
    for declared in whole:
        if fault := fault_of(declared):
            raise SET_FILE.damaged(fault)
    for book in given.books:
        if broken := books.faults(book):
            raise RefusedError(broken[0])
    SET_FILE.require_known_fields(data.get("books", []), msgspec.to_builtins(given.books))
    return given


def _lengths(data: Any) -> tuple[int, int]:
    """How many creations and books it lists, counted before any is read."""
    outline: _Outline = SET_FILE.convert(data, _Outline)
    return sum(map(len, outline.content.values())), len(outline.books)


def _require_few(creations: int, book_count: int) -> None:
    if creations > MAX_KEPT or book_count > MAX_BOOKS:
        text = _("A set holds at most %(creations)d creations and %(books)d mission books.")
        raise RefusedError(text % {"creations": MAX_KEPT, "books": MAX_BOOKS})
