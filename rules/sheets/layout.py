"""Boxes, and how text fits into them. Lengths are in points; y runs down from the top."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.sheets.fonts import text_width

LEADING = 1.2
"""A line's height, as a multiple of the type size."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip off the top, and what is left. The other cuts answer in the same order."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return Box(self.x, self.y, self.width, height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return Box(self.x, self.y, width, self.height), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_left(self.width - width - gap, gap)
        return strip, rest

    def columns(self, *shares: float, gap: float = 0) -> list["Box"]:
        unit = (self.width - gap * (len(shares) - 1)) / sum(shares)
        columns, rest = [], self
        for share in shares:
            column, rest = rest.cut_left(share * unit, gap)
            columns.append(column)
        return columns

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        step = (self.height + gap) / count
        return [Box(self.x, self.y + row * step, self.width, step - gap) for row in range(count)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        shares = [1] * columns
        return [cell for row in self.rows(rows, gap) for cell in row.columns(*shares, gap=gap)]


def wrap(text: str, width: float, size: float, bold: bool = False, indent: float = 0) -> list[str]:
    """Break at ordinary spaces, and inside a word only when it is wider than a whole line.

    The first line is ``indent`` shorter, and stays empty if the first word needs more than that.
    """
    if text_width(text, size, bold) <= width - indent:
        return [text]
    space = text_width(" ", size, bold)
    lines, room = ([""], width - indent + space) if indent else ([], 0.0)
    for word in filter(None, text.split(" ")):
        needed = space + text_width(word, size, bold)
        if needed <= room:
            lines[-1] = f"{lines[-1]} {word}".lstrip(" ")
            room -= needed
        else:
            lines += [word] if needed - space <= width else _pieces(word, width, size, bold)
            room = width - text_width(lines[-1], size, bold)
    return lines


def _pieces(word: str, width: float, size: float, bold: bool) -> Iterator[str]:
    piece = ""
    for character in word:
        if piece and text_width(piece + character, size, bold) > width:
            yield piece
            piece = ""
        piece += character
    yield piece


def fit(text: str, box: Box, size: float, bold: bool = False) -> tuple[list[str], float]:
    """The lines and the type size, ``size`` at most, with which all of the text fills the box."""
    if box.width <= 0 or box.height <= 0:
        raise ValueError(f"There is no room for {text!r} in {box}.")
    if size * LEADING <= box.height and text_width(text, size, bold) <= box.width:
        return [text], size
    longest = max(text_width(word, size, bold) for word in text.split(" "))
    if box.width < longest < box.width * 1.4:
        size *= 0.999 * box.width / longest  # Somewhat smaller type beats a broken word.
    while True:
        lines = wrap(text, box.width, size, bold)
        if len(lines) * size * LEADING <= box.height:
            return lines, size
        size *= 0.95
