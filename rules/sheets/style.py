"""Paper and ink."""

from enum import StrEnum

from msgspec import Struct
from reportlab.lib import pagesizes

Colour = tuple[float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 0xFF) / 255, (code & 0xFF) / 255


def from_hex(colour: str) -> Colour:
    return rgb(int(colour.removeprefix("#"), 16))


BLACK, WHITE = rgb(0x000000), rgb(0xFFFFFF)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return pagesizes.A4 if self is Paper.A4 else pagesizes.LETTER


class Setup(Struct, frozen=True, kw_only=True):
    """How a document is to be printed."""

    paper: Paper = Paper.A4
    low_ink: bool = False
    language: str = "en"
    """Told to screen readers. The words themselves come from ``rules.engine.words``."""


class Palette(Struct, frozen=True, kw_only=True):
    """A fill of None leaves the paper bare."""

    text: Colour
    muted: Colour
    line: Colour
    trim: Colour
    tint: Colour | None
    banner: Colour | None
    on_banner: Colour
    trim_on_banner: Colour


FULL_COLOUR = Palette(
    text=rgb(0x141B2B),
    muted=rgb(0x4F5668),
    line=rgb(0xC4B898),
    trim=rgb(0x7A5410),
    tint=rgb(0xF7F1E1),
    banner=rgb(0x141B2B),
    on_banner=rgb(0xF7F1E1),
    trim_on_banner=rgb(0xD9AE55),
)

LOW_INK = Palette(
    text=BLACK,
    muted=rgb(0x484848),
    line=rgb(0xA0A0A0),
    trim=rgb(0x484848),
    tint=None,
    banner=None,
    on_banner=BLACK,
    trim_on_banner=rgb(0x484848),
)
