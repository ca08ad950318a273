"""A set: creations and mission books that pass from one group to another."""

from typing import NamedTuple
from uuid import uuid4

from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from campaigns.books.writes import add_book
from campaigns.library.names import fresh_code, numbered
from campaigns.library.writes import Library, is_twin
from campaigns.secrecy import Clearance
from rosters.library.contents import content_of
from rosters.models import Player
from rules.crusade.books import MAX_TITLE_LENGTH, Book
from rules.crusade.content import Content
from rules.crusade.content.parts import own_parts, swapped, with_parts
from rules.engine.declared import MAX_NAME_LENGTH, Declared


class ContentSet(Struct, frozen=True, forbid_unknown_fields=True):
    content: Content = Content()
    books: tuple[Book, ...] = ()


class Arrival(NamedTuple):
    """What became of one thing of a set."""

    name: str
    added_as: str = ""
    """Empty if the group already had it."""


def set_of(me: Player) -> ContentSet:
    """All that is not archived, without the secondary missions that are secret from this member."""
    clearance = Clearance(me)
    books = (
        own.book.without_secondaries(clearance.sealed_entries(own))
        for own in me.group.mission_books.filter(archived=False)
    )
    return ContentSet(content_of(me.group_id), tuple(books))


@transaction.atomic
def add_set(me: Player, given: ContentSet) -> list[Arrival]:
    """Add what the group lacks, and change nothing that it has. A taken name is numbered."""
    library, arrivals = Library(me.group_id), []
    ours: dict[Declared, Declared] = {}
    for theirs in sorted(with_parts(given.content), key=lambda each: len(own_parts(each))):
        kept = ours[theirs] = _as_ours(library, swapped(theirs, ours))
        is_new = kept.code not in library.rows
        if is_new:
            library.add(kept, me)
        arrivals.append(Arrival(theirs.name, kept.name if is_new else ""))
    return [*arrivals, *(_add_book(me, book) for book in given.books)]


def _as_ours(library: Library, declared: Declared) -> Declared:
    """The group's equal of it, or else it with a code and a name that are free."""
    if row := library.rows.get(declared.code):
        if declared.replace(name=row.name) is row.declared:
            return row.declared
        declared = declared.replace(code=fresh_code())
    names = numbered(declared.name, MAX_NAME_LENGTH)
    while (other := library.namesake(declared := declared.replace(name=next(names)))) is not None:
        if is_twin(declared, other):
            return other
    return declared


def _add_book(me: Player, book: Book) -> Arrival:
    """Books are compared as this member reads them, so that an import reveals no secondary."""
    clearance = Clearance(me)
    kept = [(own.book, clearance.sealed_entries(own)) for own in me.group.mission_books.all()]
    names = numbered(book.name, MAX_TITLE_LENGTH)
    while True:
        named = replace(book, name=next(names))
        namesakes = [(ours, sealed) for ours, sealed in kept if ours.name == named.name]
        if not namesakes:
            return Arrival(book.name, add_book(me, named, uuid4()).name)
        for ours, sealed in namesakes:
            if ours.without_secondaries(sealed) == named.without_secondaries(sealed):
                return Arrival(book.name)
