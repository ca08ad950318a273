"""A model's footprint."""

from msgspec import Struct

from rules.klaisus.layout import INCH, Point

_TENTHS_OF_MILLIMETRE_PER_INCH = 254


class Base(Struct, frozen=True):
    centre: Point
    radius: int

    def at(self, centre: Point) -> "Base":
        return Base(centre, self.radius)


def radius_of(millimetres: int) -> int:
    """The radius of a base of that diameter, to the nearest hundredth of an inch."""
    inch = _TENTHS_OF_MILLIMETRE_PER_INCH
    return (millimetres * 10 * INCH + inch) // (2 * inch)
