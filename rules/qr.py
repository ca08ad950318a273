"""QR codes, for a page, a PDF and a terminal."""

from io import StringIO

import segno


def squares(text: str) -> list[list[bool]]:
    """Rows of squares, dark where true, with the blank margin that scanners need."""
    return [[bool(dark) for dark in row] for row in _code(text).matrix_iter()]


def as_svg(text: str) -> str:
    """An ``svg`` element that takes the size of its container."""
    return _code(text).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)


def as_text(text: str, *, colour: bool) -> str:
    """Two rows to a line. Blocks are the light squares; without colour, on a dark background."""
    drawn = StringIO()
    _code(text).terminal(drawn, compact=True)
    lines = drawn.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if colour else line for line in lines)


def _code(text: str) -> segno.QRCode:
    return segno.make_qr(text, error="M", encoding="utf-8")
