"""The briefing of a mission that has no map, with its campaign's book ticked off."""

from collections.abc import Sequence

from rules.crusade.books import MAX_ENTRIES, Tick
from rules.crusade.lineup import Muster
from rules.engine.words import gettext as _
from rules.sheets.crusade.briefing import draw_objectives, sealed_orders
from rules.sheets.crusade.standing import draw_notes
from rules.sheets.document import Sheet
from rules.sheets.layout import Box
from rules.sheets.marks import draw_tick_boxes, squares
from rules.sheets.page import Page
from rules.sheets.parts import HEADING, draw_banner, draw_heading

_ROW = 20
_ROWS = MAX_ENTRIES // 2
_TICK = ((0.12, 0.55), (0.4, 0.88), (0.92, 0.22), (0.8, 0.12), (0.4, 0.64), (0.24, 0.45))


def book_sheet(
    muster: Muster,
    *,
    campaign: str,
    book: str = "",
    ticks: Sequence[Tick] = (),
    url: str | None = None,
) -> Sheet:
    """Everybody reads it, so it has no secondary mission unless that is announced."""
    title = _("Mission briefing")
    secondary = muster.secondary if muster.secondary_announced else sealed_orders()

    def draw(page: Page, box: Box) -> None:
        banner, box = box.cut_top(66, gap=8)
        draw_banner(page, banner, title=muster.title, above=campaign or title, url=url)
        strip, box = box.cut_top(110, gap=8)
        draw_objectives(page, strip, muster.points, muster.primary, secondary)
        if ticks:
            listed, box = box.cut_top(HEADING + min(len(ticks), _ROWS) * _ROW, gap=8)
            _draw_ticks(page, draw_heading(page, listed, _("Mission book"), book), ticks)
        draw_notes(page, box)

    return Sheet(title, draw)


def _draw_ticks(page: Page, box: Box, ticks: Sequence[Tick]) -> None:
    columns = box.columns(1, 1, gap=14) if len(ticks) > _ROWS else [box]
    rows = (row for column in columns for row in column.rows(min(len(ticks), _ROWS)))
    for number, (tick, row) in enumerate(zip(ticks, rows, strict=False), 1):
        margin, words = row.cut_left(16)
        (square,) = squares(margin, 1, 10)
        draw_tick_boxes(page, [square])
        if tick.plays:
            mark = [(square.x + x * square.width, square.y + y * square.height) for x, y in _TICK]
            page.polygon(mark, fill=page.palette.text)
        page.write(words, f"{number}. {tick.entry.title}", 9)
        page.rule(row.x, row.bottom, row.width, page.palette.line)
