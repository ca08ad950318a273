"""Breaks strips of known height into pages, at the same places on every paper size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.sheets.document import LEAST_HEIGHT, LEAST_WIDTH
from rules.sheets.layout import Box
from rules.sheets.page import Page

SIDE_MARGIN, RUNNING_HEAD = 22, 30
"""The side margin adds to the sheets' own, to leave room for binding."""
WIDTH, HEIGHT = LEAST_WIDTH - 2 * SIDE_MARGIN, LEAST_HEIGHT - RUNNING_HEAD - 8

Draw = Callable[[Page, Box], object]


class Strip(NamedTuple):
    height: float
    draw: Draw
    gap: float = 0
    """The space above it, except at the top of a page."""
    keep: bool = False
    """It stays on the same page as the next strip."""
    carried: "Strip | None" = None
    """Repeated above it if it opens a page, as a table's headers are."""


class Placed(NamedTuple):
    section: int
    y: float
    strip: Strip


def paginate(sections: Iterable[tuple[bool, Iterable[Strip]]]) -> list[list[Placed]]:
    """Break sections into pages. Each section comes with whether it must start a page."""
    pages: list[list[Placed]] = []
    y = 0.0
    for section, (new_page, strips) in enumerate(sections):
        for index, run in enumerate(_runs(strips)):
            needed = sum(strip.gap + strip.height for strip in run)
            if not pages or (new_page and not index) or y + needed > HEIGHT:
                pages.append([])
                run = [run[0].carried, *run] if run[0].carried else run
                y = -run[0].gap
            for strip in run:
                pages[-1].append(Placed(section, y + strip.gap, strip))
                y += strip.gap + strip.height
    return pages


def _runs(strips: Iterable[Strip]) -> Iterator[Sequence[Strip]]:
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.keep:
            yield run
            run = []
    if run:
        yield run
