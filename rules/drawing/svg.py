"""SVG helpers. Numbers never pass through a template, where French would write 1,5."""

from collections.abc import Iterable

from django.utils.html import escape

from rules.crusade.board.plan import Square
from rules.drawing.outline import Line, runs

DETAIL = 40
"""Pieces are drawn in fortieths of a square: browsers set very small text badly."""


def path(classes: str, data: str) -> str:
    return f'<path class="{escape(classes)}" d="{data}"/>' if data else ""


def filled(squares: Iterable[Square]) -> str:
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs(squares))


def stroked(lines: Iterable[Line]) -> str:
    return "".join("M{} {}L{} {}".format(*line) for line in lines)


def polygons(shapes: Iterable[Iterable[tuple[float, float]]]) -> str:
    return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in shape) + "z" for shape in shapes)


def text(classes: str, words: object, x: float = 0, y: float = 0) -> str:
    return f'<text class="{classes}" x="{x:g}" y="{y:g}" dy=".36em">{escape(words)}</text>'


def placed(
    classes: str, x: float, y: float, body: str, *, size: float = 1, title: str = "", key: str = ""
) -> str:
    """A detailed drawing, centred on a point of the board."""
    named = f' data-key="{escape(key)}"' if key else ""
    tip = f"<title>{escape(title)}</title>" if title else ""
    place = f"translate({x:g} {y:g}) scale({size / DETAIL:g})"
    return f'<g class="{escape(classes)}"{named} transform="{place}">{tip}{body}</g>'
