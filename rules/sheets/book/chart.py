"""Lines and bars. Each line has its own dashes and mark, so that it reads without colour."""

from itertools import count, pairwise
from math import ceil, cos, floor, pi, sin

from rules.drawing.liveries import Livery
from rules.sheets.badges import draw_badge
from rules.sheets.book.contents import Bar, Chart
from rules.sheets.layout import Box
from rules.sheets.page import Page, Point
from rules.sheets.style import Colour, from_hex

CHART_HEIGHT, BAR_HEIGHT = 170, 15
_MOST_LEVELS, _MOST_LABELS, _MOST_MARKS, _KEYS_IN_ROW = 6, 15, 30, 4
_STYLES = ((None, 16), ((6, 3), 4), ((1.5, 2.5), 3), ((11, 3), 5), ((3, 3), 6))
"""Dashes, and how many corners the mark has."""


def draw_chart(page: Page, box: Box, chart: Chart) -> None:
    rows = ceil(len(chart.lines) / _KEYS_IN_ROW)
    legend, box = box.cut_bottom(min(rows * 16, 96), gap=4)
    labels, box = box.cut_bottom(12, gap=4)
    scale, plot = box.inset(0, 5).cut_left(34, gap=6)
    levels = _levels([value for line in chart.lines for value in line.values if value is not None])
    pitch = plot.width / len(chart.steps)

    def point(step: int, value: float) -> Point:
        share = (value - levels[0]) / (levels[-1] - levels[0])
        return plot.x + (step + 0.5) * pitch, plot.bottom - share * plot.height

    for level in levels:
        y = point(0, level)[1]
        page.rule(plot.x, y, plot.width, page.palette.line, 0.4 if level else 1)
        page.write(Box(scale.x, y - 5, scale.width, 10), str(level), 7.5, align="right")
    every = ceil(len(chart.steps) / _MOST_LABELS)
    for step in range(0, len(chart.steps), every):
        place = Box(point(step, 0)[0], labels.y, 0, labels.height).inset(-pitch * every / 2)
        page.write(place, chart.steps[step], 7.5, align="centre")
    keys = legend.grid(_KEYS_IN_ROW, rows)
    for number, (line, key) in enumerate(zip(chart.lines, keys, strict=False)):
        lap, style = divmod(number, len(_STYLES))
        dash, corners = _STYLES[(style + lap) % len(_STYLES)][0], _STYLES[style][1]
        colour = _colour(page, line.side)
        points = [point(step, value) for step, value in enumerate(line.values) if value is not None]
        sample, name = key.cut_left(28, gap=5)
        stroke = (sample.x, sample.middle), (sample.right, sample.middle)
        page.lines([*pairwise(points), stroke], colour, 1.3, dash)
        marked = points if len(points) <= _MOST_MARKS else points[-1:]
        for centre in (*marked, (sample.centre, sample.middle)):
            _draw_mark(page, centre, corners, colour)
        if line.side:
            sign, name = name.cut_left(11, gap=1)
            draw_badge(page, sign, line.side)
        page.write(name.inset(2), line.name, 8)


def draw_bar(page: Page, box: Box, bar: Bar) -> None:
    name, track = box.cut_left(170, gap=6)
    if bar.side:
        sign, name = name.cut_right(11, gap=3)
        draw_badge(page, sign, bar.side)
    page.write(name, bar.name, 8, align="right")
    length, colour = max(bar.share * (track.width - 45), 0.5), _colour(page, bar.side)
    shape, figure = track.cut_left(length, gap=5)
    page.rectangle(shape.inset(0, 3), fill=None if page.low_ink else colour, stroke=colour)
    page.write(figure, bar.figure, 8, bold=True)


def _colour(page: Page, side: Livery | None) -> Colour:
    if page.low_ink:
        return page.palette.text
    return from_hex(side.line) if side else page.palette.trim


def _levels(values: list[float]) -> range:
    """Round numbers that take in zero and every value."""
    low, high = min([0, *values]), max([1, *values])
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_LEVELS)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _draw_mark(page: Page, centre: Point, corners: int, colour: Colour) -> None:
    x, y = centre
    reach = 2.2 + 5 / corners
    angles = (2 * pi * corner / corners for corner in range(corners))
    page.polygon([(x + reach * sin(a), y - reach * cos(a)) for a in angles], fill=colour)
