"""What does not move: floor, walls, claws, doors, entries and objectives."""

from collections.abc import Collection, Sequence

from django.utils.safestring import SafeString, mark_safe

from rules.crusade.board.mission import Goal
from rules.crusade.board.plan import CORRIDOR, ROOM, Edge, Plan, Square
from rules.drawing import glyphs
from rules.drawing.emblems import EMBLEMS
from rules.drawing.liveries import Livery
from rules.drawing.outline import Marker, markers, outline, span
from rules.drawing.svg import filled, path, placed, polygons, stroked, text

MARGIN = 0.5

_PATTERNS = (
    '<defs><pattern id="hulk-plating" width="1" height="1" patternUnits="userSpaceOnUse">'
    '<path class="hulk-tread" d="M.24 .3h.52M.24 .5h.52M.24 .7h.52"/></pattern>'
    '<pattern id="hulk-rivets" width="1" height="1" patternUnits="userSpaceOnUse">'
    '<path class="hulk-rivet" d="M.14 .14h0M.86 .14h0M.14 .86h0M.86 .86h0"/></pattern>'
    '<pattern id="hulk-hatching" width=".25" height=".25" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path class="hulk-hatch" d="M.125 0v.25"/></pattern></defs>'
)


def view_box(plan: Plan) -> str:
    return f"{-MARGIN} {-MARGIN} {plan.width + 2 * MARGIN:g} {plan.height + 2 * MARGIN:g}"


def ground(plan: Plan, squads: Sequence[Livery] = ()) -> SafeString:
    """Everything but the doors. The claws take the liveries of ``squads``, in turn order."""
    shape = outline(plan)
    rooms, corridors = (filled(shape.squares.get(kind, ())) for kind in (ROOM, CORRIDOR))
    parts = [
        _PATTERNS,
        path("hulk-hull", filled(square for some in shape.squares.values() for square in some)),
        path("hulk-room", rooms),
        path("hulk-rivets", rooms),
        path("hulk-corridor", corridors),
        path("hulk-plating", corridors),
    ]
    for number, middle in shape.claws.items():
        livery = squads[number - 1] if number <= len(squads) else None
        deck = filled(shape.squares[str(number)])
        seal = text("hulk-claw-number", number)
        if livery and livery.emblem:
            sign = path("hulk-claw-number", polygons(EMBLEMS[livery.emblem]))
            seal = f'<g transform="scale(2.4)">{sign}</g>'
            seal += text("hulk-label", livery.number, 24, 24) if livery.number > 1 else ""
        claw = path("hulk-room", deck) + path("hulk-claw", deck)
        parts.append(f'<g class="{livery or ""}">{claw}{placed("hulk-seal", *middle, seal)}</g>')
    walls = stroked(shape.walls)
    parts += [
        path("hulk-grid", stroked(shape.grid)),
        path("hulk-boundary", stroked(shape.boundaries)),
        *map(entry, plan.entries),
        path("hulk-wall-shadow", walls),
        path("hulk-wall", walls),
    ]
    return mark_safe(f'<g class="hulk-ground" aria-hidden="true">{"".join(parts)}</g>')


def entry(square: Square) -> SafeString:
    return mark_safe(placed("hulk-entry", square[0] + 0.5, square[1] + 0.5, path("", glyphs.ENTRY)))


def doors(plan: Plan, opened: Collection[Edge] = ()) -> SafeString:
    """Draw the doors: a striped bar if closed, two posts if open."""
    bars = stroked(span(door) for door in plan.doors if door not in opened)
    sills = stroked(span(door) for door in plan.doors if door in opened)
    posts = "".join("M{} {}h0M{} {}h0".format(*span(door)) for door in plan.doors)
    return mark_safe(
        path("hulk-sill", sills)
        + path("hulk-door-frame", bars)
        + path("hulk-door", bars)
        + path("hulk-door-stripes", bars)
        + path("hulk-post", posts)
        + path("hulk-post-light", posts)
    )


def objectives(
    primary: Goal | None, secondary: Goal | None = None, done: Collection[Square] = ()
) -> SafeString:
    """Markers numbered I and II. Those on ``done`` squares are ticked."""
    return mark_safe("".join(marker(each, done) for each in markers(primary, secondary)))


def marker(mark: Marker, done: Collection[Square] = ()) -> SafeString:
    area = mark.area
    classes = f"hulk-goal {'is-primary' if mark.primary else 'is-secondary'}"
    zone = f"M{area.x + 0.1:g} {area.y + 0.1:g}h{area.width - 0.2:g}v{area.height - 0.2:g}"
    zone = path(f"{classes} hulk-zone", f"{zone}h{0.2 - area.width:g}z")
    glyph = glyphs.DONE if (area.x, area.y) in done else polygons(glyphs.OBJECTIVES[mark.shape])
    body = (
        '<rect x="-17" y="-17" width="34" height="34" rx="6"/>'
        + path("hulk-glyph", glyph)
        + '<circle class="hulk-badge" cx="13" cy="13" r="7"/>'
        + text("hulk-count", mark.numeral, 13, 13)
    )
    sign = placed(classes, area.x + area.width / 2, area.y + area.height / 2, body)
    return mark_safe(zone + sign if mark.shape == "hold" else sign)
