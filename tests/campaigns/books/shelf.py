"""A book for tests, and the addresses of its pages."""

from django.urls import reverse

from rules.crusade.books import Book, BookEntry
from rules.crusade.lineup import ObjectivePoints

BOOK = Book(
    name="Box <one> & 100%s",
    entries=(
        BookEntry(
            code="a",
            title="Airlock",
            primary="Seal the breach.",
            secondary="Save the cat.",
            points=ObjectivePoints(50, 20),
        ),
        BookEntry(code="b", title="Bridge", primary="Take the helm.", points=ObjectivePoints(7, 0)),
        BookEntry(code="c", title="Core", secondary="Vent the coolant."),
    ),
)


def url(name, own, *more):
    return reverse(f"books:{name}", args=[own.pk, *more])
