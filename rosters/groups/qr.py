"""QR codes, for a page and for a terminal."""

from dataclasses import dataclass
from itertools import zip_longest

from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel

_QUIET_ZONE = 4


@dataclass(frozen=True)
class Drawing:
    """The side of an SVG view box, and the path of the dark squares in it."""

    size: int
    path: str


def modules(text: str) -> list[list[bool]]:
    """Rows of squares, dark where true, with the blank margin that scanners need."""
    code = QRCode(None, QRErrorCorrectLevel.M)
    code.addData(text)
    code.make()
    inside = range(len(code.modules))
    span = range(-_QUIET_ZONE, len(inside) + _QUIET_ZONE)
    return [[y in inside and x in inside and bool(code.modules[y][x]) for x in span] for y in span]


def as_drawing(text: str) -> Drawing:
    rows = modules(text)
    squares = (
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    return Drawing(len(rows), "".join(squares))


def as_text(text: str, *, colour: bool) -> str:
    """Two rows to a line. Blocks are the light squares; without colour, on a dark background."""
    rows = modules(text)
    lines = (
        "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    )
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if colour else line for line in lines)
