"""Arithmetic on colours written ``#rrggbb``. Luminance and contrast are WCAG 2's."""

from math import sqrt

BLACK, WHITE = "#000000", "#ffffff"
TEXT_CONTRAST = 4.5

_MID_TONES = 0.15, 0.21
"""The luminances that have a contrast of 3 with both the light and the dark backgrounds."""
_NEAR = 100


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (channel / 255 for channel in channels(colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(ground: str) -> str:
    """White or black, whichever is easier to read. Its contrast is never under 4.58."""
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def readable_on(ground: str, colour: str) -> str:
    """The colour, made only as much lighter or darker as it must be to read on the ground."""
    shades = _shades(colour, ink_on(ground))
    return next(shade for shade in shades if contrast(shade, ground) >= TEXT_CONTRAST)


def mid_tone(colour: str) -> str:
    """The nearest shade in which a thin line shows on paper, and on a light or a dark page."""
    least, most = _MID_TONES
    shades = _shades(colour, WHITE if luminance(colour) < least else BLACK)
    return next(shade for shade in shades if least <= luminance(shade) <= most)


def near(one: str, other: str) -> bool:
    """Whether they could be mistaken at a glance."""
    return distance(one, other) < _NEAR


def distance(one: str, other: str) -> float:
    """The "redmean" estimate of how different they look, from 0 to 765."""
    first, second = channels(one), channels(other)
    redness = (first[0] + second[0]) / 510
    red, green, blue = (a - b for a, b in zip(first, second, strict=True))
    return sqrt((2 + redness) * red**2 + 4 * green**2 + (3 - redness) * blue**2)


def _shades(start: str, end: str, steps: int = 50) -> list[str]:
    pairs = list(zip(channels(start), channels(end), strict=True))
    return [
        "#" + bytes(round(a + (b - a) * step / steps) for a, b in pairs).hex()
        for step in range(steps + 1)
    ]
