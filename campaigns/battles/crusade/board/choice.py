"""Reads and writes the query string that holds what has been chosen towards a command."""

import re
from collections.abc import Iterable
from urllib.parse import urlencode

from django.http import QueryDict

from rules.crusade.board.plan import Edge, Square

_SQUARE = re.compile(r"([0-9]{1,2}),([0-9]{1,2})")
_DOOR = re.compile(r"door:([0-9]{1,2}),([0-9]{1,2}),([01])")


def read_square(text: str | None) -> Square | None:
    found = _SQUARE.fullmatch(text or "")
    return (int(found[1]), int(found[2])) if found else None


def read_squares(texts: Iterable[str]) -> list[Square]:
    return [square for square in map(read_square, texts) if square]


def read_door(text: str) -> Edge | None:
    found = _DOOR.fullmatch(text)
    return Edge(int(found[1]), int(found[2]), upright=found[3] == "1") if found else None


def written(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def link(**chosen: object) -> str:
    """The address of a choice. Empty parts are left out."""
    return "?" + urlencode({name: value for name, value in chosen.items() if value}, doseq=True)


def choice(**chosen: object) -> QueryDict:
    return QueryDict(link(**chosen)[1:])
