"""What a choice would do. Each overlay has a pattern or an outline of its own, besides a colour."""

from collections.abc import Collection, Sequence
from typing import Literal

from django.utils.safestring import SafeString, mark_safe

from rules.crusade.board.plan import Area, Square
from rules.drawing import glyphs
from rules.drawing.outline import border, lines
from rules.drawing.svg import filled, path, placed, stroked, text

Shade = Literal["reach", "sight", "danger", "blast"]


def shade(kind: Shade, squares: Collection[Square]) -> SafeString:
    """Shade squares: dots for reach, hatching for danger, a rim for sight or a blast."""
    dots = "".join(f"M{x}.5 {y}.5h0" for x, y in sorted(squares)) if kind == "reach" else ""
    return mark_safe(
        path(f"hulk-{kind}", filled(squares))
        + path(f"hulk-{kind}-rim", stroked(lines(border(squares))))
        + path("hulk-dots", dots)
    )


def route(squares: Sequence[Square], risky: Collection[Square] = (), size: int = 1) -> SafeString:
    """A move from its first square, with numbered steps. ``risky`` ones are warning triangles."""
    half = size / 2
    data = "M" + "L".join(f"{x + half:g} {y + half:g}" for x, y in squares) if squares else ""
    parts = [path("hulk-route-edge", data), path("hulk-route", data)]
    for number, (x, y) in enumerate(squares[1:], 1):
        if (x, y) in risky:
            classes, shape = "hulk-step is-risky", '<path d="M0-17L15 9H-15z"/>'
        else:
            classes, shape = "hulk-step", '<circle r="10"/>'
        parts.append(placed(classes, x + half, y + half, shape + text("hulk-count", number)))
    return mark_safe("".join(parts))


def shot(start: tuple[float, float], end: tuple[float, float]) -> SafeString:
    """A line of fire between the centres of two squares."""
    ends = (f"{x + 0.5:g} {y + 0.5:g}" for x, y in (start, end))
    return mark_safe(path("hulk-shot", "M" + "L".join(ends)))


def target(square: Square, label: str = "", size: int = 1, key: str = "") -> SafeString:
    """Brackets round a target, and a few characters, such as its odds, above it.

    ``key`` names the option that it stands for, and adds a tick that shows once that is picked.
    """
    body = path("hulk-brackets", "M-20-10v-10h10M10-20h10v10M20 10v10H10M-10 20h-10V10")
    body += text("hulk-label", label, 0, -28) if label else ""
    body += path("hulk-picked", glyphs.DONE) if key else ""
    x, y = square[0] + size / 2, square[1] + size / 2
    return mark_safe(placed("hulk-target", x, y, body, size=size, key=key))


def region(area: Area, label: str) -> SafeString:
    """A rectangle of the map, with a short label in its middle."""
    rim = path("hulk-cursor", f"M{area.x} {area.y}h{area.width}v{area.height}h{-area.width}z")
    x, y = area.x + area.width / 2, area.y + area.height / 2
    return mark_safe(rim + placed("hulk-region", x, y, text("hulk-label", label), size=8))


def cursor(square: Square) -> SafeString:
    """The square that the keyboard, or a message, points at."""
    return mark_safe(path("hulk-cursor", filled([square])))
