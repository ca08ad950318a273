"""The map editor's picture: the deployment map, under handles that ``map_editor.js`` drags."""

from collections.abc import Iterator

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.klaisus.deployment import deployment_map
from rules.klaisus.layout import Circle, Layout, Point, Rectangle
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Scenario
from rules.templatetags.klaisus_map import ground, view_box

_BOX = '<rect class="handle" data-part="{}" x="{}" y="{}" width="{}" height="{}"/>'
_DISC = '<circle class="handle" data-part="{}" cx="{}" cy="{}" r="{}"/>'
_GRIP = '<circle class="grip" data-part="{}" cx="{}" cy="{}" r="{}"/>'


def sketch(scenario: Scenario, layout: Layout, *, movable: bool) -> SafeString:
    drawing = deployment_map(scenario, layout)
    handles = _handles(scenario, layout, drawing.type_size) if movable else ()
    return format_html(
        '<svg viewBox="{}" aria-hidden="true">{}{}</svg>',
        view_box(drawing),
        ground(drawing),
        format_html_join("", "{}", ((handle,) for handle in handles)),
    )


def _handles(scenario: Scenario, layout: Layout, em: int) -> Iterator[SafeString]:
    """Small things lie over large ones, and each is named as its fields are."""
    needs = mission_for(scenario).needs
    areas: list[tuple[str, Rectangle | Circle]] = [
        *((name, getattr(layout, name)) for name in needs.zones),
        *((f"ruin{place}", ruin.area) for place, ruin in enumerate(layout.ruins)),
    ]
    grips = []
    for name, area in areas:
        if isinstance(area, Circle):
            yield format_html(_DISC, name, area.centre.x, area.centre.y, area.radius)
            grips.append((name, area.centre.x + area.radius, area.centre.y))
        else:
            yield format_html(_BOX, name, area.x, area.y, area.width, area.height)
            grips.append((name, area.x + area.width, area.y + area.height))
    for grip in grips:
        yield format_html(_GRIP, *grip, em // 3)
    for name in needs.points:
        point: Point = getattr(layout, name)
        yield format_html(_DISC, name, point.x, point.y, em)
