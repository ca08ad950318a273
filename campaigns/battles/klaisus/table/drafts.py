"""Positions that a player is still working on. They travel in the address, and are never stored.

``places`` holds an x and a y for each piece, ``to`` the point just tapped, and ``moving`` the
unit or the single model that goes there.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from django.http import QueryDict

from rules.klaisus.layout import Layout, Point
from rules.klaisus.table.ground import Places

Send: TypeAlias = Callable[[Point, str, Places], Places]
"""Sends a whole unit towards a point, given the draft so far."""

_FIGURES = re.compile(r"-?[0-9]{1,6}(,-?[0-9]{1,6})*")


class Draft(NamedTuple):
    places: Places
    moving: str
    """The unit, or the one model, that the next tap sends."""
    touched: bool
    """Whether a gesture has just put that unit there, so that a drag now adjusts one model."""

    @property
    def unit(self) -> str:
        return unit_of(self.moving)

    @property
    def text(self) -> str:
        return ",".join(f"{at.x},{at.y}" for at in self.places.values())


def unit_of(piece: str) -> str:
    return piece.partition(".")[0]


def units_of(pieces: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(unit_of, pieces)))


def read_places(text: str, pieces: Sequence[str]) -> Places | None:
    """None unless the text gives exactly one point to each piece."""
    if text.count(",") != 2 * len(pieces) - 1 or not _FIGURES.fullmatch(text):
        return None
    figures = list(map(int, text.split(",")))
    return dict(zip(pieces, map(Point, figures[::2], figures[1::2]), strict=True))


def read_draft(data: QueryDict, start: Mapping[str, Point], layout: Layout, send: Send) -> Draft:
    pieces, units = list(start), units_of(start)
    places = read_places(data.get("places", ""), pieces) or dict(start)
    moving = data.get("moving", "")
    if moving not in start and moving not in units:
        moving = units[0]
    tapped = read_places(data.get("to", ""), [moving])
    if tapped is None:
        return Draft(places, moving, touched=moving in start)
    x, y = tapped[moving].x, tapped[moving].y
    to = Point(max(0, min(x, layout.width)), max(0, min(y, layout.height)))
    places |= {moving: to} if moving in start else send(to, moving, places)
    return Draft(places, unit_of(moving) if "dragged" in data else moving, touched=True)
