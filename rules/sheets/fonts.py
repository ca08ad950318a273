"""The typeface, DejaVu Sans: which characters it can print, and how wide they are."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

_FOLDER = Path(__file__).parent / "typeface"
# The font has Hebrew and Arabic letters, but reportlab would set them backwards and unjoined.
_RIGHT_TO_LEFT = ("R", "AL")


@cache
def font(bold: bool) -> TTFont:
    """The file is read, and the font registered with reportlab, on first use."""
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    loaded = TTFont(name, _FOLDER / f"{name}.ttf", asciiReadable=False)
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


def show_text(canvas: Canvas, text: str, size: float, bold: bool) -> str:
    """The PDF operators that set one line. Its characters join those embedded in the file."""
    typeface, document = font(bold), canvas._doc  # type: ignore[attr-defined]
    return " ".join(
        f"{typeface.getSubsetInternalName(subset, document)} {size:.2f} Tf <{codes.hex()}> Tj"
        for subset, codes in typeface.splitString(text, document)
    )


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"
