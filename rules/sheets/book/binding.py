"""Puts a book together: its cover, its list of contents, then its sections."""

from collections.abc import Sequence
from functools import partial

from rules.engine.words import gettext as _
from rules.sheets.book.contents import Book, Section
from rules.sheets.book.flow import RUNNING_HEAD, SIDE_MARGIN, Placed, Strip, paginate
from rules.sheets.book.typesetting import set_section
from rules.sheets.document import Sheet
from rules.sheets.layout import Box
from rules.sheets.marks import draw_chevrons, draw_laurel, draw_star
from rules.sheets.page import Page

_ENTRY = 19


def book_sheets(book: Book) -> list[Sheet]:
    body = paginate((section.new_page, set_section(section)) for section in book.sections)
    opens: dict[int, int] = {}
    for index, strips in enumerate(body):
        for placed in strips:
            opens.setdefault(placed.section, index)

    def draw_entry(section: int, page: Page, box: Box) -> None:
        _draw_entry(page, box, book.sections[section], 2 + len(contents) + opens[section])

    heading = _("Contents")
    entries = [
        Strip(_ENTRY, partial(draw_entry, index), gap=10 if section.new_page else 0)
        for index, section in enumerate(book.sections)
    ]
    contents = paginate([(True, [*set_section(Section(title=heading, parts=())), *entries])])
    sheets = [Sheet(book.title, partial(_draw_cover, book))]
    sheets += [Sheet(heading, partial(_draw_page, book, "", strips)) for strips in contents]
    for index, strips in enumerate(body):
        first = strips[0].section
        continued = ""
        if opens[first] < index:
            continued = _("%(name)s (continued)") % {"name": book.sections[first].title}
        opening = (book.sections[one.section] for one in strips if opens[one.section] == index)
        title = next((section.title for section in opening), continued)
        sheets.append(Sheet(title, partial(_draw_page, book, continued, strips)))
    return sheets


def _draw_cover(book: Book, page: Page, box: Box) -> None:
    palette = page.palette
    light, gold = palette.on_banner, palette.trim_on_banner
    page.rectangle(box, fill=palette.banner)
    page.rectangle(box.inset(14, 14), stroke=gold, weight=1.5)
    page.rectangle(box.inset(19, 19), stroke=gold, weight=0.4)
    dates, box = box.inset(55, 55).cut_bottom(18, gap=14)
    game, box = box.cut_top(20, gap=35)
    emblem, box = box.cut_top(160, gap=20)
    title, box = box.cut_top(120, gap=8)
    star, box = box.cut_top(14, gap=16)
    outcome, sides = box.cut_top(56, gap=12)
    page.write(game, book.game.upper(), 13, bold=True, colour=gold, align="centre")
    emblem = emblem.inset((emblem.width - emblem.height) / 2)
    draw_laurel(page, emblem, gold)
    draw_chevrons(page, emblem.inset(emblem.width * 0.33, emblem.height * 0.24), 3, light)
    page.write(title, book.title, 36, bold=True, colour=light, align="centre")
    draw_star(page, star.inset((star.width - star.height) / 2), gold)
    for x in (star.centre - 110, star.centre + 20):
        page.rule(x, star.middle, 90, gold)
    page.write(outcome, book.outcome, 15, bold=True, colour=gold, align="centre")
    for side, row in zip(book.sides, sides.rows(max(len(book.sides), 7)), strict=False):
        page.write(row, side, 11, colour=light, align="centre")
    page.write(dates, book.dates, 10, colour=gold, align="centre")


def _draw_entry(page: Page, box: Box, section: Section, folio: int) -> None:
    number, box = box.cut_right(28)
    title = page.write(box._replace(width=box.width * 0.6), section.title, 10, bold=True)
    box = box.cut_left(title.width, gap=8)[1]
    end = page.write(box, section.above, 8, colour=page.palette.muted).right
    leader = (end + 4, box.middle + 3), (number.x + 4, box.middle + 3)
    page.lines([leader], page.palette.line, 0.8, (1, 3))
    page.write(number, str(folio), 10, align="right")


def _draw_page(book: Book, continued: str, strips: Sequence[Placed], page: Page, box: Box) -> None:
    head, box = box.inset(SIDE_MARGIN).cut_top(12, gap=RUNNING_HEAD - 12)
    left, right = head.columns(1, 1, gap=10)
    page.write(left, book.title, 7.5, colour=page.palette.muted)
    page.write(right, continued, 7.5, colour=page.palette.muted, align="right")
    for _section, y, strip in strips:
        strip.draw(page, Box(box.x, box.y + y, box.width, strip.height))
