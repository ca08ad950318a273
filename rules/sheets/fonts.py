"""The typeface, DejaVu Sans: which characters it can print, and how wide they are."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from rules.sheets.embedding import Deflate, Typeface

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

_FOLDER = Path(__file__).parent / "typeface"
# The font has Hebrew and Arabic letters, but reportlab would set them backwards and unjoined.
_RIGHT_TO_LEFT = ("R", "AL")


@cache
def font(bold: bool) -> Typeface:
    """The file is read, and the font registered with reportlab, on first use."""
    loaded = Typeface(_FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))
    pdfmetrics.registerFont(loaded)
    return loaded


@cache
def _advances(bold: bool) -> dict[str, float]:
    return {chr(code): width / 1000 for code, width in font(bold).face.charWidths.items()}


@cache
def _repertoire() -> frozenset[str]:
    return frozenset(
        character
        for character in _advances(False).keys() & _advances(True).keys()
        if unicodedata.category(character) != "Cc"
        and unicodedata.bidirectional(character) not in _RIGHT_TO_LEFT
    )


def printable(text: str) -> tuple[str, list[str]]:
    """The text as it will print, and the characters that ``REPLACEMENT`` stands for in it."""
    text = unicodedata.normalize("NFC", text)
    known = _repertoire()
    if known.issuperset(text):
        return text, []
    text = "".join(" " if c.isspace() and c not in known else c for c in text)
    shown = "".join(c if c in known else REPLACEMENT for c in text)
    return shown, [c for c in text if c not in known]


def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width in points of text that has been through ``printable``."""
    return size * sum(map(_advances(bold).__getitem__, text))


def embed(canvas: Canvas) -> None:
    """Make a new canvas ready for ``show_text``."""
    document = _document(canvas)
    document.defaultStreamFilters = [Deflate()]
    for bold in (False, True):
        font(bold).join(document)


def show_text(canvas: Canvas, text: str, size: float, bold: bool) -> str:
    return font(bold).show(text, size, _document(canvas))


def _document(canvas: Canvas) -> Any:
    return canvas._doc  # type: ignore[attr-defined]


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"
