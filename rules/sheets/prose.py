"""Columns of headed prose that always fit their page."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rules.sheets.fonts import printable, text_width
from rules.sheets.layout import LEADING, Box, wrap
from rules.sheets.page import Page
from rules.sheets.parts import HEADING, draw_heading

_LARGEST, _SMALLEST = 9.0, 4.0
_PARAGRAPH_GAP = 0.35
_LEAD = re.compile(r"[^:.,]{1,24}: ")


class Passage(Struct, frozen=True):
    title: str
    paragraphs: tuple[str, ...]
    """One that opens with a few words and a colon has them set in bold."""


class _Paragraph(NamedTuple):
    lead: str
    lines: list[str]


def draw_passages(
    page: Page, columns: Sequence[Box], passages: Sequence[Passage], *, level: bool = False
) -> None:
    """Pour passages down equal columns, each kept whole, in the largest type at which all fit.

    With ``level``, the columns end as nearly level as they can.
    """
    page.missing += printable("".join(text for each in passages for text in each.paragraphs))[1]
    size = _LARGEST
    while (places := _place(columns, passages, size)) is None:
        size *= 0.98
        if size < _SMALLEST:
            raise ValueError("These passages are too long for their columns.")
    while level:
        columns = [column.cut_bottom(HEADING)[1] for column in columns]
        if not (shorter := _place(columns, passages, size)):
            break
        places = shorter
    for passage, box in zip(passages, places, strict=True):
        box = draw_heading(page, box, passage.title)
        for text in passage.paragraphs:
            lead, lines = _set(text, box.width, size)
            indent = page.write(box, lead, size, bold=True, top=True).width if lead else 0
            for line in lines:
                page.write(box.cut_left(indent)[1], line, size, top=True)
                box, indent = box.cut_top(size * LEADING)[1], 0
            box = box.cut_top(size * _PARAGRAPH_GAP)[1]


def _set(text: str, width: float, size: float) -> _Paragraph:
    text = printable(text)[0]
    lead = found.group() if (found := _LEAD.match(text)) else ""
    indent = text_width(lead, size, bold=True)
    return _Paragraph(lead, wrap(text.removeprefix(lead), width, size, indent=indent))


def _place(columns: Sequence[Box], passages: Sequence[Passage], size: float) -> list[Box] | None:
    room, places = list(columns), []
    for passage in passages:
        counts = (len(_set(text, columns[0].width, size).lines) for text in passage.paragraphs)
        height = HEADING + size * sum(count * LEADING + _PARAGRAPH_GAP for count in counts)
        while room and room[0].height < height:
            del room[0]
        if not room:
            return None
        place, room[0] = room[0].cut_top(height, gap=2)
        places.append(place)
    return places
