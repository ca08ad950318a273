"""The printed map of a board, and its key."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.crusade.board.plan import CORRIDOR, ROOM, Area, Plan, Square
from rules.drawing import glyphs
from rules.drawing.liveries import Livery
from rules.drawing.outline import Line, Marker, outline, runs, span
from rules.engine.words import gettext as _
from rules.sheets.badges import draw_badge
from rules.sheets.layout import Box
from rules.sheets.page import Page, Point
from rules.sheets.style import BLACK, WHITE, Colour, from_hex, rgb

_ROOM, _CORRIDOR, _CLAW, _SEAM = rgb(0xF7F1E1), rgb(0xD3D9E1), rgb(0x7D8597), rgb(0xB0AC9F)
_HAZARD, _SECONDARY, _ENTRY = rgb(0xF0BD3C), rgb(0x8FD8DC), rgb(0x63388F)
_LARGEST_SQUARE = 26


@dataclass(frozen=True)
class _Pen:
    """Draws in squares, of ``unit`` points each, from a corner of the page."""

    page: Page
    x: float
    y: float
    unit: float

    def at(self, x: float, y: float) -> Point:
        return self.x + x * self.unit, self.y + y * self.unit

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        return Box(*self.at(x, y), width * self.unit, height * self.unit)

    def paint(self, colour: Colour) -> Colour:
        return WHITE if self.page.low_ink else colour

    def fill(self, squares: Iterable[Square], colour: Colour) -> None:
        if not self.page.low_ink and (merged := runs(squares)):
            self.page.mosaic(self.box(0, 0, 1, 1), 1, merged, colour)

    def stroke(
        self, lines: Iterable[Line], colour: Colour, weight: float, dash: float | None = None
    ) -> None:
        ends = [(self.at(*line[:2]), self.at(*line[2:])) for line in lines]
        pattern = (dash * self.unit, dash * self.unit) if dash else None
        self.page.lines(ends, colour, weight * self.unit, pattern)

    def corridor(self, squares: Sequence[Square]) -> None:
        self.fill(squares, _CORRIDOR)
        treads = [
            (self.at(x + 0.3, y + down), self.at(x + 0.7, y + down))
            for x, y in squares
            for down in (0.38, 0.62)
        ]
        self.page.lines(treads, self.page.palette.line if self.page.low_ink else WHITE, 0.6)

    def claw(self, squares: Sequence[Square], colour: Colour = _CLAW) -> None:
        red, green, blue = (0.55 + 0.45 * part for part in colour)
        self.fill(squares, (red, green, blue))

    def number(self, number: int, x: float, y: float, size: float) -> None:
        box = self.box(x - size, y - size, 2 * size, 2 * size)
        self.page.write(box, str(number), size * self.unit, bold=True, align="centre")

    def walls(self, lines: Iterable[Line]) -> None:
        self.stroke(lines, self.page.palette.text, 0.17)

    def boundaries(self, lines: Iterable[Line]) -> None:
        self.stroke(lines, self.page.palette.text, 0.08, dash=0.18)

    def doors(self, lines: Sequence[Line]) -> None:
        self.stroke(lines, self.page.palette.text, 0.38)
        self.stroke(lines, self.paint(_HAZARD), 0.24)
        self.stroke(lines, self.page.palette.text, 0.24, dash=2 / 13)

    def entry(self, x: int, y: int) -> None:
        ink = BLACK if self.page.low_ink else _ENTRY
        for reach, fill in ((0.38, WHITE), (0.13, ink)):
            offsets = (0, -reach), (reach, 0), (0, reach), (-reach, 0)
            points = [self.at(x + 0.5 + across, y + 0.5 + down) for across, down in offsets]
            self.page.polygon(points, fill=fill, stroke=ink, weight=0.8)

    def marker(self, mark: Marker) -> None:
        page, area, ink = self.page, mark.area, self.page.palette.text
        colour = self.paint(_HAZARD if mark.primary else _SECONDARY)
        if mark.shape == "hold":
            zone = self.box(area.x + 0.17, area.y + 0.17, area.width - 0.34, area.height - 0.34)
            corners = [(zone.x, zone.y), (zone.right, zone.y), (zone.right, zone.bottom)]
            corners.append((zone.x, zone.bottom))
            page.polygon(corners, stroke=colour, weight=self.unit * 0.18)
            page.polygon(corners, stroke=ink, weight=0.9, dash=(3, 2))
        x, y = area.x + area.width / 2, area.y + area.height / 2
        page.rectangle(self.box(x - 0.5, y - 0.5, 1, 1), fill=colour, stroke=ink, radius=2)
        for hole, shape in enumerate(glyphs.OBJECTIVES[mark.shape]):
            points = [self.at(x + across / 32, y + down / 32) for across, down in shape]
            page.polygon(points, fill=colour if hole else ink)
        badge = self.box(x + 0.22, y + 0.2, 0.62, 0.62)
        page.rectangle(badge, fill=WHITE, stroke=ink, radius=badge.width / 2)
        page.write(badge, mark.numeral, self.unit * 0.46, bold=True, align="centre")


def draw_hulk(
    page: Page, box: Box, plan: Plan, marks: Sequence[Marker], squads: Sequence[Livery] = ()
) -> None:
    """Draw the map as large as fits, in the middle of the box."""
    shape = outline(plan)
    if not shape.walls:
        return
    xs = [x for line in shape.walls for x in line[::2]]
    ys = [y for line in shape.walls for y in line[1::2]]
    west, east, north, south = min(xs), max(xs), min(ys), max(ys)
    unit = min(box.width / (east - west + 1), box.height / (south - north + 1), _LARGEST_SQUARE)
    x, y = box.centre - (west + east) * unit / 2, box.middle - (north + south) * unit / 2
    pen = _Pen(page, x, y, unit)
    pen.fill(shape.squares.get(ROOM, []), _ROOM)
    pen.corridor(shape.squares.get(CORRIDOR, []))
    badges = []
    for number, middle in shape.claws.items():
        livery = squads[number - 1] if number <= len(squads) else None
        pen.claw(shape.squares[str(number)], from_hex(livery.colour) if livery else _CLAW)
        if livery:
            badges.append((pen.box(middle[0] - 0.8, middle[1] - 0.8, 1.6, 1.6), livery))
        else:
            pen.number(number, *middle, 1.2)
    pen.stroke(shape.grid, page.palette.line if page.low_ink else _SEAM, 0.025)
    pen.boundaries(shape.boundaries)
    for place, livery in badges:
        draw_badge(page, place, livery)
    for square in plan.entries:
        pen.entry(*square)
    pen.walls(shape.walls)
    pen.doors([span(door) for door in plan.doors])
    for mark in marks:
        pen.marker(mark)


def draw_key(page: Page, box: Box, marks: Sequence[Marker], squads: Sequence[Livery] = ()) -> None:
    def claw(pen: _Pen) -> None:
        pen.claw([(0, 0), (1, 0)])
        if squads:
            draw_badge(page, pen.box(0.5, 0, 1, 1), squads[0])
        else:
            pen.number(1, 1, 0.5, 0.8)

    def sample(mark: Marker) -> Callable[[_Pen], None]:
        width = 2 if mark.shape == "hold" else 1
        return lambda pen: pen.marker(mark._replace(area=Area(2 - width, 0, width, 1)))

    def across(draw: Callable[[_Pen, list[Line]], None]) -> Callable[[_Pen], None]:
        return lambda pen: draw(_Pen(page, *pen.at(0, 0.5), pen.unit), [(0, 0, 2, 0)])

    names = {"console": _("Console"), "relic": _("Relic"), "hold": _("Area to hold")}
    entries: dict[str, Callable[[_Pen], None]] = {
        _("Corridor"): lambda pen: pen.corridor([(0, 0), (1, 0)]),
        _("Wall"): across(_Pen.walls),
        _("Door"): across(_Pen.doors),
        _("Edge of a board"): across(_Pen.boundaries),
        _("Docking claw"): claw,
        _("Reinforcements' entry"): lambda pen: pen.entry(1, 0),
        **{f"{names[mark.shape]} ({mark.numeral})": sample(mark) for mark in marks},
    }
    for (name, draw), cell in zip(entries.items(), box.grid(4, 2, gap=4), strict=False):
        swatch, label = cell.cut_left(24, gap=8)
        draw(_Pen(page, swatch.x, swatch.middle - 6, 12))
        page.write(label, name, 7.5)
