"""Writes to a group's mission books. Each is one transaction; a refusal says why."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.models import MissionBook
from rosters.models import Group, Player
from rosters.names import copy_name
from rosters.versions import RefusedError, Seen, changing, lock
from rules.crusade.books import MAX_TITLE_LENGTH, Book, BookEntry, faults

MAX_BOOKS = 30


@transaction.atomic
def add_book(author: Player, book: Book, token: UUID) -> MissionBook:
    """Add a book, or return the one that this token has already added."""
    group = Group.objects.select_for_update().get(pk=author.group_id)
    if existing := group.mission_books.filter(token=token).first():
        return existing
    if group.mission_books.count() >= MAX_BOOKS:
        text = _("A group can keep %(limit)d mission books. Delete one first.")
        raise RefusedError(text % {"limit": MAX_BOOKS})
    own = MissionBook(group=group, author=author, token=token)
    own.book = _checked(book)
    own.save()
    return own


def add_copy(author: Player, book: Book, token: UUID) -> MissionBook:
    """Its entries keep their codes, so a campaign that moves to the copy keeps its ticks."""
    return add_book(author, replace(book, name=copy_name(book.name, MAX_TITLE_LENGTH)), token)


def rename(own: MissionBook, name: str, seen: Seen | None = None) -> None:
    with changing(own, seen):
        own.book = _checked(replace(own.book, name=name))


@transaction.atomic
def add_entry(own: MissionBook, entry: BookEntry) -> BookEntry:
    """At the end, whatever the book has become. Adding the same entry again changes nothing."""
    lock(own)
    if own.book.entry(entry.code) != entry:
        with changing(own):
            if own.book.entry(entry.code):
                raise RefusedError(
                    _("This form has already added a mission. Send it again to add another.")
                )
            own.book = _checked(own.book.with_entry(entry, len(own.book.entries)))
    return entry


def save_entry(own: MissionBook, entry: BookEntry, place: int, seen: Seen | None = None) -> None:
    with changing(own, seen):
        own.book = _checked(own.book.with_entry(entry, place))


def move_entry(own: MissionBook, code: str, steps: int, seen: Seen | None = None) -> None:
    with changing(own, seen):
        book = own.book
        if not (entry := book.entry(code)):
            raise RefusedError(_("That mission is no longer in the book."))
        own.book = book.with_entry(entry, book.entries.index(entry) + steps)


def remove_entry(own: MissionBook, code: str) -> None:
    with changing(own):
        own.book = own.book.without(code)


def set_archived(own: MissionBook, archived: bool, seen: Seen | None = None) -> None:
    with changing(own, seen):
        own.archived = archived


@transaction.atomic
def delete_book(own: MissionBook) -> None:
    lock(own)
    if campaign := own.campaigns.first():
        text = _("“%(campaign)s” follows this book, so it can be archived but not deleted.")
        raise RefusedError(text % {"campaign": campaign.name})
    own.delete()


def _checked(book: Book) -> Book:
    if found := faults(book):
        raise RefusedError(found[0])
    return book
