"""Pages that take whatever a sheet has no room for."""

from collections.abc import Iterable, Sequence
from functools import partial

from rules.sheets.book.flow import RUNNING_HEAD, Placed, Strip, paginate
from rules.sheets.document import LEAST_WIDTH, Sheet
from rules.sheets.fonts import printable
from rules.sheets.layout import LEADING, Box, wrap
from rules.sheets.page import Page
from rules.sheets.parts import HEADING, draw_heading

_TEXT_SIZE = 8.5


def continued(title: str, strips: Iterable[Strip]) -> list[Sheet]:
    """As many pages as the strips fill, which may be none."""
    return [Sheet(title, partial(_draw, title, placed)) for placed in paginate([(True, strips)])]


def heading(title: str) -> Strip:
    return Strip(HEADING, partial(draw_heading, title=title), gap=6, keep=True)


def paragraph(text: str) -> Strip:
    text = " ".join(text.split())
    height = text_height(text, _TEXT_SIZE)
    return Strip(height, lambda page, box: page.write(box, text, _TEXT_SIZE, top=True))


def text_height(text: str, size: float) -> float:
    """Across a panel as wide as the narrowest page."""
    return len(wrap(printable(text)[0], LEAST_WIDTH - 12, size)) * size * LEADING + 1


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips)


def draw_strips(page: Page, box: Box, strips: Iterable[Strip]) -> Box:
    """One under the other. Returns the room that is left."""
    for strip in strips:
        place, box = box.cut_top(strip.gap)[1].cut_top(strip.height)
        strip.draw(page, place)
    return box


def _draw(title: str, strips: Sequence[Placed], page: Page, box: Box) -> None:
    head, box = box.cut_top(RUNNING_HEAD - 4, gap=8)
    page.write(head, title, 15, bold=True)
    page.rule(head.x, head.bottom, head.width, page.palette.text, 1.2)
    for _section, y, strip in strips:
        strip.draw(page, Box(box.x, box.y + y, box.width, strip.height))
