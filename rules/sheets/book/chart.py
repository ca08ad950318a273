"""A line chart. Each line has its own dashes and mark, so that it reads without colour."""

from itertools import count, cycle, pairwise
from math import ceil, cos, floor, pi, sin

from rules.sheets.book.contents import Chart
from rules.sheets.layout import Box
from rules.sheets.page import Page, Point
from rules.sheets.style import Colour, rgb

CHART_HEIGHT = 230
_MOST_LEVELS, _MOST_LABELS, _MOST_MARKS, _KEYS_IN_ROW = 6, 15, 30, 4
_STYLES = (
    (rgb(0x1F4E9E), None, 16),
    (rgb(0xA82323), (6, 3), 4),
    (rgb(0x8A6A00), (1.5, 2.5), 3),
    (rgb(0x5B2A86), (11, 3), 5),
    (rgb(0x1E6B45), (3, 3), 6),
)
"""A colour, dashes, and how many corners the mark has."""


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
    for line, key, (usual, dash, corners) in zip(chart.lines, keys, cycle(_STYLES), strict=False):
        colour = page.palette.text if page.low_ink else line.colour or usual
        points = [point(step, value) for step, value in enumerate(line.values) if value is not None]
        sample, name = key.cut_left(28, gap=5)
        stroke = (sample.x, sample.middle), (sample.right, sample.middle)
        page.lines([*pairwise(points), stroke], colour, 1.3, dash)
        marked = points if len(points) <= _MOST_MARKS else points[-1:]
        for centre in (*marked, (sample.centre, sample.middle)):
            _draw_mark(page, centre, corners, colour)
        page.write(name.inset(2), line.name, 8)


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
