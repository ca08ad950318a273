from random import Random

import pytest
from msgspec.structs import replace

from rules.crusade.books import MAX_ENTRIES, Book, BookEntry, faults, next_entry, ticks
from rules.crusade.lineup import ObjectivePoints

BOOK = Book(name="Box", entries=tuple(BookEntry(code=one, title=one.upper()) for one in "abcd"))


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        pytest.param("", "a", id="fresh"),
        pytest.param("ab", "c", id="in order"),
        pytest.param("ac", "d", id="a skipped one waits"),
        pytest.param("acd", "b", id="and comes last"),
        pytest.param("aca", "d", id="a replay does not go back"),
        pytest.param("db", "c", id="out of order"),
        pytest.param("bz", "c", id="an entry that was deleted"),
        pytest.param("dcba", None, id="all played"),
    ],
)
def test_the_next_entry_follows_the_one_last_ticked(played, expected):
    assert next_entry(BOOK, list(played)) == BOOK.entry(expected)


@pytest.mark.parametrize("seed", range(20))
def test_following_the_suggestions_plays_what_is_left_once_each(seed):
    played = Random(seed).choices(["", *"abcdz"], k=seed % 6)
    expected = [played.count(code) or 1 for code in "abcd"]
    while entry := next_entry(BOOK, played):
        played.append(entry.code)
    assert [tick.plays for tick in ticks(BOOK, played)] == expected


@pytest.mark.parametrize(("place", "order"), [(-1, "bacd"), (2, "acbd"), (9, "acdb")])
def test_an_entry_moves_no_further_than_the_ends(place, order):
    assert "".join(one.code for one in BOOK.with_entry(BOOK.entry("b"), place).entries) == order


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"title": " "}, "A title"),
        ({"title": "x" * 61}, "A title"),
        ({"title": "two\nlines"}, "A title"),
        ({"secondary": "x" * 301}, "one line of at most 300"),
        ({"primary": "\ud800"}, "one line of at most 300"),
        ({"points": ObjectivePoints(-1, 0)}, "0 to 999"),
        ({"points": ObjectivePoints(0, 1000)}, "0 to 999"),
        ({"code": "a/b"}, "A code"),
        ({"board": "Dead Air"}, "A code"),
        ({"code": "a"}, "same code"),
    ],
)
def test_a_fault_names_the_limit_that_is_broken(change, fault):
    entry = replace(BookEntry(code="e", title="E"), **change)
    (found,) = faults(replace(BOOK, entries=(*BOOK.entries, entry)))
    assert fault in found


def test_a_book_may_be_full_but_no_more():
    entries = tuple(BookEntry(code=str(n), title="x" * 60) for n in range(MAX_ENTRIES + 1))
    assert faults(replace(BOOK, entries=entries[1:])) == []
    assert faults(replace(BOOK, entries=entries)) == ["A book holds at most 40 missions."]
