"""The deployment map on paper, with its key."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.klaisus.deployment import Drawing, Feature, symbol
from rules.sheets.fonts import printable
from rules.sheets.layout import LEADING, Box, wrap
from rules.sheets.page import Page, Point
from rules.sheets.style import BLACK, WHITE, Colour, rgb

_KEY_SIZE, _KEY_GAP, _SWATCH = 7.5, 5, 13
_TYPE_SCALE = 0.7
"""Paper is read from closer than a phone on a table."""


class _Pen(NamedTuple):
    fill: Colour | None
    stroke: Colour
    weight: float = 0.8
    dash: tuple[float, float] | None = None


_RED, _BLUE, _STONE, _GREY = rgb(0xA11F24), rgb(0x1F4A8F), rgb(0xD3C9B2), rgb(0x7D7562)
_PENS = {
    Feature.TABLE: _Pen(None, BLACK),
    Feature.ATTACKER: _Pen(rgb(0xF6DFDC), _RED, 1.2),
    Feature.DEFENDER: _Pen(rgb(0xE0E8F5), _BLUE, 1, (4, 2.5)),
    Feature.RUIN: _Pen(_STONE, _GREY, 0.5),
    Feature.BLOCKING_RUIN: _Pen(_STONE, BLACK, 2.4),
    Feature.REACH: _Pen(None, BLACK, 0.9, (0.9, 2)),
    Feature.ENTRY: _Pen(_RED, BLACK),
    Feature.EXIT: _Pen(_RED, BLACK),
    Feature.CACHE: _Pen(rgb(0xD9AE55), BLACK),
    Feature.RULER: _Pen(None, BLACK),
}
_ZONES = (Feature.ATTACKER, Feature.DEFENDER)
_PLAIN_TYPE = (Feature.RULER, Feature.RUIN, Feature.BLOCKING_RUIN)


def draw_map(page: Page, box: Box, drawing: Drawing) -> None:
    frame = drawing.frame
    scale = min(box.width / frame.width, box.height / frame.height)

    def place(x: int, y: int) -> Point:
        return box.x + (x - frame.x) * scale, box.y + (y - frame.y) * scale

    outlines = [
        (shape.feature, [place(corner.x, corner.y) for corner in shape.corners])
        for shape in drawing.shapes
    ]
    for feature, corners in outlines:
        _draw(page, feature, corners)
    for feature, corners in outlines:
        if feature in _ZONES:  # Where two overlap, the upper has hidden the other's outline.
            _draw(page, feature, corners, filled=False)
    size = drawing.type_size * scale * _TYPE_SCALE
    for label in drawing.labels:
        centre, bold = place(label.centre.x, label.centre.y), label.feature not in _PLAIN_TYPE
        if label.upward:
            page.write_upward(centre, label.text, size, bold=bold)
        else:
            line = Box(*centre, 0, 0).inset(-8 * size, -size)
            page.write(line, label.text, size, bold=bold, align="centre")


def draw_key(page: Page, box: Box, drawing: Drawing) -> None:
    """Draw the map's key, shrunk if it is too long for the box."""
    width = box.width - _SWATCH - _KEY_GAP
    lines = [len(wrap(printable(entry.text)[0], width, _KEY_SIZE)) for entry in drawing.key]
    room = box.height - _KEY_GAP * len(lines)
    leading = min(_KEY_SIZE * LEADING + 0.1, room / max(sum(lines), 1))
    for entry, count in zip(drawing.key, lines, strict=True):
        row, box = box.cut_top(count * leading, gap=_KEY_GAP)
        swatch, words = row.cut_left(_SWATCH, gap=_KEY_GAP)
        corners = [(swatch.centre + 6 * x, swatch.y + 5 + 6 * y) for x, y in symbol(entry.feature)]
        _draw(page, entry.feature, corners)
        page.write(words, entry.text, _KEY_SIZE, top=True)


def _draw(page: Page, feature: Feature, corners: Sequence[Point], *, filled: bool = True) -> None:
    fill, stroke, weight, dash = _PENS[feature]
    if page.low_ink:
        fill, stroke = fill and WHITE, BLACK
    page.polygon(corners, fill=fill if filled else None, stroke=stroke, weight=weight, dash=dash)
