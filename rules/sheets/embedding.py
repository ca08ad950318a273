"""Puts a font into PDF files, reusing the work from one file to the next.

Cutting a font down to the characters that a file uses, and compressing it, costs more than drawing
a page. So every file starts from the same alphabet, and most then need the same cut.
"""

import zlib
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_letters, digits, punctuation
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.ttfonts import TTFont

ALPHABET = f" {ascii_letters}{digits}{punctuation}àâçèéêëîïôùûœÀÇÈÉÊ«»’“”″·×−–—…\u202f"

_USUAL = frozenset(ALPHABET)
_CUTS_KEPT = 8


class Typeface(TTFont):
    def __init__(self, file: Path) -> None:
        super().__init__(file.stem, file, asciiReadable=False)
        # reportlab makes the face itself, so its slow methods are wrapped and not overridden.
        face: Any = self.face
        cut, width = lru_cache(_CUTS_KEPT)(face.makeSubset), face.getCharWidth
        face.makeSubset = lambda subset: cut(tuple(subset))
        face.getCharWidth = cache(lambda code: b"%.2f" % width(code))
        ((_first, codes),) = self.splitString(ALPHABET, PDFDocument())
        usual = {ord(letter): f"{code:02x}" for letter, code in zip(ALPHABET, codes, strict=True)}
        self._show_usual = lru_cache(1024)(
            lambda subset, size, text: _shown(subset, size, text.translate(usual))
        )
        self._first_subset = ""

    def join(self, document: PDFDocument) -> None:
        """To be called before any text is set, so that the alphabet has its usual codes."""
        self.splitString(ALPHABET, document)
        self._first_subset = self.getSubsetInternalName(0, document)

    def show(self, text: str, size: float, document: PDFDocument) -> str:
        """The PDF operators that set one line. Its characters join those embedded in the file."""
        if _USUAL.issuperset(text):
            return self._show_usual(self._first_subset, size, text)
        return " ".join(
            _shown(self.getSubsetInternalName(subset, document), size, codes.hex())
            for subset, codes in self.splitString(text, document)
        )


def _shown(subset: str, size: float, codes: str) -> str:
    return f"{subset} {size:.2f} Tf <{codes}> Tj"


class Deflate:
    """A filter for reportlab's streams, which are bytes for a font and text for anything else."""

    pdfname = "FlateDecode"

    def encode(self, content: bytes | str) -> bytes:
        if isinstance(content, bytes):
            return _packed(content)
        return zlib.compress(content.encode(), zlib.Z_BEST_SPEED)


_packed = lru_cache(_CUTS_KEPT)(zlib.compress)
