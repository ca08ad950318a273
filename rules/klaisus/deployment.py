"""The deployment map as plain shapes and labels, which pages and sheets both draw.

Lengths are the layout's own, from the table's north-west corner. The rulers lie outside the table.
"""

from collections.abc import Iterable
from enum import StrEnum
from math import cos, sin, tau

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.engine.words import pgettext
from rules.klaisus.layout import INCH, Circle, Edge, Layout, Point, Rectangle, inches
from rules.klaisus.missions import Mission, mission_for
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.table.zones import edge_strip

_CIRCLE_CORNERS = 72


class Feature(StrEnum):
    TABLE = "table"
    ATTACKER = "attacker"
    DEFENDER = "defender"
    RUIN = "ruin"
    BLOCKING_RUIN = "blocking-ruin"
    REACH = "reach"
    ENTRY = "entry"
    EXIT = "exit"
    CACHE = "cache"
    RULER = "ruler"


_MARKERS = {
    Feature.CACHE: ((0, -1), (1, 0), (0, 1), (-1, 0)),
    Feature.ENTRY: ((0, -1), (0.95, 0.7), (-0.95, 0.7)),
    Feature.EXIT: ((-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)),
}
_SWATCH = ((-1, -0.7), (1, -0.7), (1, 0.7), (-1, 0.7))


class Shape(Struct, frozen=True):
    feature: Feature
    corners: tuple[Point, ...]


class Label(Struct, frozen=True):
    feature: Feature
    centre: Point
    text: str
    upward: bool = False
    """It is turned to read from south to north."""


class KeyEntry(Struct, frozen=True):
    feature: Feature
    text: str


class Drawing(Struct, frozen=True, kw_only=True):
    frame: Rectangle
    """The table with its margins."""
    type_size: int
    """Large enough to read when the frame is as narrow as a phone."""
    shapes: tuple[Shape, ...]
    """From the bottom up. Labels lie over them all."""
    labels: tuple[Label, ...]
    key: tuple[KeyEntry, ...]
    """Everything that the picture says, in words and figures."""
    caption: str


def symbol(feature: Feature) -> tuple[tuple[float, float], ...]:
    """The outline that stands for a feature in the key, about the origin and within 1 of it."""
    return _MARKERS.get(feature, _SWATCH)


def deployment_map(scenario: Scenario, layout: Layout) -> Drawing:
    plan, mission = _Plan(layout), mission_for(scenario)
    _add_edges(plan, mission)
    _add_zones(plan)
    _add_ruins(plan)
    _add_points(plan, mission)
    plan.uncrowd()
    _add_rulers(plan)
    caption = _("A %(width)s × %(height)s table, north at the top.") % {
        "width": inches(layout.width),
        "height": inches(layout.height),
    }
    if layout == mission.layout:
        caption += " " + _("This map is Honour Roll's own design, not the booklet's.")
    em = plan.em
    return Drawing(
        frame=Rectangle(-3 * em, -2 * em, layout.width + 9 * em // 2, layout.height + 3 * em),
        type_size=em,
        shapes=tuple(plan.shapes),
        labels=tuple(plan.labels),
        key=tuple(sorted(plan.key, key=lambda entry: "ruin" in entry.feature)),
        caption=caption,
    )


class _Plan:
    """A drawing in the making."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.em = max(layout.width, layout.height) // 24
        self.shapes: list[Shape] = []
        self.labels: list[Label] = []
        self.key: list[KeyEntry] = []
        self.fill(Feature.TABLE, Rectangle(0, 0, layout.width, layout.height))

    def fill(self, feature: Feature, area: Rectangle | Circle) -> None:
        """Add as much of the area as lies on the table."""
        width, height = self.layout.width, self.layout.height
        corners = (Point(_clamp(x, 0, width), _clamp(y, 0, height)) for x, y in _outline(area))
        self.shapes.append(Shape(feature, tuple(dict.fromkeys(corners))))

    def label(self, feature: Feature, x: int, y: int, text: str) -> None:
        """Add a label as near to that place as it can be while staying on the table."""
        half = self._width(text) // 2
        x = _clamp(x, half, self.layout.width - half)
        y = _clamp(y, self.em, self.layout.height - self.em)
        self.labels.append(Label(feature, Point(x, y), text))

    def name(self, feature: Feature, area: Rectangle, text: str) -> None:
        """Label an area away from its middle, where markers lie, or along it if it is narrow."""
        x, y = area.x + area.width // 2, area.y + area.height // 2
        if area.width < min(area.height, self._width(text)):
            self.labels.append(Label(feature, Point(x, y), text, upward=True))
        else:
            self.label(feature, x, y if area.height < 4 * self.em else area.y + self.em, text)

    def uncrowd(self) -> None:
        """Slide each label north or south until it is clear. The ruins' numbers choose first."""
        em, placed = self.em, list[Label]()
        for label in sorted(self.labels, key=lambda label: "ruin" not in label.feature):
            x, y = label.centre.x, label.centre.y
            places = (y + step * em // 2 for step in sorted(range(-7, 8), key=abs))
            tries = (
                replace(label, centre=Point(x, y))
                for y in places
                if em // 2 <= y <= self.layout.height - em // 2
            )
            clear = (one for one in tries if not any(self._collide(one, each) for each in placed))
            placed.append(next(clear, label))
        self.labels = placed

    def _collide(self, a: Label, b: Label) -> bool:
        sizes = [(self._width(one.text), self.em)[:: -1 if one.upward else 1] for one in (a, b)]
        width, height = map(sum, zip(*sizes, strict=True))
        return (
            2 * abs(a.centre.x - b.centre.x) < width and 2 * abs(a.centre.y - b.centre.y) < height
        )

    def _width(self, text: str) -> int:
        return self.em * (len(text) + 1) * 2 // 3


def _clamp(value: float, least: int, most: int) -> int:
    return round(max(least, min(value, most)))


def _outline(area: Rectangle | Circle) -> Iterable[tuple[float, float]]:
    if isinstance(area, Rectangle):
        right, bottom = area.x + area.width, area.y + area.height
        return (area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)
    angles = (tau * n / _CIRCLE_CORNERS for n in range(_CIRCLE_CORNERS))
    centre, radius = area.centre, area.radius
    return [(centre.x + radius * cos(angle), centre.y + radius * sin(angle)) for angle in angles]


def _where(point: Point) -> str:
    words = _("%(x)s from the west edge and %(y)s from the north")
    return words % {"x": inches(point.x), "y": inches(point.y)}


def _extent(area: Rectangle | Circle) -> str:
    if isinstance(area, Circle):
        words = _("within %(radius)s of a point %(where)s")
        return words % {"radius": inches(area.radius), "where": _where(area.centre)}
    return _("%(left)s to %(right)s from the west edge, %(top)s to %(bottom)s from the north") % {
        "left": inches(area.x),
        "right": inches(area.x + area.width),
        "top": inches(area.y),
        "bottom": inches(area.y + area.height),
    }


def _add_edges(plan: _Plan, mission: Mission) -> None:
    depth = mission.edge_depth * INCH or 2 * plan.em
    bands = {edge: edge_strip(plan.layout, edge, depth) for edge in Edge}
    rolls = (f"{low}-{high}" for low, high in mission.edge_rolls)
    names = []
    for edge in plan.layout.defender_edges:
        roll = next(rolls, "")
        plan.fill(Feature.DEFENDER, bands[edge])
        plan.name(Feature.DEFENDER, bands[edge], f"{Side.DEFENDER.label} {roll}".strip())
        names.append(f"{edge.label} ({roll})" if roll else edge.label)
    if names:
        text = _("Defender's edges: %(edges)s.") % {"edges": ", ".join(names).lower()}
        if mission.edge_depth:
            text += " " + _("Each band is %(depth)s deep.") % {"depth": inches(depth)}
        plan.key.append(KeyEntry(Feature.DEFENDER, text))


def _add_zones(plan: _Plan) -> None:
    layout = plan.layout
    for side, zone, words in (
        (Side.ATTACKER, layout.attacker_zone, _("Attacker's zone: %(area)s.")),
        (Side.DEFENDER, layout.defender_zone, _("Defender's zone: %(area)s.")),
    ):
        feature, name = Feature(side), side.label
        if zone is None:
            continue
        plan.fill(feature, zone)
        plan.key.append(KeyEntry(feature, words % {"area": _extent(zone)}))
        if isinstance(zone, Circle):
            plan.label(feature, zone.centre.x, zone.centre.y - zone.radius * 3 // 5, name)
        else:
            plan.name(feature, zone, name)


def _add_ruins(plan: _Plan) -> None:
    listed: dict[Feature, list[str]] = {}
    for number, ruin in enumerate(plan.layout.ruins, 1):
        area, feature = ruin.area, Feature.BLOCKING_RUIN if ruin.blocks_sight else Feature.RUIN
        plan.fill(feature, area)
        inset = plan.em * 2 // 3
        x, y = area.x + min(inset, area.width // 2), area.y + min(inset, area.height // 2)
        plan.label(feature, x, y, str(number))
        size = f"{inches(area.width)}×{inches(area.height)}"
        corner = f"{inches(area.x)}/{inches(area.y)}"
        listed.setdefault(feature, []).append(f"({number})\xa0{corner},\xa0{size}")
    for feature, ruins in listed.items():
        if feature is Feature.RUIN:
            words = _("Ruins, by distance from the west/north edges, and size: %(ruins)s.")
        else:
            words = _(
                "Ruins that block sight, by distance from the west/north edges, and size: "
                "%(ruins)s."
            )
        plan.key.append(KeyEntry(feature, words % {"ruins": " · ".join(ruins)}))


def _add_points(plan: _Plan, mission: Mission) -> None:
    layout, reach = plan.layout, plan.em * 0.55
    reaches = dict(mission.reaches(layout))
    for circle in reaches:
        plan.fill(Feature.REACH, circle)
    for feature, point, name, words in (
        (Feature.ENTRY, layout.entry, pgettext("map", "Entry"), _("Entry point: %(where)s.")),
        (Feature.EXIT, layout.exit, pgettext("map", "Exit"), _("Exit point: %(where)s.")),
        (Feature.CACHE, layout.cache, pgettext("map", "Cache"), _("The Cache: %(where)s.")),
    ):
        if point is None:
            continue
        corners = (
            Point(point.x + round(x * reach), point.y + round(y * reach))
            for x, y in symbol(feature)
        )
        plan.shapes.append(Shape(feature, tuple(corners)))
        drop = plan.em * 8 // 5
        below = point.y + drop + plan.em <= layout.height
        plan.label(feature, point.x, point.y + (drop if below else -drop), name)
        plan.key.append(KeyEntry(feature, words % {"where": _where(point)}))
    if reaches:
        plan.key.append(KeyEntry(Feature.REACH, " ".join(reaches.values())))


def _add_rulers(plan: _Plan) -> None:
    """Mark, along the north and west edges, how far each point and zone is from the corner."""
    layout, em = plan.layout, plan.em
    points = [Point(layout.width, layout.height)]
    points += filter(None, (layout.entry, layout.exit, layout.cache))
    for zone in (layout.attacker_zone, layout.defender_zone):
        if isinstance(zone, Circle):
            points.append(zone.centre)
        elif zone:
            points += Point(zone.x, zone.y), Point(zone.x + zone.width, zone.y + zone.height)
    tick = em // 2
    for x in _spaced((point.x for point in points), layout.width, em * 9 // 4):
        plan.shapes.append(Shape(Feature.RULER, (Point(x, 0), Point(x, -tick))))
        plan.labels.append(Label(Feature.RULER, Point(x, -em * 6 // 5), inches(x)))
    for y in _spaced((point.y for point in points), layout.height, em * 6 // 5):
        plan.shapes.append(Shape(Feature.RULER, (Point(0, y), Point(-tick, y))))
        plan.labels.append(Label(Feature.RULER, Point(-em * 7 // 4, y), inches(y)))


def _spaced(marks: Iterable[int], length: int, gap: int) -> list[int]:
    """The marks whose labels have room, earlier ones first. The key has the others."""
    kept: list[int] = []
    for mark in marks:
        if 0 < mark <= length and all(abs(mark - other) >= gap for other in kept):
            kept.append(mark)
    return kept
