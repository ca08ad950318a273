"""Cards of tabular rows, dealt onto as many pages as they need.

A card stays on one page, shrinking if it is taller than that. Only one that would then be too
small to read runs on, under its title again. Pages break at the same places on every paper.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.sheets.document import LEAST_HEIGHT, LEAST_WIDTH, Sheet
from rules.sheets.fonts import printable
from rules.sheets.layout import LEADING, Box, wrap
from rules.sheets.marks import draw_tick_boxes
from rules.sheets.page import Align, Page

TICKS_IN_ROW = 15
_BANNER, _RUNNING_HEAD, _TITLE, _GAP, _INSET, _FOOT = 62, 14, 19, 7, 6, 3
_PADDING, _GUTTER, _TICK, _TICK_GAP = 3.5, 3, 7.5, 2.2
_SCALES = (1, 0.9, 0.8, 0.72, 0.66, 0.6)


class Cell(NamedTuple):
    text: str
    share: float = 1
    align: Align = "left"
    bold: bool = False
    ticks: tuple[int, ...] = ()
    """Groups of joined tick boxes, ``TICKS_IN_ROW`` boxes at most, in place of text."""


class Row(NamedTuple):
    cells: Sequence[Cell]
    size: float = 8
    muted: bool = False
    ruled: bool = False
    """It has a line above it."""


class Card(NamedTuple):
    title: str
    aside: str
    rows: Sequence[Row]


class _SetCard(NamedTuple):
    card: Card
    heights: Sequence[float]
    scale: float

    @property
    def height(self) -> float:
        return _TITLE + sum(self.heights) + _FOOT


def deal(title: str, banner: Callable[[Page, Box], None], cards: Sequence[Card]) -> list[Sheet]:
    """Lay cards out on pages. The first is headed by the banner, the others by the title."""
    pages: list[list[_SetCard]] = [[]]
    room = LEAST_HEIGHT - _BANNER - _GAP
    for card in cards:
        # The first card must fit under the banner, or that would have a page to itself.
        full = LEAST_HEIGHT - _RUNNING_HEAD - _GAP
        for part in _set(card, full if pages[0] else room):
            if part.height > room:
                pages.append([])
                room = full
            pages[-1].append(part)
            room -= part.height + _GAP

    def draw(number: int, page: Page, box: Box) -> None:
        head, box = box.cut_top(_RUNNING_HEAD if number else _BANNER, gap=_GAP)
        if number:
            page.write(head, title, 9, bold=True, colour=page.palette.trim)
        else:
            banner(page, head)
        for part in pages[number]:
            place, box = box.cut_top(part.height, gap=_GAP)
            _draw_card(page, place, part)

    return [
        Sheet(parts[0].card.title if number else title, partial(draw, number))
        for number, parts in enumerate(pages)
    ]


def _set(card: Card, room: float) -> Iterator[_SetCard]:
    room -= _TITLE + _FOOT + 1
    for scale in _SCALES:
        heights = [min(_height(row, scale), room) for row in card.rows]
        if sum(heights) <= room:
            break
    title, start, used = card.title, 0, 0.0
    for end, height in enumerate(heights):
        if used + height > room:
            yield _SetCard(Card(title, card.aside, card.rows[start:end]), heights[start:end], scale)
            title, start, used = _("%(name)s (continued)") % {"name": card.title}, end, 0
        used += height
    yield _SetCard(Card(title, card.aside, card.rows[start:]), heights[start:], scale)


def _columns(row: Row, box: Box) -> Iterator[tuple[Cell, Box]]:
    boxes = box.inset(_INSET).columns(*(cell.share for cell in row.cells), gap=_GUTTER)
    return zip(row.cells, boxes, strict=True)


def _height(row: Row, scale: float) -> float:
    size = row.size * scale
    lines = max(
        len(wrap(printable(cell.text)[0], box.width, size, cell.bold))
        for cell, box in _columns(row, Box(0, 0, LEAST_WIDTH, 0))
    )
    return lines * size * LEADING + _PADDING * scale**2


def _draw_card(page: Page, box: Box, part: _SetCard) -> None:
    card, palette = part.card, page.palette
    head, rest = box.cut_top(_TITLE)
    page.rectangle(head, fill=palette.tint, radius=3)
    page.rectangle(box, stroke=palette.trim, radius=3, weight=0.8)
    aside, name = head.inset(_INSET, 1).cut_right(190, gap=6)
    page.write(name, card.title, 11, bold=True)
    page.write(aside, card.aside, 8, bold=True, colour=palette.trim, align="right")
    for row, height in zip(card.rows, part.heights, strict=True):
        strip, rest = rest.cut_top(height)
        if row.ruled:
            page.rule(strip.x + _INSET, strip.y, strip.width - 2 * _INSET, palette.line, 0.4)
        colour, size = palette.muted if row.muted else None, row.size * part.scale
        for cell, place in _columns(row, strip):
            if cell.ticks:
                _draw_ticks(page, place, cell.ticks, _TICK * part.scale)
            elif cell.text:
                page.write(place, cell.text, size, bold=cell.bold, colour=colour, align=cell.align)


def _draw_ticks(page: Page, box: Box, groups: Sequence[int], side: float) -> None:
    x, y = box.x + 1, box.middle - side / 2
    for count in groups:
        draw_tick_boxes(page, [Box(x + n * side, y, side, side) for n in range(count)])
        x += count * side + _TICK_GAP * min(count, 2)
