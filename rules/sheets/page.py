"""One page to draw on. All text passes through here, and none of it is ever read as markup."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from rules.sheets.fonts import printable, show_text, text_width
from rules.sheets.layout import LEADING, Box, fit
from rules.sheets.style import FULL_COLOUR, LOW_INK, Colour, Setup

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]

MARGIN = 28
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
_BASELINE = 0.96
"""From the top of a line to its baseline, as a multiple of the type size."""
_BEND = 0.4477
"""How far from a corner, in radii, the control points of a quarter circle lie."""


class Page:
    """It writes PDF operators itself: reportlab's drawing calls take several times as long.

    Text is set last, so it lies over every shape, and is read in the order it was written.
    """

    def __init__(self, canvas: Canvas, setup: Setup) -> None:
        width, self._height = setup.paper.size
        self.low_ink = setup.low_ink
        self.palette = LOW_INK if setup.low_ink else FULL_COLOUR
        self.area = Box(0, 0, width, self._height).inset(MARGIN, MARGIN)
        self.missing: list[str] = []
        """The characters so far that the font could not print."""
        self._canvas = canvas
        self._shapes: list[str] = []
        self._text: list[str] = []

    def finish(self) -> None:
        flip = f"1 0 0 -1 0 {self._height:.2f} cm"
        self._canvas.addLiteral("\n".join(["q 1 j", flip, *self._shapes, "Q"]))
        self._canvas.addLiteral("\n".join(self._text))
        self._canvas.showPage()

    def write(
        self,
        box: Box,
        text: str,
        size: float,
        *,
        bold: bool = False,
        colour: Colour | None = None,
        align: Align = "left",
        top: bool = False,
    ) -> Box:
        """Wrap and shrink the text until all of it fits, and return the part of the box it took.

        It sits halfway down the box, unless ``top``.
        """
        setting = _set(text, box, size, bold, align, top, self._height)
        self.missing += setting.missing
        ink = _ink(colour or self.palette.text)
        for start, line in setting.lines:
            shown = show_text(self._canvas, line, setting.size, bold)
            self._text.append(f"BT {ink} rg {start} Td {shown} ET")
        return setting.taken

    def write_upward(self, centre: Point, text: str, size: float, *, bold: bool = False) -> None:
        """One line, turned about its centre to read from the foot of the page."""
        x, y = centre[0], self._height - centre[1]
        self._text.append(f"q 0 1 -1 0 {x + y:.2f} {y - x:.2f} cm")
        line = Box(*centre, 0, 0).inset(-self._height, -size)
        self.write(line, text, size, bold=bold, align="centre")
        self._text.append("Q")

    def link(self, box: Box, url: str) -> None:
        corners = box.x, self._height - box.bottom, box.right, self._height - box.y
        self._canvas.linkURL(url, corners)

    def rectangle(
        self,
        box: Box,
        *,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        radius: float = 0,
        weight: float = 0.6,
    ) -> None:
        self._paint(_rounded(box, radius) if radius else _square(box), fill, stroke, weight)

    def mosaic(
        self, box: Box, across: int, runs: Iterable[tuple[int, int, int]], fill: Colour
    ) -> None:
        """Fill runs of squares (x, y, length) on a grid, as one shape so that no seam shows."""
        unit = box.width / across
        grid = f"{unit:.4f} 0 0 {unit:.4f} {box.x:.2f} {box.y:.2f} cm"
        path = " ".join(f"{x} {y} {length} 1 re" for x, y, length in runs)
        self._shapes.append(f"q {grid} {_ink(fill)} rg {path} f Q")

    def polygon(
        self,
        points: Sequence[Point],
        *,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        weight: float = 0.6,
        dash: tuple[float, float] | None = None,
    ) -> None:
        """``dash`` is the length of a dash, then that of a gap."""
        if dash:
            self._shapes.append("[{} {}] 0 d".format(*dash))
        self._paint(_outline(tuple(points)), fill, stroke, weight)
        if dash:
            self._shapes.append("[] 0 d")

    def lines(
        self,
        lines: Iterable[tuple[Point, Point]],
        colour: Colour,
        weight: float,
        dash: tuple[float, float] | None = None,
    ) -> None:
        """Solid lines have square ends, so that those which meet make a corner."""
        path = " ".join(f"{a:.2f} {b:.2f} m {c:.2f} {d:.2f} l" for (a, b), (c, d) in lines)
        style = "[{:.2f} {:.2f}] 0 d".format(*dash) if dash else "2 J"
        if path:
            self._shapes.append(f"q {style} {_ink(colour)} RG {weight:.2f} w {path} S Q")

    def rule(self, x: float, y: float, width: float, colour: Colour, weight: float = 0.5) -> None:
        self._paint(f"{x:.2f} {y:.2f} m {x + width:.2f} {y:.2f} l", None, colour, weight)

    def _paint(self, path: str, fill: Colour | None, stroke: Colour | None, weight: float) -> None:
        if fill and stroke:
            self._shapes.append(f"{_ink(fill)} rg {_ink(stroke)} RG {weight} w {path} B")
        elif fill:
            self._shapes.append(f"{_ink(fill)} rg {path} f")
        elif stroke:
            self._shapes.append(f"{_ink(stroke)} RG {weight} w {path} S")


class _Setting(NamedTuple):
    lines: list[tuple[str, str]]
    """Where each line's baseline starts, and its text."""
    size: float
    taken: Box
    missing: list[str]


@lru_cache(maxsize=1024)
def _set(
    text: str, box: Box, size: float, bold: bool, align: Align, top: bool, page_height: float
) -> _Setting:
    """Kept, since most of a sheet's words stand in the same place on the next sheet."""
    text, missing = printable(text)
    lines, size = fit(text, box, size, bold)
    height = len(lines) * size * LEADING
    y = box.y if top else box.middle - height / 2
    widths = [text_width(line, size, bold) for line in lines]
    placed = []
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = box.x + (box.width - width) * _SHIFT[align]
        baseline = page_height - y - (row * LEADING + _BASELINE) * size
        placed.append((f"{x:.2f} {baseline:.2f}", line))
    widest = max(widths, default=0)
    taken = Box(box.x + (box.width - widest) * _SHIFT[align], y, widest, height)
    return _Setting(placed, size, taken, missing)


@cache
def _ink(colour: Colour) -> str:
    return "{:.3f} {:.3f} {:.3f}".format(*colour)


@lru_cache(maxsize=256)
def _outline(points: tuple[Point, ...]) -> str:
    start, *others = (f"{x:.2f} {y:.2f}" for x, y in points)
    return " ".join([f"{start} m", *(f"{other} l" for other in others), "h"])


@lru_cache(maxsize=256)
def _square(box: Box) -> str:
    return "{:.2f} {:.2f} {:.2f} {:.2f} re".format(*box)


@lru_cache(maxsize=512)
def _rounded(box: Box, radius: float) -> str:
    def stops(start: float, end: float) -> list[str]:
        steps = (0, radius * _BEND, radius)
        return [f"{start + s:.2f}" for s in steps] + [f"{end - s:.2f}" for s in reversed(steps)]

    x, y = stops(box.x, box.right), stops(box.y, box.bottom)
    return (
        f"{x[2]} {y[0]} m {x[3]} {y[0]} l {x[4]} {y[0]} {x[5]} {y[1]} {x[5]} {y[2]} c "
        f"{x[5]} {y[3]} l {x[5]} {y[4]} {x[4]} {y[5]} {x[3]} {y[5]} c "
        f"{x[2]} {y[5]} l {x[1]} {y[5]} {x[0]} {y[4]} {x[0]} {y[3]} c "
        f"{x[0]} {y[2]} l {x[0]} {y[1]} {x[1]} {y[0]} {x[2]} {y[0]} c h"
    )
